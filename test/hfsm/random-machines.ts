import fc from 'fast-check';

const LEVELS = ['a', 'b', 'c'];
const EVENTS = ['ping', 'pong'];
const NAMES = [...LEVELS, ...EVENTS];
const STATES = ['S0', 'S1', 'S2', 'S3', 'S4', 'S5', 'S6'];
const SCHEDULES = ['x', 'y', 'z'];

const rarely = (arbitrary) => fc.oneof({ weight: 6, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });
const exactly = (arbitrary, length) => fc.array(arbitrary, { minLength: length, maxLength: length });
const target = fc.constantFrom(...STATES, 'previous');
const scheduleName = fc.constantFrom(...SCHEDULES);
const when = fc.subarray(NAMES, { maxLength: 2 });
const rules = fc.array(
  fc.oneof(
    fc.record({
      when: fc.subarray(NAMES, { minLength: 1, maxLength: 2 }),
      unless: fc.subarray(NAMES, { maxLength: 1 }),
      go: target,
      reenter: fc.boolean(),
    }),
    fc.record({ when, unless: fc.subarray(LEVELS, { maxLength: 1 }), run: scheduleName, urgent: fc.boolean() }),
  ),
  { maxLength: 4 },
);
const state = fc.record({ parent: fc.nat(20), hidden: rarely(fc.constant(true)), redirect: rarely(target), rules });
const schedule = fc.record({
  length: fc.integer({ min: 1, max: 2 }),
  interrupts: fc.subarray([...NAMES, '!a', '!b'], { maxLength: 2 }),
  recovery: scheduleName,
  retryAfter: fc.nat(3),
  cooldown: fc.nat(2),
});

/** The context is `{ log, statuses, turn }`: tasks take their results from `statuses` in turn. */
function build({ initial, states, schedules, rules }) {
  const logger = (text, result?) => (context) => {
    context.log.push(text);
    return result;
  };
  const task = (name) => ({
    name,
    start: logger(`start ${name}`, 'running'),
    run: (context) => context.statuses[context.turn++ % context.statuses.length],
    stop: logger(`stop ${name}`),
  });
  const definition = {
    conditions: [LEVELS, EVENTS],
    events: EVENTS,
    initial,
    rules,
    states: {},
    schedules: {},
    actions: {},
  };
  states.forEach(({ parent, redirect, ...rest }, index) => {
    const name = STATES[index];
    const redirects = redirect ? [redirect] : [];
    definition.actions[`enter ${name}`] = logger(`enter ${name}`, redirect);
    definition.actions[`exit ${name}`] = logger(`exit ${name}`);
    const links = { parent: STATES[(parent % (index + 1)) - 1], enter: `enter ${name}`, exit: `exit ${name}` };
    definition.states[name] = { ...rest, ...links, redirects };
  });
  schedules.forEach(({ length, recovery, ...rest }, index) => {
    const tasks = Array.from({ length }, (_, step) => task(SCHEDULES[index] + step));
    definition.schedules[SCHEDULES[index]] = { ...rest, tasks, onFail: { covered: recovery } };
  });
  return definition;
}

export const randomCase = fc.record({
  definition: fc
    .record({
      initial: fc.constantFrom(...STATES),
      states: exactly(state, STATES.length),
      schedules: exactly(schedule, SCHEDULES.length),
      rules,
    })
    .map(build),
  statuses: fc.array(fc.constantFrom('running', 'running', 'running', 'done', 'covered', 'lost'), { minLength: 5 }),
  /** The conditions set in each think. They are held for a few, so that the kernel has thinks to skip. */
  thinks: fc
    .array(fc.tuple(fc.subarray(NAMES), fc.nat(3)), { minLength: 6, maxLength: 12 })
    .map((spans) =>
      spans.flatMap(([set, held]) => [set, ...Array(held).fill(set.filter((name) => LEVELS.includes(name)))]),
    ),
});
