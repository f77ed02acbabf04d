import { BELIEF_SLOTS, NOBODY, StationCode } from '../components/codes.ts';
import { setMembership } from '../components/membership.ts';
import { giveNews } from '../components/signals.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { seesTarget } from '../mechanics/beliefs.ts';
import { ageGuns, reportGuns } from '../mechanics/dangers.ts';
import { markVisited } from '../mechanics/explore.ts';
import { goalOfSquad } from '../mechanics/goals.ts';
import { centimetresBetween } from '../mechanics/places.ts';
import { announce } from '../mechanics/report.ts';
import { isStanding, memberOf } from '../mechanics/squads.ts';

/** Centimetres of distance that one tick of a belief's age is worth, in choosing the main threat. */
const PER_TICK_OF_AGE = 25;

const spot = new Spot();

function passLeadership(world: World, squad: number): void {
  const { squad: squads, role, tactical } = world.components;
  let heir = NOBODY;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isStanding(world, member)) continue;
    const better = role.station[member] === StationCode.middle && role.station[heir] !== StationCode.middle;
    if (heir === NOBODY || better) heir = member;
  }
  if (squads.leader[squad] !== NOBODY && tactical.has[squad])
    announce(world, heir, 'Our lead is gone. I am taking over');
  squads.leader[squad] = heir;
}

function locateSquad(world: World, squad: number): void {
  const { position, squad: squads, beliefs, active } = world.components;
  let standing = 0;
  spot.x = spot.y = spot.z = 0;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isStanding(world, member)) continue;
    standing++;
    // Those who know of enemies take stock at every look.
    if (beliefs.count[member] === 0) giveNews(world, member);
    spot.x += position.x[member];
    spot.y += position.y[member];
    spot.z += position.z[member];
  }
  squads.standing[squad] = standing;
  setMembership(world, squad, active, standing > 0);
  if (standing === 0) return;
  squads.centre.x[squad] = spot.x / standing;
  squads.centre.y[squad] = spot.y / standing;
  squads.centre.z[squad] = spot.z / standing;
}

/** Pools what the members believe: the main threat, the odds, and whether the squad has been noticed. */
function poolBeliefs(world: World, squad: number): void {
  const { beliefs, senses, squad: squads, tactical } = world.components;
  const now = world.run.tick[0];
  const lastContact = squads.contactAt[squad];
  let nearest = -1;
  let nearestCost = 0x3fffffff;
  let noticed = world.run.uproar[0] === 1;
  squads.enemies[squad] = 0;
  squads.engaged[squad] = 0;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isStanding(world, member)) continue;
    squads.contactAt[squad] = Math.max(squads.contactAt[squad], senses.contactAt[member]);
    reportGuns(world, member);
    if (seesTarget(world, member)) squads.engaged[squad]++;
    let enemies = 0;
    for (let slot = member * BELIEF_SLOTS; slot < member * BELIEF_SLOTS + beliefs.count[member]; slot++) {
      if (beliefs.awareness[slot] < 1) continue;
      const age = now - beliefs.tick[slot];
      if (age < world.ticks.tactics.odds) {
        enemies++;
        noticed ||= !beliefs.unaware[slot];
      }
      const cost = centimetresBetween(beliefs, slot, squads.centre, squad) + age * PER_TICK_OF_AGE;
      if (cost >= nearestCost) continue;
      nearest = slot;
      nearestCost = cost;
    }
    squads.enemies[squad] = Math.max(squads.enemies[squad], enemies);
  }
  if (squads.engaged[squad] > 0) squads.engagedAt[squad] = now;
  if (now - lastContact > world.ticks.tactics.lull) squads.fightingSince[squad] = now;
  squads.sneaking[squad] = !noticed && tactical.has[squad] && goalOfSquad(world, squad).sneaks ? 1 : 0;
  squads.enemy[squad] = nearest < 0 ? NOBODY : beliefs.who[nearest];
  if (nearest < 0) return;
  squads.enemyKnownAt[squad] = now;
  spot.read(beliefs, nearest).write(squads.threat, squad);
}

/** Where the squad stands, who leads it, and what it knows. */
export function reviewSquad(world: World, squad: number): void {
  const { standing, leader } = world.components.squad;
  locateSquad(world, squad);
  if (standing[squad] === 0) return;
  if (!isStanding(world, leader[squad])) passLeadership(world, squad);
  markVisited(world, leader[squad]);
  poolBeliefs(world, squad);
  ageGuns(world, squad);
}

export function isSquadInContact(world: World, squad: number): boolean {
  return world.run.tick[0] - world.components.squad.contactAt[squad] < world.ticks.memory.contact;
}
