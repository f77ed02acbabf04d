import {
  AGENT_RADIUS,
  type AgentSpec,
  amount,
  BELIEF_SLOTS,
  type Bullet,
  type ComponentTable,
  definePlugin,
  factor,
  isSignalled,
  NOBODY,
  onNews,
  type StoresOf,
  seconds,
  setMembership,
  share,
  statOf,
  type TicksOf,
  type TuningOf,
  type World,
  weight,
} from '../../api/engine.ts';

const components = {
  shield: {
    of: 'agent',
    about: 'A plate that stops shots from the front.',
    fields: {
      points: 'float',
      max: 'float',
      raised: 'byte',
      /** It has been knocked aside until this tick. */
      asideUntil: 'int',
      /** The spread of its bearer's weapon in two hands. */
      freeSpread: 'float',
    },
  },
} as const satisfies ComponentTable;
const tuning = {
  shield: {
    halfWidth: amount(0.55, 'm', 0.1, 0.6, 'How far a shield reaches to each side.'),
    ladderPace: share(0.7, 'The share of its pace that a bearer keeps on a ladder. 0 bars it.'),
    mantlePace: share(0, 'The same for a mantle.'),
    heavyShot: amount(
      30,
      'health',
      0,
      1_000_000,
      'A shot of this much damage knocks a shield aside, as any heavy wound does.',
    ),
    aside: seconds(1.5, 'How long it takes to bring a shield back.'),
    oneHanded: factor(2.9, 'The spread of a weapon that is fired round a shield.'),
    targetCost: weight(38, 'Against a target that a shield covers. A point is a metre of distance.'),
  },
};

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface Ticks extends TicksOf<typeof tuning> {}
  interface Tuning extends TuningOf<typeof tuning> {}
}

/** The square of the cosine within which a shield is toward someone, if it is wide enough to cover that angle. */
const TOWARD = 0.45;

/** Whether the enemy in `slot`, which must be in view, has its shield toward the agent. */
function isShieldedFrom(world: World, agent: number, slot: number): boolean {
  const { beliefs, position, body, shield } = world.components;
  const enemy = beliefs.who[slot];
  if (!shield.raised[enemy]) return false;
  const dx = position.x[agent] - beliefs.x[slot];
  const dz = position.z[agent] - beliefs.z[slot];
  const ahead = dx * body.faceX[enemy] + dz * body.faceZ[enemy];
  const { halfWidth } = world.tuning.shield;
  const covered = (AGENT_RADIUS * AGENT_RADIUS) / (AGENT_RADIUS * AGENT_RADIUS + halfWidth * halfWidth);
  return ahead > 0 && ahead * ahead > Math.max(TOWARD, covered) * (dx * dx + dz * dz);
}

/** Whether a shield in view, the enemy's own or a comrade's, covers the enemy in `slot`. */
function isBehindAShield(world: World, agent: number, slot: number): boolean {
  const { beliefs, position, shield } = world.components;
  const { halfWidth } = world.tuning.shield;
  const dx = beliefs.x[slot] - position.x[agent];
  const dz = beliefs.z[slot] - position.z[agent];
  const squared = dx * dx + dz * dz;
  for (let other = agent * BELIEF_SLOTS; other < agent * BELIEF_SLOTS + beliefs.count[agent]; other++) {
    if (!shield.raised[beliefs.who[other]] || !beliefs.visible[other] || !isShieldedFrom(world, agent, other)) continue;
    const offsetX = beliefs.x[other] - position.x[agent];
    const offsetZ = beliefs.z[other] - position.z[agent];
    const along = offsetX * dx + offsetZ * dz;
    const across = offsetX * dz - offsetZ * dx;
    if (along > 0 && along <= squared && across * across < halfWidth * halfWidth * squared) return true;
  }
  return false;
}

/** The shield is a plate that touches the front of the body. */
function intercept(world: World, agent: number, bullet: Bullet): boolean {
  const { shield, body, position } = world.components;
  if (!shield.raised[agent]) return false;
  const { from, to } = bullet;
  const dx = to.x - from.x;
  const dz = to.z - from.z;
  const headOn = dx * body.faceX[agent] + dz * body.faceZ[agent];
  if (headOn >= 0) return false;
  const offsetX = position.x[agent] - from.x;
  const offsetZ = position.z[agent] - from.z;
  const plate = (offsetX * body.faceX[agent] + offsetZ * body.faceZ[agent] + AGENT_RADIUS) / headOn;
  const across = (dx * plate - offsetX) * body.faceZ[agent] - (dz * plate - offsetZ) * body.faceX[agent];
  bullet.meets = plate;
  return plate > 0 && Math.abs(across) < world.tuning.shield.halfWidth;
}

