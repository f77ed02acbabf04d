// Bounding overwatch: half of the squad runs to cover further forward while the other half fires, and then they swap.
import { definePlugin, kit, type PartData, type PluginWorld, type Settings, type ValuesOf } from 'heistlab';

const params = {
  bound: { default: 3, unit: 's', range: [1, 10], about: 'How long each half is given to move.' },
  until: { default: 14, unit: 'm', range: [2, 40], about: 'This near to the enemy, the squad stops bounding.' },
} satisfies Settings;

declare module 'heistlab' {
  interface Params {
    overwatch: ValuesOf<typeof params>;
  }
}

function isEnemyFar(world: PluginWorld, squad: number): boolean {
  const { centre, threat } = kit.readSquad(world, squad);
  return threat !== null && kit.distance(centre, threat) > world.params.overwatch.until;
}

/** Both halves follow the same rules. `squadSaysGo` tells them whose turn it is. */
const rules: PartData['rules'] = [
  { when: ['magazineEmpty'], run: 'reload' },
  { when: ['squadSaysGo'], run: 'boundForward', urgent: true },
  { when: ['inCover'], unless: ['outOfAmmo'], run: 'fireFromCover' },
  { unless: ['inCover'], run: 'takeCover' },
  { when: ['enemyInRange'], run: 'kneelAndShoot' },
  { run: 'keepAim' },
];

export default definePlugin({
  name: 'overwatch',
  params,
  squadConditions: {
    enemyFar: { about: 'the enemy is a long way off', not: 'the enemy is near, or unknown', test: isEnemyFar },
  },
  schedules: {
    boundForward: {
      tasks: ['expect(enemy)', 'findCover(forward)', 'say(Moving)', 'pushTo(cover)'],
      interrupts: ['lostEnemy'],
      cooldown: 60,
    },
  },
  tactics: {
    overwatch: {
      about: 'Half of the squad moves up while the other half covers it',
      doing: 'Moving up by turns',
      when: ['enemyFar'],
      parts: {
        alpha: { about: 'it is in the half that moves first', take: { count: 0.5, prefer: 'agility' }, rules },
        bravo: { about: 'it is in the half that covers first', take: {}, rules },
      },
      rules: [
        { unless: ['inContact'], go: 'formation' },
        { unless: ['enemyFar'], go: 'firefight' },
      ],
      phases: {
        alphaMoves: {
          moving: ['alpha'],
          say: 'Alpha, go. Bravo covers',
          rules: [{ after: 'plugins.overwatch.bound', go: 'bravoMoves' }],
        },
        bravoMoves: {
          moving: ['bravo'],
          say: 'Bravo, go. Alpha covers',
          rules: [{ after: 'plugins.overwatch.bound', go: 'alphaMoves' }],
        },
      },
    },
  },
});
