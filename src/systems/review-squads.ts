import { SQUAD_REVIEW_EVERY } from '../behaviour/tactics/squad-machine.ts';
import { BELIEF_SLOTS, GoalCode, NOBODY, StationCode } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';
import { seesTarget } from '../mechanics/beliefs.ts';
import { markVisited } from '../mechanics/explore.ts';
import { roughDistance, Spot } from '../mechanics/places.ts';
import { announce } from '../mechanics/report.ts';
import { isStanding, memberOf } from '../mechanics/squads.ts';
import { assignJobs } from './assign-jobs.ts';
import { chooseObjective } from './choose-objective.ts';
import { reviewOrders } from './review-orders.ts';

/** Beliefs count toward the odds, and against sneaking, for this long. */
const RECENT = toTicks(5);
const LULL = toTicks(4);
/** Centimetres of distance that one tick of a belief's age is worth, in choosing the main threat. */
const PER_TICK_OF_AGE = 25;

const spot = new Spot();

function passLeadership(world: World, squad: number): void {
  const { leader } = world.squad;
  let heir = NOBODY;
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isStanding(world, member)) continue;
    const better = world.role.station[member] === StationCode.middle && world.role.station[heir] !== StationCode.middle;
    if (heir === NOBODY || better) heir = member;
  }
  if (leader[squad] !== NOBODY && world.squad.tactical[squad])
    announce(world, heir, 'Our lead is gone. I am taking over');
  leader[squad] = heir;
}

function locateSquad(world: World, squad: number): void {
  const { position } = world;
  let standing = 0;
  spot.x = spot.y = spot.z = 0;
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isStanding(world, member)) continue;
    standing++;
    // Those who know of enemies take stock at every look.
    if (world.beliefs.count[member] === 0) world.senses.stale[member] = 1;
    spot.x += position.x[member];
    spot.y += position.y[member];
    spot.z += position.z[member];
  }
  world.squad.standing[squad] = standing;
  if (standing === 0) return;
  world.squad.centre.x[squad] = spot.x / standing;
  world.squad.centre.y[squad] = spot.y / standing;
  world.squad.centre.z[squad] = spot.z / standing;
}

/** Pools what the members believe: the main threat, the odds, and whether the squad has been noticed. */
function poolBeliefs(world: World, squad: number): void {
  const { beliefs, senses, squad: squads } = world;
  const now = world.run.tick[0];
  const lastContact = squads.contactAt[squad];
  let nearest = -1;
  let nearestCost = 0x3fffffff;
  let noticed = world.run.alarm[0] === 1;
  squads.enemies[squad] = 0;
  squads.engaged[squad] = 0;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isStanding(world, member)) continue;
    squads.contactAt[squad] = Math.max(squads.contactAt[squad], senses.contactAt[member]);
    if (seesTarget(world, member)) squads.engaged[squad]++;
    let enemies = 0;
    for (let slot = member * BELIEF_SLOTS; slot < member * BELIEF_SLOTS + beliefs.count[member]; slot++) {
      if (beliefs.awareness[slot] < 1) continue;
      const age = now - beliefs.tick[slot];
      if (age < RECENT) {
        enemies++;
        noticed ||= !beliefs.unaware[slot];
      }
      const cost = roughDistance(beliefs, slot, squads.centre, squad) + age * PER_TICK_OF_AGE;
      if (cost >= nearestCost) continue;
      nearest = slot;
      nearestCost = cost;
    }
    squads.enemies[squad] = Math.max(squads.enemies[squad], enemies);
  }
  if (now - lastContact > LULL) squads.fightingSince[squad] = now;
  squads.sneaking[squad] =
    !noticed && squads.tactical[squad] && world.team.goal[squads.team[squad]] === GoalCode.heist ? 1 : 0;
  squads.enemy[squad] = nearest < 0 ? NOBODY : beliefs.who[nearest];
  if (nearest < 0) return;
  squads.enemyKnownAt[squad] = now;
  spot.read(beliefs, nearest).write(squads.threat, squad);
}

/** The leader's work: where the squad stands, where it goes next, and who does what. */
export function reviewSquads(world: World): void {
  if (world.run.tick[0] % SQUAD_REVIEW_EVERY !== 1) return;
  for (let squad = 0; squad < world.squad.size.length; squad++) {
    locateSquad(world, squad);
    if (world.squad.standing[squad] === 0) continue;
    if (!isStanding(world, world.squad.leader[squad])) passLeadership(world, squad);
    markVisited(world, world.squad.leader[squad]);
    poolBeliefs(world, squad);
    chooseObjective(world, squad);
    assignJobs(world, squad);
    reviewOrders(world, squad);
  }
}