/** What it has taken stays taken when the parameter changes. */
function equip(world: World, agent: number, before: AgentSpec | null): void {
  const { shield } = world.components;
  const strength = statOf(world, agent, 'shield');
  setMembership(world, agent, shield, strength > 0);
  if (strength === 0) return;
  shield.points[agent] = Math.max(0, shield.points[agent] + (strength - shield.max[agent]));
  shield.max[agent] = strength;
  shield.freeSpread[agent] = world.components.weapon.spread[agent];
  shield.raised[agent] = shield.points[agent] > 0 && (!before || shield.raised[agent]) ? 1 : 0;
}

function knockAside(world: World, agent: number): void {
  const { shield } = world.components;
  if (!shield.raised[agent]) return;
  shield.asideUntil[agent] = world.run.tick[0] + world.ticks.shield.aside;
}

/** A shield is put aside for any work that needs the hands. */
function raiseShields(world: World, bearers: readonly number[]): void {
  const { shield, intent, melee, standing, stunned, climbing, weapon, ammo } = world.components;
  for (let i = 0; i < bearers.length; i++) {
    const agent = bearers[i];
    if (isSignalled(world, agent, 'heavyDamage')) knockAside(world, agent);
    const handsFree =
      intent.use[agent] === NOBODY &&
      melee.victim[agent] === NOBODY &&
      !climbing.has[agent] &&
      ammo.reloadEndsAt[agent] === 0;
    const isSteady = standing.has[agent] && !stunned.has[agent] && world.run.tick[0] >= shield.asideUntil[agent];
    shield.raised[agent] = shield.points[agent] > 0 && handsFree && isSteady ? 1 : 0;
    weapon.spread[agent] = shield.freeSpread[agent] * (shield.points[agent] > 0 ? world.tuning.shield.oneHanded : 1);
  }
}

const isHeavy = (world: World, shooter: number): boolean =>
  world.components.weapon.damage[shooter] >= world.tuning.shield.heavyShot;

function absorb(world: World, agent: number, shooter: number): void {
  const { shield, weapon } = world.components;
  shield.points[agent] = Math.max(0, shield.points[agent] - weapon.damage[shooter]);
  if (isHeavy(world, shooter)) knockAside(world, agent);
}

const isWhole = (world: World, agent: number): boolean => world.components.shield.points[agent] > 0;

export default definePlugin({
  name: 'shield',
  components,
  tuning,
  stats: { shield: amount(0, 'health', 0, 1_000_000, 'Damage that its shield stops before it breaks; 0 for none.') },
  systems: { raiseShields: { phase: 'wound', query: ['shield', 'present'], run: raiseShields } },
  conditions: onNews({
    hasShield: {
      about: 'its shield is whole enough to stop shots',
      not: 'it has no working shield',
      needs: 'shield',
      test: isWhole,
    },
    enemyShielded: {
      about: 'its target has a shield toward it',
      not: 'its target has no shield toward it',
      given: 'seeEnemy',
      test: (world, agent) => isShieldedFrom(world, agent, world.components.combat.slot[agent]),
    },
  }),
  schedules: {
    backAway: { tasks: ['findSpot(hidden)', 'say(Too many. Backing off)', 'pushTo(spot)'], cooldown: 10 },
    takeFront: {
      tasks: ['say(Shield up, get behind me)', 'pushTo(enemy)'],
      interrupts: ['!outOfStation', 'magazineEmpty'],
    },
    holdFront: { tasks: ['acquire(1)', 'fireBurst'], onFail: { noAmmo: 'reload' }, retryAfter: 10 },
    blockEntry: {
      tasks: ['topUp', 'expect(entry)', 'findSpot(vantage)', 'runTo(spot)', 'cover(2)'],
      interrupts: ['enemyInRange'],
    },
  },
  hooks: {
    equip,
    intercept,
    staysUpright: isWhole,
    linkPace: (world, agent, kind) =>
      kind !== 'drop' && isWhole(world, agent)
        ? world.tuning.shield[kind === 'ladder' ? 'ladderPace' : 'mantlePace']
        : 1,
    absorb,
    openUntil: ({ components: { shield, ammo } }, agent) =>
      shield.has[agent] ? Math.max(shield.asideUntil[agent], ammo.reloadEndsAt[agent]) : 0,
    targetCost: (world, agent, slot) =>
      !isHeavy(world, agent) && isBehindAShield(world, agent, slot) ? world.tuning.shield.targetCost : 0,
    standDown({ components: { shield } }, agent) {
      shield.raised[agent] = 0;
    },
    viewAgent({ components: { shield } }, agent, view) {
      if (shield.has[agent]) view.shield = shield.points[agent] / shield.max[agent];
    },
  },
});
