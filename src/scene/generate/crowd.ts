import type { SceneSource } from '../schema/scene.ts';
import type { Building } from './building.ts';
import type { Dice } from './dice.ts';
import { shifted } from './line-ups.ts';

/** People in a room, unless there are too few rooms. */
const GROUP = 3;
const GROUPS_TO_A_PHONE = 2;

/** The scene with a neutral team of civilians in small groups, phones for them, and a refuge at each end of the street. */
export function withCrowd(
  scene: SceneSource,
  { rooms, corridors, streetEnds }: Building,
  count: number,
  dice: Dice,
): SceneSource {
  if (count === 0) return scene;
  // The smallest buildings may have no plain room.
  const places = dice.shuffled(rooms.length > 0 ? rooms.map(({ at }) => at) : corridors.map(([, east]) => east));
  const groups = places.slice(0, Math.ceil(count / GROUP));
  const agents = groups.map((at, i) => ({
    role: 'civilian',
    count: Math.floor((count + groups.length - 1 - i) / groups.length),
    at: shifted(at),
  }));
  const phones = dice.shuffled(places).slice(0, Math.ceil(groups.length / GROUPS_TO_A_PHONE));
  const { teams, ...rest } = scene;
  return {
    ...rest,
    phones: phones.map((at, i) => ({ id: `phone-${i + 1}`, at: shifted(at) })),
    refuges: streetEnds.map((at, i) => ({ id: `refuge-${i + 1}`, at: shifted(at) })),
    teams: { ...teams, public: { goal: 'none', neutral: true, agents } },
  } as SceneSource;
}
