import { Box3, MathUtils, Vector3 } from 'three';
import { heroTeam } from '../session/names.ts';
import { distance } from './draw/ink.ts';
import type { Actor, Instant } from './picture.ts';

/** What the camera should have in sight. */
interface Framing {
  centre: Vector3;
  radius: number;
  /** The agent at the heart of it. */
  lead: Actor;
}

// Metres.
const GROUP_REACH = 11;
const FIGHT_REACH = 26;
const LEAST_RADIUS = 7.5;
const MOST_RADIUS = 15;
const OPENING_RADIUS = 17;
/** A run opens on a wide shot of where the group is going, and closes in over this many seconds. */
const OPENING_SECONDS = 7;
const MOST_CANDIDATES = 40;

/** Storeys count as further apart than they are. */
function gap(a: Actor, b: Actor): number {
  return distance(a.at, b.at) + 2 * Math.abs(a.at[1] - b.at[1]);
}

/** The busiest group of the side that the story is about, with whoever it is fighting. It favours `last`, the lead so far. */
export function frameAction(
  { scene, actors, events, seconds }: Instant,
  middle: Vector3,
  last: string | null,
): Framing | null {
  const heroes = heroTeam(scene);
  const everyone = [...actors.values()];
  const standing = everyone.filter(({ down }) => !down);
  const cast = [standing.filter(({ view }) => view.team === heroes), standing, everyone].find(
    ({ length }) => length > 0,
  );
  if (!cast) return null;

  const shots = events.filter((event) => event.type === 'shot');
  const fighting = new Set(shots.flatMap(({ agent, target }) => [agent, target]));
  const interest = ({ view }: Actor): number =>
    1 +
    Number(view.leader) * 0.3 +
    Number(fighting.has(view.id)) * 2 +
    Number(view.carrying || view.progress > 0) * 1.5;
  const groupOf = (lead: Actor): Actor[] => cast.filter((other) => gap(lead, other) < GROUP_REACH);
  const merit = (lead: Actor): number =>
    groupOf(lead).reduce((sum, other) => sum + interest(other), interest(lead) / 2) * (lead.view.id === last ? 1.5 : 1);
  const [{ lead }] = cast
    .filter(({ view }, i) => i % Math.ceil(cast.length / MOST_CANDIDATES) === 0 || view.id === last)
    .map((candidate) => ({ lead: candidate, merit: merit(candidate) }))
    .sort((a, b) => b.merit - a.merit);

  const group = new Set(groupOf(lead));
  const foes = shots.flatMap(({ agent, target }) => {
    const sides = [actors.get(agent), target === null ? undefined : actors.get(target)].filter(
      (side) => side !== undefined,
    );
    return sides.some((side) => group.has(side)) ? sides.filter((side) => gap(side, lead) < FIGHT_REACH) : [];
  });
  const bounds = new Box3().setFromPoints([...group, ...foes].map(({ at }) => new Vector3(...at)));
  const radius = MathUtils.clamp(bounds.getSize(new Vector3()).length() / 2 + 2, LEAST_RADIUS, MOST_RADIUS);
  const opening = 1 - MathUtils.smoothstep(seconds, 1, OPENING_SECONDS);
  const centre = bounds.getCenter(new Vector3());
  // Leaning toward the middle of the level keeps the picture from filling with what lies beyond its edge.
  centre
    .add(
      middle
        .clone()
        .sub(centre)
        .clampLength(0, 1.5 + 8 * opening),
    )
    .setY(lead.at[1]);
  return { centre, radius: MathUtils.lerp(radius, OPENING_RADIUS, opening), lead };
}
