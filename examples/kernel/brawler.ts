import {
  activityOf,
  conditionIndex,
  createMinds,
  defineMachine,
  type Minds,
  playActivity,
  raise,
  type Task,
  think,
} from 'heistlab/hfsm';

const ACTIVITIES = ['idle', 'punch', 'heavyPunch', 'kick'] as const;

function strike(name: (typeof ACTIVITIES)[number], thinks: number): Task<Minds> {
  const activity = ACTIVITIES.indexOf(name);
  return {
    name,
    start(minds, id) {
      playActivity(minds, id, activity, thinks);
      return 'running';
    },
    run: (minds, id) => (activityOf(minds, id) === activity ? 'running' : 'done'),
  };
}

const brawler = defineMachine<Minds>()({
  conditions: ['tap', 'hold', 'sweep'],
  events: ['tap', 'hold', 'sweep'],
  initial: 'READY',
  states: {
    READY: {
      rules: [
        { when: ['sweep'], run: 'kick', urgent: true },
        { when: ['hold'], run: 'heavyPunch' },
        { when: ['tap'], run: 'punch' },
      ],
    },
  },
  schedules: {
    punch: { tasks: [strike('punch', 1)] },
    heavyPunch: { tasks: [strike('heavyPunch', 3)] },
    kick: { tasks: [strike('kick', 2)] },
  },
});

const minds = createMinds({ capacity: 1, words: brawler.words, schedules: brawler.schedules.size });
// The tap during a heavy punch is ignored; the sweep, being urgent, cuts one short.
for (const button of ['tap', null, 'hold', 'tap', null, null, 'hold', 'sweep', null, null] as const) {
  if (button) raise(minds, 0, conditionIndex(brawler, button));
  think(brawler, minds, minds, 0);
  console.log(ACTIVITIES[activityOf(minds, 0)]);
}
