import {
  atStation,
  bestMember,
  cast,
  centimetresBetween,
  definePlugin,
  giveOrder,
  isSpare,
  memberOf,
  memberPlaying,
  metres,
  NOBODY,
  OrderCode,
  seconds,
  type TuningOf,
  type World,
} from '../../api/engine.ts';

const tuning = {
  stalk: {
    inTheWay: metres(19, 'An unaware enemy this near to the scout is in the way.'),
    quiet: metres(15, 'A weapon that is heard further off than this would give the squad away.'),
    longest: seconds(14, 'How long the squad holds for its stalker.'),
  },
};

declare module '../../api/engine.ts' {
  interface Tuning extends TuningOf<typeof tuning> {}
}

const isScout = atStation('point');

function stalkerScore(world: World, agent: number): number {
  const { ammo, weapon } = world.components;
  return isScout(world, agent) && ammo.loaded[agent] > 0 ? world.tuning.stalk.quiet - weapon.loudness[agent] : 0;
}

function canStalk(world: World, squad: number): boolean {
  const { squad: squads, combat, position, beliefs } = world.components;
  if (!squads.sneaking[squad] || squads.enemy[squad] === NOBODY) return false;
  const stalker = bestMember(world, squad, stalkerScore);
  if (stalker === NOBODY || combat.target[stalker] === NOBODY) return false;
  return centimetresBetween(position, stalker, beliefs, combat.slot[stalker]) < world.tuning.stalk.inTheWay * 100;
}

function sendStalker(world: World, squad: number): void {
  const stalker = bestMember(world, squad, stalkerScore);
  cast(world, stalker, 'stalker', true);
  giveOrder(world, stalker, OrderCode.free, NOBODY, false);
  for (let i = 0; i < world.components.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (member !== stalker && isSpare(world, member)) giveOrder(world, member, OrderCode.hold, NOBODY, false);
  }
}

export default definePlugin({
  name: 'stalk',
  tuning,
  tactics: {
    stalk: {
      about: 'The rest hold while a scout with a quiet weapon takes down an unaware enemy',
      doing: 'Holding while one silences a guard',
      from: ['formation'],
      applies: {
        about: 'an unaware enemy is within {stalk.inTheWay}, and a scout has a quiet weapon',
        not: 'no scout with a quiet weapon has an unaware enemy within {stalk.inTheWay}',
        test: canStalk,
      },
      parts: {
        stalker: {
          about: 'it is to silence an unaware enemy',
          takesNoJobs: true,
          calm: {
            state: 'stalking',
            rules: [{ when: ['enemyClose'], run: 'takeDown' }, { run: 'stalk' }, { run: 'stand' }],
          },
        },
      },
      conditions: {
        stalkOver: {
          about: 'the quarry is down or gone, or the squad has been noticed',
          not: 'the stalker is still after its quarry',
          test(world, squad) {
            const { squad: squads, combat } = world.components;
            return !squads.sneaking[squad] || combat.target[memberPlaying(world, squad, 'stalker')] === NOBODY;
          },
        },
      },
      actions: { sendStalker },
      enter: 'sendStalker',
      say: 'They have not seen us. Hold for my cue',
      rules: [
        { when: ['stalkOver'], go: 'formation' },
        { after: 'tuning.stalk.longest', go: 'formation' },
      ],
    },
  },
  schedules: {
    stalk: { tasks: ['say(This one is mine)', 'creepTo(enemy)'], interrupts: ['enemyClose', 'lostEnemy'] },
    takeDown: { tasks: ['fireBurst'], onFail: { noAmmo: 'reload' }, retryAfter: 2 },
  },
});
