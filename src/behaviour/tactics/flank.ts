import { NOBODY, Part, StationCode } from '../../components/codes.ts';
import type { World } from '../../components/world.ts';
import { toTicks } from '../../core/units.ts';
import { bestMember, memberOf } from '../../mechanics/squads.ts';
import { beginPhase, cast, hasGoal, isAllowed, isSpare, leaderSays, memberPlaying } from './casting.ts';

/** A fight that has lasted this long has bogged down. */
const STALEMATE = toTicks(3);
const FIT = 0.6;
const CAUGHT = 3;

/** The nimblest fit member whose station does not tie it down. */
function flankerScore(world: World, agent: number): number {
  const station = world.role.station[agent];
  if (station !== StationCode.point && station !== StationCode.middle) return 0;
  const fit = world.health.points[agent] > world.health.max[agent] * FIT;
  return fit && isSpare(world, agent) ? (1 + world.traits.agility[agent] * 100) | 0 : 0;
}

export function canFlank(world: World, squad: number): boolean {
  const { standing, enemies, fightingSince } = world.squad;
  if (!isAllowed(world, squad, 'flank') || hasGoal(world, squad, 'escape')) return false;
  if (standing[squad] < 3 || standing[squad] < enemies[squad]) return false;
  return world.run.tick[0] - fightingSince[squad] > STALEMATE && bestMember(world, squad, flankerScore) !== NOBODY;
}

/** The flanker has arrived, has found no way round, or has run into the enemy. */
export function isFlankOver(world: World, squad: number): boolean {
  const flanker = memberPlaying(world, squad, Part.flank);
  return (
    flanker !== NOBODY &&
    (world.cover.since[flanker] > 0 || world.cover.point[flanker] < 0 || world.combat.distance[flanker] < CAUGHT)
  );
}

export const FLANK_ACTIONS = {
  pinEnemy(world: World, squad: number): void {
    const flanker = bestMember(world, squad, flankerScore);
    for (let i = 0; i < world.squad.size[squad]; i++) {
      const member = memberOf(world, squad, i);
      const station = world.role.station[member];
      const free = station === StationCode.middle || station === StationCode.point;
      if (member !== flanker && free && isSpare(world, member) && world.cover.since[member] > 0)
        cast(world, member, Part.suppress, false);
    }
    leaderSays(world, squad, 'They are dug in. Pin them, and one goes round');
    beginPhase(world, squad, 0.5);
  },
  sendFlanker(world: World, squad: number): void {
    const flanker = bestMember(world, squad, flankerScore);
    if (flanker !== NOBODY) cast(world, flanker, Part.flank, true);
    beginPhase(world, squad, 6);
  },
};
