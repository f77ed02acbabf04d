import { NOBODY, Part } from '../../components/codes.ts';
import type { World } from '../../components/world.ts';
import { Vec3 } from '../../core/vec3.ts';
import { areConnected, headingBetween, roughDistance, Spot } from '../../mechanics/places.ts';
import { bestMember, memberOf } from '../../mechanics/squads.ts';
import { beginPhase, beginTactic, cast, hasGoal, isAllowed, isSpare, leaderSays } from './casting.ts';

/** The angler runs this far toward the exit and this far to one side. */
const ONWARD = 10;
const ASIDE = 8;
/** Centimetres: any nearer to the exit, everyone just makes for it. */
const FAR_TO_GO = 2000;
const TURN_SECONDS = 2;

const here = new Spot();
const spot = new Spot();
const heading = new Vec3();

function anglerScore(world: World, agent: number): number {
  return isSpare(world, agent) ? (1 + world.traits.agility[agent] * 100) | 0 : 0;
}

/** A squad that only has to leave does not stay to fight. */
export function canBreakContact(world: World, squad: number): boolean {
  return (
    isAllowed(world, squad, 'breakContact') && hasGoal(world, squad, 'escape') && world.squad.hasObjective[squad] === 1
  );
}

/** A spot at an angle to the way out, on the side where the enemy is. */
function aimAngler(world: World, squad: number, angler: number): void {
  const { threat, objective } = world.squad;
  headingBetween(here.read(world.position, angler), spot.read(objective, squad), heading);
  const side = (threat.x[squad] - here.x) * heading.z - (threat.z[squad] - here.z) * heading.x < 0 ? ASIDE : -ASIDE;
  spot.copy(here);
  spot.x += heading.x * ONWARD + heading.z * side;
  spot.z += heading.z * ONWARD - heading.x * side;
  if (!spot.settle(world, 3) || !areConnected(world, here.polygon, spot.polygon)) return;
  spot.write(world.duty.spot, angler);
  world.duty.hasSpot[angler] = 1;
}

export const BREAK_CONTACT_ACTIONS = {
  splitUp(world: World, squad: number): void {
    beginTactic(world, squad);
    const worthIt =
      world.squad.standing[squad] > 2 &&
      roughDistance(world.squad.centre, squad, world.squad.objective, squad) > FAR_TO_GO;
    const angler = worthIt ? bestMember(world, squad, anglerScore) : NOBODY;
    let supporters = 0;
    for (let i = 0; i < world.squad.size[squad]; i++) {
      const member = memberOf(world, squad, i);
      if (member !== angler && isSpare(world, member)) cast(world, member, Part.support, supporters++ % 2 === 0);
    }
    if (angler !== NOBODY) {
      cast(world, angler, Part.angler, true);
      aimAngler(world, squad, angler);
    }
    leaderSays(world, squad, 'Break contact! Back to the exit by turns');
    beginPhase(world, squad, TURN_SECONDS);
  },
  swapTurns(world: World, squad: number): void {
    for (let i = 0; i < world.squad.size[squad]; i++) {
      const member = memberOf(world, squad, i);
      if (world.duty.part[member] === Part.support) cast(world, member, Part.support, !world.duty.go[member]);
    }
    beginPhase(world, squad, TURN_SECONDS);
  },
  callRegroup(world: World, squad: number): void {
    leaderSays(world, squad, 'We have lost them. Regroup on the way out');
    beginPhase(world, squad, 1);
  },
};
