// When a squad should have a plan for meeting an enemy that is on its way, and when it should drop it.
import { GUN_SLOTS, goalOfSquad, mayUseTactic, memberOf, NOBODY, Spot, toTicks, type World } from '../../api/engine.ts';
import { planCrossfire } from './openings.ts';

const REPLAN_AFTER = toTicks(0.8);
/** After one is dropped, so that an enemy who peeks and ducks does not send the squad to and fro. */
const PAUSE = toTicks(2.6);
const RETRY_AFTER = toTicks(2);
/** Metres by which a noise must be from the last for its maker to be on the move. */
const MOVED = 1.5;

const source = new Spot();

/** Brings `source` and `signAt` up to date. */
function followSigns(world: World, squad: number): void {
  const { killingGround, senses, squad: squads } = world.components;
  let heardAt = Math.max(0, squads.engagedAt[squad]);
  let known = squads.enemy[squad] !== NOBODY;
  source.read(squads.threat, squad);
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (senses.heardAt[member] <= heardAt) continue;
    heardAt = senses.heardAt[member];
    known = true;
    source.read(senses.noise, member);
  }
  if (!known) return;
  const { x, z } = killingGround.source;
  const hasMoved = Math.abs(x[squad] - source.x) + Math.abs(z[squad] - source.z) > MOVED;
  if (hasMoved) source.write(killingGround.source, squad);
  if (hasMoved && heardAt > squads.engagedAt[squad]) killingGround.isStandoff[squad] = 0;
  if (hasMoved || squads.engaged[squad] > 0) killingGround.signAt[squad] = world.run.tick[0];
}

function countFelled(world: World, squad: number): void {
  const { killingGround, combat, squad: squads } = world.components;
  const wonAt = combat.wonAt[squads.leader[squad]];
  if (wonAt <= killingGround.felledAt[squad]) return;
  killingGround.felledAt[squad] = wonAt;
  killingGround.felled[squad]++;
}

/** Every enemy that it knows of has kept its place for so long that none is coming. */
function isEnemyCamped(world: World, squad: number): boolean {
  const { guns } = world.components;
  for (let slot = squad * GUN_SLOTS; slot < squad * GUN_SLOTS + guns.count[squad]; slot++) {
    if (guns.tick[slot] - guns.since[slot] <= world.ticks.crossfire.camped) return false;
  }
  return guns.count[squad] > 0;
}

/** It hunts by choice, is out of the enemy's sight, and is not so much the stronger that it need not take care. */
function canAffordToWait(world: World, squad: number): boolean {
  const { killingGround, guns, squad: squads } = world.components;
  const { after } = world.ticks.crossfire;
  const now = world.run.tick[0];
  const standing = squads.standing[squad];
  if (
    standing < world.tuning.crossfire.least ||
    now < killingGround.shunnedUntil[squad] ||
    killingGround.isStandoff[squad]
  )
    return false;
  if (!mayUseTactic(world, squad, 'crossfire') || isEnemyCamped(world, squad)) return false;
  if (2 * killingGround.felled[squad] >= standing && 2 * guns.count[squad] <= standing) return false;
  const signAt = killingGround.signAt[squad];
  return signAt > 0 && now - squads.engagedAt[squad] >= after;
}

function dropPlan(world: World, squad: number): void {
  const { killingGround, gunPost, squad: squads } = world.components;
  killingGround.isLaid[squad] = 0;
  killingGround.shunnedUntil[squad] = Math.max(killingGround.shunnedUntil[squad], world.run.tick[0] + PAUSE);
  for (let i = 0; i < squads.size[squad]; i++) gunPost.isGiven[memberOf(world, squad, i)] = 0;
}

export function giveUpWaiting(world: World, squad: number): void {
  world.components.killingGround.shunnedUntil[squad] = world.run.tick[0] + world.ticks.crossfire.shunned;
  dropPlan(world, squad);
}

export function surveyGround(world: World, squad: number): void {
  const { killingGround } = world.components;
  const { hunts, keepsPosts } = goalOfSquad(world, squad);
  if (!hunts || keepsPosts) return;
  followSigns(world, squad);
  countFelled(world, squad);
  if (world.run.tick[0] - killingGround.signAt[squad] >= world.ticks.crossfire.patience) {
    if (!killingGround.isLaid[squad]) return;
    killingGround.isStandoff[squad] = 1;
    dropPlan(world, squad);
    return;
  }
  if (!canAffordToWait(world, squad)) {
    if (killingGround.isLaid[squad]) dropPlan(world, squad);
    return;
  }
  const plannedAt = killingGround.plannedAt[squad];
  const hasNews = killingGround.signAt[squad] > plannedAt;
  if (killingGround.isLaid[squad] && !hasNews) return;
  // With no news, ground that had no opening is tried again only once the squad has moved on.
  if (world.run.tick[0] - plannedAt >= (hasNews ? REPLAN_AFTER : RETRY_AFTER)) planCrossfire(world, squad);
}
