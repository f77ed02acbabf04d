import { addComponent, addEntity, createWorld, query } from 'bitecs';
import {
  conditionIndex,
  createMinds,
  defineMachine,
  describeCause,
  setCondition,
  type Task,
  think,
} from 'heistlab/hfsm';

const CAPACITY = 100;
const Dog = { battery: new Uint8Array(CAPACITY), effort: new Uint8Array(CAPACITY) };
const world = createWorld({ Dog });
type World = typeof world;

function trick(name: string): Task<World> {
  return {
    name,
    run({ Dog }, id) {
      Dog.battery[id] -= 10;
      return ++Dog.effort[id] < 3 ? 'running' : 'done';
    },
    // However the trick ends, the next one starts from nothing.
    stop({ Dog }, id) {
      console.log(`${name}: ${Dog.effort[id]} of 3 moves`);
      Dog.effort[id] = 0;
    },
  };
}

const charge: Task<World> = {
  name: 'charge',
  run({ Dog }, id) {
    Dog.battery[id] = Math.min(100, Dog.battery[id] + 25);
    return Dog.battery[id] < 100 ? 'running' : 'done';
  },
};

const brain = defineMachine<World>()({
  conditions: ['lowBattery'],
  initial: 'AWAKE',
  states: { AWAKE: { rules: [{ when: ['lowBattery'], run: 'recharge' }, { run: 'perform' }] } },
  schedules: {
    perform: { tasks: [trick('sit'), trick('roll over')], interrupts: ['lowBattery'] },
    recharge: { tasks: [charge] },
  },
  onSchedule: (_world, _id, from, to, cause) => console.log(`${to}: ${describeCause(cause, from)}`),
});

// An entity's id is its mind's id. Call resetMind or haltMind when you remove one: bitECS reuses ids.
const minds = createMinds({ capacity: CAPACITY, words: brain.words, schedules: brain.schedules.size });
const lowBattery = conditionIndex(brain, 'lowBattery');
const rex = addEntity(world);
addComponent(world, rex, Dog);
Dog.battery[rex] = 60;

for (let tick = 0; tick < 8; tick++) {
  for (const id of query(world, [Dog])) {
    setCondition(minds, id, lowBattery, Dog.battery[id] <= 20);
    think(brain, minds, world, id);
  }
}
