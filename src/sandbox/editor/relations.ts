import type { Relation } from '../../core/relations.ts';
import { thingsIn } from '../../core/things.ts';
import type { Edit } from '../../scene/edit-text.ts';
import type { Scene } from '../../scene/index.ts';
import { setupOf } from './setup.ts';

const LISTS = ['allies', 'neutralTo'] as const;
const LIST_OF: Partial<Record<Relation, (typeof LISTS)[number]>> = { allied: 'allies', neutral: 'neutralTo' };

/** Rewrites each list of teams that `change` alters. One that is left empty goes. */
function rewrite(scene: Scene, change: (names: string[], team: string, list: string) => string[]): Edit[] {
  return [...setupOf(scene).teams].flatMap(([team, written]) =>
    LISTS.flatMap((list) => {
      const names = change(written[list], team, list);
      const isSame = JSON.stringify(names) === JSON.stringify(written[list]);
      return isSame ? [] : { path: ['teams', team, list], value: names.length > 0 ? names : undefined };
    }),
  );
}

const isSameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** Keeps the others' relations with, and the devices of, a team that gets another name or, with null, is deleted. */
export function followTeam(scene: Scene, team: string, name: string | null): Edit[] {
  // Last first, so that each path is still right when its turn comes.
  const devices = scene.kinds.flatMap(({ list }) =>
    thingsIn(scene.source, list)
      .flatMap((thing, i) => (thing.team === team ? [[list, i]] : []))
      .reverse(),
  );
  return [
    ...devices.map((path) => (name === null ? { path, value: undefined } : { path: [...path, 'team'], value: name })),
    ...rewrite(scene, (names) => names.flatMap((other) => (isSameName(other, team) ? (name ?? []) : other))),
  ];
}

/** States the relation in the first team's entry, and takes out whatever either said of the other. */
export function relate(scene: Scene, one: string, other: string, relation: Relation): Edit[] {
  return rewrite(scene, (names, team, list) => {
    if (team === other) return names.filter((name) => !isSameName(name, one));
    if (team !== one) return names;
    return [...names.filter((name) => !isSameName(name, other)), ...(list === LIST_OF[relation] ? [other] : [])];
  });
}

/** Whether the team is neutral to everyone, which no single relation can change. */
export const isAlwaysNeutral = (scene: Scene, team: string): boolean =>
  setupOf(scene).teams.get(team)?.neutral === true;
