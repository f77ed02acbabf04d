import * as hfsm from '../../src/hfsm/index.ts';

/** A task that logs its calls and gives each status in turn, the last one for ever. */
export function task(name, ...statuses) {
  let runs = 0;
  return {
    name,
    start(rig) {
      runs = 0;
      rig.log.push(`start ${name}`);
      return 'running';
    },
    run: () => statuses[Math.min(runs++, statuses.length - 1)] ?? 'running',
    stop: (rig) => void rig.log.push(`stop ${name}`),
  };
}

/** A schedule of one task of the same name, which never ends. */
export const endless = (name, options = {}) => ({ [name]: { tasks: [task(name)], ...options } });

/** One agent, whose states log their enters and exits unless they have their own. */
export function createRig(definition) {
  const actions = { ...definition.actions };
  const states = {};
  for (const [name, state] of Object.entries(definition.states)) {
    for (const verb of ['enter', 'exit']) actions[`${verb} ${name}`] = (rig) => void rig.log.push(`${verb} ${name}`);
    states[name] = { enter: `enter ${name}`, exit: `exit ${name}`, ...state };
  }
  const machine = hfsm.compile({
    conditions: ['a', 'b', 'c', 'ping', 'pong'],
    events: ['ping', 'pong'],
    initial: Object.keys(states)[0],
    onState: (rig, _id, _from, _to, cause) => rig.causes.push(hfsm.describeCause(cause, null)),
    onSchedule: (rig, _id, from, _to, cause) => rig.causes.push(hfsm.describeCause(cause, from)),
    onCycle: (rig, _id, loop) => rig.log.push(`cycle ${loop.join(' ')}`),
    ...definition,
    states,
    actions,
  });
  const minds = hfsm.createMinds({ capacity: 2, words: machine.words, schedules: machine.schedules.size });
  const index = (name) => hfsm.conditionIndex(machine, name);
  const rig = {
    machine,
    minds,
    id: 1,
    log: [],
    causes: [],
    raise: (name) => hfsm.raise(minds, 1, index(name)),
    set: (name, on) => hfsm.setCondition(minds, 1, index(name), on),
    has: (name) => hfsm.hasCondition(minds, 1, index(name)),
    path: () => hfsm.statePath(machine, minds, 1),
    schedule: () => hfsm.scheduleName(machine, minds, 1),
    /** Sets `name`, clears `!name`, thinks once and returns what was logged. */
    think(...changes) {
      rig.log = [];
      rig.causes = [];
      for (const change of changes) rig.set(change.replace('!', ''), !change.startsWith('!'));
      hfsm.think(machine, minds, rig, 1);
      return rig.log;
    },
  };
  return rig;
}

export function startRig(definition, ...conditions) {
  const rig = createRig(definition);
  rig.think(...conditions);
  return rig;
}
