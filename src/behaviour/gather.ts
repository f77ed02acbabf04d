import { Life, NOBODY, OrderCode, Part, Stance, Stay } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';
import { hasCondition, setConditionWord } from '../hfsm/index.ts';
import { countInView, seesTarget } from '../mechanics/beliefs.ts';
import { isWithinWalk } from '../mechanics/reach.ts';
import { specOf } from '../mechanics/report.ts';
import { isInReach } from '../mechanics/sites.ts';
import { isShieldedFrom } from '../mechanics/targets.ts';
import { DUTY, masksOf, SELF, THREAT, Word } from './conditions.ts';

const threat = masksOf(THREAT);
const self = masksOf(SELF);
const duty = masksOf(DUTY);

export const CONTACT_LASTS = toTicks(4);
const UNDER_FIRE_LASTS = toTicks(1);
export const JUST_WON = toTicks(1);
const NEAR = 25;
const CLOSE = 7;
const TOO_NEAR_TO_TURN = 3.5;
const ARMS_REACH = 1.4;
const LOW_HEALTH = 0.35;
const BESIDE_WARD = 3.5;
/** A range condition, once set, holds this much further out, so that it does not flicker at its edge. */
const RANGE_SLACK = 1.15;

const STANCES = Int32Array.of(threat.stanceAttack, threat.stanceAllOut, threat.stanceDefend, threat.stanceFlee);
const indexOf = (mask: number): number => Word.threat * 32 + 31 - Math.clz32(mask);
const IN_GOOD_RANGE = indexOf(threat.enemyInGoodRange);
const IN_REACH = indexOf(threat.enemyInReach);

function targetBits(world: World, agent: number): number {
  const { combat, weapon, minds } = world;
  const slot = combat.slot[agent];
  const distance = combat.distance[agent];
  let bits = threat.knowEnemy;
  if (distance < NEAR) bits |= threat.enemyNear;
  if (!world.beliefs.visible[slot]) return bits;
  bits |= threat.seeEnemy;
  // An empty weapon has no range, so no rule of any role offers a shot that cannot be fired.
  if (world.ammo.loaded[agent] + world.ammo.spare[agent] > 0) {
    const goodRange = weapon.goodRange[agent] * (hasCondition(minds, agent, IN_GOOD_RANGE) ? RANGE_SLACK : 1);
    if (distance < weapon.range[agent]) bits |= threat.enemyInRange;
    if (distance < goodRange) bits |= threat.enemyInGoodRange;
  }
  if (distance < CLOSE) bits |= threat.enemyClose;
  if (distance < ARMS_REACH + (hasCondition(minds, agent, IN_REACH) ? 0.8 : 0)) bits |= threat.enemyInReach;
  if (world.shield.raised[combat.target[agent]] && isShieldedFrom(world, agent, slot)) bits |= threat.enemyShielded;
  return bits;
}

function threatBits(world: World, agent: number): number {
  const { senses, combat, cover } = world;
  const now = world.run.tick[0];
  const squad = world.role.squad[agent];
  let bits = 0;
  if (combat.target[agent] !== NOBODY) {
    bits = targetBits(world, agent) | STANCES[combat.stance[agent]];
    if (now - senses.contactAt[agent] < CONTACT_LASTS) bits |= threat.inContact;
    if (combat.outOfStation[agent]) bits |= threat.outOfStation;
    const seen = bits & threat.seeEnemy ? countInView(world, agent) : 0;
    // The squad's count may be a few ticks old, and includes this agent.
    if (world.squad.engaged[squad] > (seen > 0 ? 1 : 0)) bits |= threat.matesEngaged;
    if (seen > Math.max(1, world.squad.engaged[squad]) && combat.distance[agent] > TOO_NEAR_TO_TURN)
      bits |= threat.outgunned;
  } else bits = STANCES[Stance.attack];
  // A blow once begun is seen through.
  if (world.melee.victim[agent] !== NOBODY) bits |= threat.enemyInReach;
  if (now - senses.shotAtTick[agent] < UNDER_FIRE_LASTS) bits |= threat.underFire;
  if (now - combat.wonAt[agent] < JUST_WON) bits |= threat.justWon;
  if (now < senses.suspiciousUntil[agent]) bits |= threat.suspicious;
  if (senses.evidence[agent]) bits |= threat.alerted;
  if (world.run.alarm[0]) bits |= threat.alarm | threat.alerted;
  if (world.squad.sneaking[squad]) bits |= threat.sneaking;
  if (cover.since[agent] > 0) {
    bits |= threat.inCover;
    if (cover.flanked[agent]) bits |= threat.flanked;
    if (now - cover.since[agent] > cover.patience[agent]) bits |= threat.coverStale;
  }
  return bits;
}

