import {
  type Command,
  definePlugin,
  entitiesWith,
  InputError,
  isBehindArmouredGlass,
  middleOfBox,
  NOBODY,
  onNews,
  type Point,
  unknownName,
  useHeld,
  type World,
} from '../../api/engine.ts';
import { BREACH, haltAtObstacle } from './breach.ts';
import { breakIfSpent, setPresent, takeBlast, takeShot } from './change.ts';
import { barrierOf, components, isThere, resources, shapeOf, tuning } from './declarations.ts';
import { learn, noticeChange } from './knowledge.ts';
import { considerBreaching, noteObstacles, supposeAsKnown } from './routing.ts';
import { prepareSwitches, SWITCH, watchSwitch } from './switches.ts';

export * from './declarations.ts';

function planSetObstacle(
  world: World,
  { id, present }: Extract<Command, { type: 'setObstacle' }>,
): () => string | undefined {
  const obstacle = world.sites.get(id) ?? NOBODY;
  if (!world.components.obstacle.has[obstacle]) {
    const ids = world.level.obstacles.map((each) => each.id);
    throw new InputError(unknownName('obstacle', id, ids));
  }
  return () => {
    if (isThere(world, obstacle) === present) return `${id} is ${present ? 'there' : 'gone'} already`;
    setPresent(world, obstacle, present ? 'appeared' : 'went', NOBODY);
  };
}

export default definePlugin({
  name: 'obstacle',
  components,
  resources,
  tuning,
  teamFields: {
    charges: {
      about:
        'Breaching charges, which any member can set. With one left, it goes through a wall where that is quicker.',
      default: 0,
      unit: 'charges',
      range: [0, 1000],
      whole: true,
    },
  },
  things: {
    obstacle: {
      about: "The level's obstacles.",
      listFrom: ({ level: { obstacles = [] } }) =>
        obstacles.map((obstacle) => {
          const [x, z] = middleOfBox(obstacle);
          return { ...obstacle, at: [x, obstacle.min[1], z] as Point };
        }),
      mounted: true,
      setUp(world, obstacle) {
        const { health = 0, present } = shapeOf(world, obstacle);
        world.doorways.entity[barrierOf(world, obstacle)] = obstacle;
        world.components.obstacle.health[obstacle] = health;
        world.components.obstacle.believed[obstacle] = present ? -1 : 0;
      },
      use: BREACH,
    },
    switch: SWITCH,
  },
  prepare: prepareSwitches,
  systems: {
    watchSwitches: { phase: 'arrive', before: 'fileAgents', query: ['pendingSwitch'], each: watchSwitch },
    noticeObstacles: { phase: 'sense', query: ['obstacle'], each: noticeChange },
    haltAtObstacles: {
      phase: 'move',
      before: 'steer',
      query: ['breaching', 'standing', '!climbing'],
      each: haltAtObstacle,
    },
    breakObstacles: { phase: 'wound', query: ['obstacle'], each: breakIfSpent },
  },
  tasks: {
    'use(obstacle)': {
      about: 'Breaks the obstacle in its way.',
      make: () => useHeld(({ breaching }) => breaching.obstacle),
    },
  },
  conditions: onNews({
    enemyBehindGlass: {
      about: 'its target is behind glass that no shot breaks',
      not: 'no such glass covers its target',
      given: 'seeEnemy',
      test: isBehindArmouredGlass,
    },
  }),
  schedules: {
    breakThrough: { tasks: ['use(obstacle)'], interrupts: ['seeEnemy'] },
    goRoundGlass: { tasks: ['pushTo(enemy)'], interrupts: ['enemyInRange', 'tookDamage', 'lostEnemy'] },
  },
  triggers: {
    obstacleGone: {
      about: 'That obstacle is not there.',
      takes: 'obstacle',
      hasFired: (world, obstacle) => !isThere(world, obstacle),
    },
  },
  events: { obstacle: { about: 'An obstacle has appeared, gone or been broken.', text: '{id} {how}' } },
  commands: {
    setObstacle: {
      about: 'Brings an obstacle, whole, or takes it away. Whoever stands where it appears is pushed clear.',
      fields: {
        id: { type: 'text', about: 'The obstacle.' },
        present: { type: 'flag', about: 'Whether it is to be there.' },
      },
      plan: planSetObstacle,
    },
  },
  hooks: {
    readyPath: supposeAsKnown,
    revisePath: considerBreaching,
    takePath: noteObstacles,
    meetObstacle: learn,
    shotAtObstacle: takeShot,
    blasted: takeBlast,
    viewFrame(world, frame) {
      const { obstacle: obstacles } = world.components;
      if (world.level.obstacles.length === 0) return;
      frame.obstacles = entitiesWith(obstacles).map((obstacle) => {
        const { id, health } = shapeOf(world, obstacle);
        return {
          id,
          present: isThere(world, obstacle),
          health: health === undefined ? null : obstacles.health[obstacle],
        };
      });
    },
  },
});
