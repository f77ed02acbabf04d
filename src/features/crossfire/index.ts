import {
  CROUCHED_EYE_HEIGHT,
  definePlugin,
  isTimeUp,
  isWithin,
  kneelIfClear,
  lookAt,
  Pace,
  planRoute,
  RouteState,
  releaseCover,
  routeStatus,
  SHOOT,
  Spot,
  setPace,
  shoutOut,
  startTimer,
  type TaskSteps,
  Trigger,
  toTicks,
  type World,
} from '../../api/engine.ts';
import { components, tuning } from './declarations.ts';
import { giveUpWaiting, surveyGround } from './survey.ts';

export * from './declarations.ts';

/** Metres from its post within which it is there, walks, and has its weapon up. */
const THERE = 0.25;
const WALKS = 0.8;
const AIMS = 1.5;
const KNEELS_EVERY = 4;
const ONE_WATCH = toTicks(3);

const place = new Spot();

function callThemOn(world: World, agent: number): void {
  const { killingGround, role } = world.components;
  const squad = role.squad[agent];
  if (killingGround.caller[squad] !== agent || world.run.tick[0] < killingGround.callsAt[squad]) return;
  killingGround.callsAt[squad] = world.run.tick[0] + world.ticks.crossfire.callEvery;
  shoutOut(world, agent, 'Come and get me!');
}

/** Goes to its post, however often that changes, and is done once it has stood there for a while. */
const manPost: TaskSteps = {
  start(world, agent) {
    releaseCover(world, agent);
    startTimer(world, agent, ONE_WATCH);
    return world.components.gunPost.isGiven[agent] ? 'running' : 'noPlace';
  },
  run(world, agent) {
    const { gunPost, killingGround, route, position, intent, role } = world.components;
    const isThere = isWithin(position, agent, gunPost.place, agent, THERE);
    if (!gunPost.isGiven[agent]) return 'noPlace';
    if (route.state[agent] === RouteState.none ? !isThere : !isWithin(route.goal, agent, gunPost.place, agent, THERE)) {
      if (!planRoute(world, agent, place.read(gunPost.place, agent), null)) return 'noPath';
    }
    const status = route.state[agent] === RouteState.none ? 'done' : routeStatus(world, agent);
    const left = status === 'done' ? 0 : route.remaining[agent];
    if (status !== 'done') setPace(world, agent, left < WALKS ? Pace.walk : Pace.run);
    if (left < AIMS) {
      lookAt(world, agent, place.read(killingGround.place, role.squad[agent]));
      intent.trigger[agent] = Trigger.ready;
    }
    if (status !== 'done') return status;
    callThemOn(world, agent);
    place.y += CROUCHED_EYE_HEIGHT;
    if (world.run.tick[0] % KNEELS_EVERY === 0) kneelIfClear(world, agent, place);
    return isTimeUp(world, agent) ? 'done' : 'running';
  },
};

const isLaid = (world: World, squad: number): boolean => world.components.killingGround.isLaid[squad] === 1;

export default definePlugin({
  name: 'crossfire',
  components,
  tuning,
  systems: { surveyGround: { phase: 'order', query: ['active', 'tactical'], each: surveyGround } },
  squadConditions: {
    enemyComing: {
      about: 'an enemy is on its way, and the squad has an opening to cover',
      not: 'it expects no enemy at any opening',
      test: isLaid,
    },
  },
  tactics: {
    crossfire: {
      about:
        'The squad spreads out round the opening that an enemy is coming by, where it shows to nobody until it is through',
      doing: 'Laying a crossfire',
      from: ['formation', 'firefight'],
      urgent: true,
      keepsOn: true,
      priority: 2,
      applies: {
        about:
          'an enemy out of sight has lately moved or fought, and its way leads through an opening that the squad can cover',
        not: 'it expects no enemy, or has no opening to cover',
        test: isLaid,
      },
      parts: {
        crossfire: {
          about: 'it has a post in a crossfire',
          take: {},
          rules: [
            { when: ['gunfight', 'seeEnemy'], run: 'workAngles', urgent: true },
            { ...SHOOT, urgent: true },
            { run: 'manPost' },
            { run: 'lieLow' },
          ],
          calm: { state: 'expecting', rules: [{ run: 'manPost' }, { run: 'stand' }] },
        },
      },
      actions: { giveUpWaiting },
      rules: [{ unless: ['enemyComing'], go: 'formation' }],
      phases: {
        coverOpening: {
          say: 'They are coming. Spread out, and let them through',
          rules: [{ after: 'tuning.crossfire.longest', go: 'giveUp' }],
        },
        giveUp: { enter: 'giveUpWaiting' },
      },
    },
  },
  tasks: { manPost: { about: 'Goes to its post in a crossfire, and covers the opening', make: () => manPost } },
  schedules: { manPost: { tasks: ['topUp', 'manPost'], retryAfter: 10 } },
});
