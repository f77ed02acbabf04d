import {
  announce,
  atStation,
  bestMember,
  cast,
  goalOfSquad,
  isInSight,
  isSpare,
  memberOf,
  memberPlaying,
  metres,
  NOBODY,
  plays,
  readHidden,
  Spot,
  SQUAD_REVIEW_EVERY,
  Stance,
  seconds,
  seesTarget,
  share,
  suspect,
  Trigger,
  type TuningOf,
  toTicks,
  type World,
} from '../../api/engine.ts';

export const tuning = {
  lure: {
    roomToRun: metres(6, 'With the enemy any nearer to the bait, there is no time to lay a trap.'),
    fit: share(0.7, 'The share of its health that a bait needs.'),
    longestDash: metres(2.8, 'How far a bait that is in view may be from a corner.'),
    setUpTime: seconds(3, 'The longest that the bait waits for the trap to be set.'),
    drawTime: seconds(9, 'The longest that the trap waits for the enemy.'),
    longest: seconds(25, 'The same, while the enemy can still be heard on its way.'),
  },
};

declare module '../../api/engine.ts' {
  interface Tuning extends TuningOf<typeof tuning> {}
}

const scoutScore = atStation('point');
const sniperScore = atStation('overwatch');
const spot = new Spot();

/** The member who has heard something since the squad last took stock, or nobody. */
function findListener(world: World, squad: number): number {
  const { senses, squad: squads } = world.components;
  const since = Math.max(0, world.run.tick[0] - SQUAD_REVIEW_EVERY - 1);
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (senses.heardAt[member] > since && isSpare(world, member)) return member;
  }
  return NOBODY;
}

/** The scout sees an enemy that the sniper cannot, and can get out of its sight before it has aimed. */
function canDodge(world: World, scout: number, sniper: number): boolean {
  const { position, health, combat, beliefs } = world.components;
  const { fit, roomToRun, longestDash } = world.tuning.lure;
  if (!seesTarget(world, scout) || combat.stance[scout] === Stance.flee) return false;
  if (health.points[scout] < health.max[scout] * fit || combat.distance[scout] < roomToRun) return false;
  if (isInSight(world, position, sniper, beliefs, combat.slot[scout]) || !readHidden(world, scout, spot)) return false;
  const dx = spot.x - position.x[scout];
  const dz = spot.z - position.z[scout];
  return dx * dx + dz * dz < longestDash * longestDash;
}

/** The squad has found the enemy, by eye or by ear, before it has had to fight. */
export function canLure(world: World, squad: number): boolean {
  const { engaged } = world.components.squad;
  if (goalOfSquad(world, squad).flees) return false;
  const heard = !engaged[squad] && findListener(world, squad) !== NOBODY;
  if (!heard && engaged[squad] !== 1) return false;
  const scout = bestMember(world, squad, scoutScore);
  const sniper = bestMember(world, squad, sniperScore);
  return scout !== NOBODY && sniper !== NOBODY && (heard || canDodge(world, scout, sniper));
}

export function isTrapSet(world: World, squad: number): boolean {
  return world.components.intent.trigger[bestMember(world, squad, sniperScore)] === Trigger.ready;
}

/** The rest must not lie in wait while one of them fights alone. */
function isAmbusherFiredOn(world: World, squad: number): boolean {
  const { senses, squad: squads } = world.components;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (world.run.tick[0] - senses.shotAtTick[member] <= SQUAD_REVIEW_EVERY && plays(world, member, 'ambush'))
      return true;
  }
  return false;
}

export function isTrapSprung(world: World, squad: number): boolean {
  const { intent, part, combat } = world.components;
  const bait = memberPlaying(world, squad, 'bait');
  return (
    seesTarget(world, bestMember(world, squad, sniperScore)) ||
    isAmbusherFiredOn(world, squad) ||
    (intent.trigger[bait] === Trigger.atWill && part.go[bait] === 1) ||
    combat.stance[bait] === Stance.flee
  );
}

export function layTrap(world: World, squad: number): void {
  const { senses, part, squad: squads } = world.components;
  const scout = bestMember(world, squad, scoutScore);
  const sniper = bestMember(world, squad, sniperScore);
  const listener = findListener(world, squad);
  spot.read(senses.clue, listener);
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (listener !== NOBODY) suspect(world, member, spot);
    if (isSpare(world, member)) cast(world, member, member === scout ? 'bait' : 'ambush');
  }
  part.partner[scout] = sniper;
  announce(world, sniper, 'Setting up. Bring them through here');
}

const HEARD_LATELY = toTicks(3);

export function isStillComing(world: World, squad: number): boolean {
  const { senses, squad: squads } = world.components;
  for (let i = 0; i < squads.size[squad]; i++) {
    if (world.run.tick[0] - senses.heardAt[memberOf(world, squad, i)] < HEARD_LATELY) return true;
  }
  return false;
}

/** Intruders whom everyone knows of have help coming for the other side, and no time to lie in wait. */
export const isShortOfTime = (world: World, squad: number): boolean =>
  world.run.uproar[0] === 1 && goalOfSquad(world, squad).intrudes;
