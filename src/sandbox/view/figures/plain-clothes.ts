import { Color } from 'three';
import { isInShipped } from '../../../core/names.ts';
import type { AgentView } from '../../../core/views.ts';
import { type Model, pair, part } from '../draw/model.ts';
import type { Pose } from './pose.ts';

// How the unarmed look and move: pale clothes, bare heads and empty hands, so that nobody takes one for a fighter.

const SHIRTS = ['#f3ead8', '#f2c6cf', '#cfe3c2', '#f5e19a', '#d9d2ee', '#bfe3e0', '#ffffff'];
const HAIR = ['#3a2a20', '#d8b25c', '#17161a', '#9c4a26', '#b9b9bd'];
const TROUSERS = ['#8a7b66', '#6f7f99', '#b8b0a0'];
const EYES = '#272b35';

interface Clothes {
  head: Model;
  trunk: Model;
  shirt: string;
  trousers: Color;
}

export function plainClothes(team: string, variant: number): Clothes {
  const hair = HAIR[variant % HAIR.length];
  const shirt = SHIRTS[variant % SHIRTS.length];
  const wearsDress = variant % 3 === 1;
  return {
    shirt,
    trousers: new Color(TROUSERS[variant % TROUSERS.length]),
    head: [
      part('ball', hair, [0, 0.08, -0.04], [0.32, 0.26, 0.31]),
      ...(wearsDress ? [part('soft', hair, [0, -0.08, -0.12], [0.28, 0.3, 0.12])] : []),
      ...pair((side) => part('box', EYES, [side * 0.055, 0, 0.13], [0.03, 0.04, 0.01])),
    ],
    trunk: wearsDress
      ? [part('taper', shirt, [0, -0.12, 0], [0.56, 0.5, 0.44]), part('box', team, [0, 0.12, 0], [0.47, 0.06, 0.29])]
      : [part('box', team, [0, 0.34, 0.135], [0.07, 0.3, 0.02])],
  };
}

const hands = (x: number, y: number, z: number): Partial<Pose> => ({
  leftX: x,
  rightX: -x,
  leftY: y,
  rightY: y,
  leftZ: z,
  rightZ: z,
});

/** What replaces the arms of a pose, which would hold a gun. `swing` goes from -1 to 1 with each stride. */
export function emptyHanded(view: AgentView, swing: number): Partial<Pose> {
  const { activity, crouched } = view;
  if (activity === 'down' || activity === 'cheer') return {};
  if (activity === 'use')
    return { ...hands(0.3, 0, 0.05), rightX: -0.2, rightY: 0.68, rightZ: 0.08, look: 0, nod: 0.15 };
  // Sitting, with its hands behind its back and its legs out.
  if (isInShipped(view, 'tied'))
    return {
      ...hands(0.04, 0.05, -0.24),
      hip: 0.16,
      lean: 0.15,
      nod: 0.45,
      look: 0,
      leftFootZ: 0.72,
      rightFootZ: 0.72,
      leftFootX: 0.07,
      rightFootX: -0.07,
    };
  if (isInShipped(view, 'held'))
    return { ...hands(0.13, 0.86, 0), lean: 0.25, nod: 0.2, look: 0, leftFootZ: -0.35, rightFootZ: -0.35 };
  if (crouched) return { ...hands(0.12, 0.84, 0.12), lean: 0.9, nod: 0.3, look: 0 };
  if (isInShipped(view, 'frozen')) return { ...hands(0.42, 0.95, 0.1), lean: -0.1, look: 0 };
  if (activity === 'run') return { ...hands(0.36, 0.92, 0), leftZ: 0.2 * swing, rightZ: -0.2 * swing };
  const reach = activity === 'walk' ? 0.2 * swing : 0;
  return {
    ...hands(0.3, -0.08, 0),
    leftZ: -reach,
    rightZ: reach,
    ...(isInShipped(view, 'staring') && { look: 0, lean: 0.14 }),
  };
}