function workBits(world: World, agent: number): number {
  const { job, lock } = world.duty;
  let bits = 0;
  if (lock[agent] !== NOBODY) bits = self.atLock | self.atWork;
  if (job[agent] === NOBODY) return bits;
  const slack = world.intent.use[agent] === job[agent] ? 1 : 0;
  return bits | self.hasJob | (isInReach(world, agent, job[agent], slack) ? self.atWork : 0);
}

function selfBits(world: World, agent: number): number {
  const { health, ammo, position, order } = world;
  if (health.life[agent] !== Life.standing) return health.life[agent] === Life.dead ? self.dead : self.knocked;
  const squad = world.role.squad[agent];
  const patient = world.duty.patient[agent];
  let bits = (self.goalHeist << world.team.goal[world.role.team[agent]]) | workBits(world, agent);
  if (health.points[agent] < health.max[agent] * LOW_HEALTH) bits |= self.lowHealth;
  if (ammo.spare[agent] === 0) bits |= ammo.loaded[agent] === 0 ? self.outOfAmmo : 0;
  else if (ammo.loaded[agent] * 2 < ammo.magazine[agent]) {
    bits |= ammo.loaded[agent] === 0 ? self.lowMagazine | self.magazineEmpty : self.lowMagazine;
  }
  if (world.shield.points[agent] > 0) bits |= self.hasShield;
  if (health.medkits[agent] > 0) bits |= self.hasMedkit;
  if (patient !== NOBODY) {
    bits |= health.life[patient] === Life.knocked ? self.allyDown : self.allyHurt;
    if (world.duty.patientExposed[agent]) bits |= self.patientExposed;
  }
  if (world.body.bag[agent] !== NOBODY) bits |= self.carrying;
  if (world.squad.hasObjective[squad])
    bits |= world.duty.atObjective[agent] ? self.hasObjective | self.atObjective : self.hasObjective;
  if (world.squad.posted[squad]) {
    bits |= self.holdsPost;
    if (specOf(world, agent).patrol.length > 0) bits |= self.hasPatrol;
    else if (isWithinWalk(world, position, agent, world.duty.post, agent, 1.6)) bits |= self.atPost;
  }
  if (world.duty.script[agent] >= 0) bits |= self.scripted;
  if (world.squad.leader[squad] === agent) bits |= self.isLeader;
  if (
    order.kind[agent] === OrderCode.guard &&
    isWithinWalk(world, position, agent, position, order.target[agent], BESIDE_WARD)
  ) {
    bits |= self.nearWard;
  }
  return bits;
}

const ORDER_BITS = Int32Array.of(
  0,
  duty.orderFollow,
  duty.orderHold,
  0,
  duty.orderGuard,
  duty.orderGoTo,
  duty.orderUse,
);

function dutyBits(world: World, agent: number): number {
  const order = world.order.kind[agent];
  const part = world.duty.part[agent];
  let bits = 0;
  if (order !== OrderCode.free)
    bits = duty.ordered | (world.order.stay[agent] === Stay.arrived ? duty.orderStay : ORDER_BITS[order]);
  if (part !== Part.none) bits |= (duty.partBait << (part - Part.bait)) | (world.duty.go[agent] ? duty.squadSaysGo : 0);
  // A weapon brought to bear shows from afar.
  if (seesTarget(world, agent) && world.combat.target[world.combat.target[agent]] !== NOBODY) bits |= duty.noticed;
  return bits;
}

/** Writes every shipped condition that is not an event. */
export function refreshConditions(world: World, agent: number): void {
  world.senses.stale[agent] = 0;
  setConditionWord(world.minds, agent, Word.threat, threatBits(world, agent));
  setConditionWord(world.minds, agent, Word.self, selfBits(world, agent));
  setConditionWord(world.minds, agent, Word.duty, dutyBits(world, agent));
}
