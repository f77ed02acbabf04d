import {
  areConnected,
  bestMember,
  cast,
  centimetresBetween,
  definePlugin,
  FIGHT_IN_THE_OPEN,
  giveSpot,
  goalOfSquad,
  headingBetween,
  isSpare,
  memberOf,
  metres,
  NOBODY,
  plays,
  Spot,
  seconds,
  type Tactic,
  type TuningOf,
  Vec3,
  type World,
} from '../../api/engine.ts';

const tuning = {
  breakContact: {
    onward: metres(10, 'How far toward the exit the angler runs.'),
    aside: metres(8, 'How far to one side the angler runs.'),
    farToGo: metres(20, 'Any nearer to the exit, there is no angler, and everyone just makes for it.'),
    turn: seconds(2, 'How long each half runs before it covers the other.', 0.2),
    regroup: seconds(1, 'How long the squad takes to regroup once it has lost the enemy.'),
  },
};

declare module '../../api/engine.ts' {
  interface Tuning extends TuningOf<typeof tuning> {}
}

const here = new Spot();
const spot = new Spot();
const heading = new Vec3();

function anglerScore(world: World, agent: number): number {
  return isSpare(world, agent) ? (1 + world.components.traits.agility[agent] * 100) | 0 : 0;
}

/** A spot at an angle to the way out, on the side where the enemy is. */
function aimAngler(world: World, squad: number, angler: number): void {
  const { threat, objective } = world.components.squad;
  const { onward, aside } = world.tuning.breakContact;
  headingBetween(here.read(world.components.position, angler), spot.read(objective, squad), heading);
  const side = (threat.x[squad] - here.x) * heading.z - (threat.z[squad] - here.z) * heading.x < 0 ? aside : -aside;
  spot.copy(here);
  spot.x += heading.x * onward + heading.z * side;
  spot.z += heading.z * onward - heading.x * side;
  if (spot.settle(world, 3) && areConnected(world, here.polygon, spot.polygon)) giveSpot(world, angler, spot);
}

function splitUp(world: World, squad: number): void {
  const { standing, centre, objective, size } = world.components.squad;
  const worthIt =
    standing[squad] > 2 &&
    centimetresBetween(centre, squad, objective, squad) > world.tuning.breakContact.farToGo * 100;
  const angler = worthIt ? bestMember(world, squad, anglerScore) : NOBODY;
  let supporters = 0;
  for (let i = 0; i < size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (member !== angler && isSpare(world, member)) cast(world, member, 'support', supporters++ % 2 === 0);
  }
  if (angler === NOBODY) return;
  cast(world, angler, 'angler', true);
  aimAngler(world, squad, angler);
}

function swapTurns(world: World, squad: number): void {
  const { part, squad: squads } = world.components;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (plays(world, member, 'support')) cast(world, member, 'support', !part.go[member]);
  }
}

const breakContact: Tactic = {
  about: 'The most agile shouts and runs off at an angle, while the others make for the exit by turns',
  doing: 'Breaking contact, by turns',
  urgent: true,
  keepsOn: true,
  applies: {
    about: 'the squad only has to leave',
    not: 'the squad has more to do than leave',
    test: (world, squad) => goalOfSquad(world, squad).flees && world.components.squad.hasObjective[squad] === 1,
  },
  parts: {
    angler: {
      about: 'it draws pursuit away from its squad',
      rules: [{ unless: ['underFire'], run: 'taunt' }, { run: 'drawOff' }, { run: 'runForExit' }],
    },
    support: {
      about: 'it withdraws by turns with its squad',
      rules: [
        {
          when: ['enemyInRange'],
          unless: ['squadSaysGo', 'magazineEmpty', 'outOfAmmo', 'lowHealth'],
          run: 'coverWithdrawal',
          urgent: true,
        },
        { run: 'bound' },
        ...FIGHT_IN_THE_OPEN,
      ],
    },
  },
  actions: { splitUp, swapTurns },
  rules: [{ when: ['lostMember'], go: 'breakContact', reenter: true }],
  phases: {
    split: {
      enter: 'splitUp',
      say: 'Break contact! Back to the exit by turns',
      rules: [{ after: 'tuning.breakContact.turn', go: 'withdrawByTurns' }],
    },
    withdrawByTurns: {
      enter: 'swapTurns',
      rules: [
        { after: 'tuning.breakContact.turn', go: 'withdrawByTurns', reenter: true },
        { unless: ['inContact'], go: 'regroup' },
      ],
    },
    regroup: {
      say: 'We have lost them. Regroup on the way out',
      rules: [{ after: 'tuning.breakContact.regroup', go: 'formation' }],
    },
  },
};

export default definePlugin({
  name: 'breakContact',
  tuning,
  tactics: { breakContact },
  schedules: {
    drawOff: { tasks: ['say(I will draw them off. Go!)', 'slipTo(spot)', 'leaveSpot'], retryAfter: 200 },
    taunt: { tasks: ['shout(This way, you lot!)', 'wait(0.3)'], cooldown: 60 },
    bound: { tasks: ['say(Moving, cover me)', 'topUp', 'slipTo(objective)'], interrupts: ['newObjective'] },
    coverWithdrawal: { tasks: ['say(Covering, go)', 'fireLow'], interrupts: ['heavyDamage'], cooldown: 20 },
  },
});
