import { conditionIndex, createMinds, defineMachine, setCondition, think } from 'heistlab/hfsm';

const bob = { carried: 0, banked: 0 };

const miner = defineMachine<typeof bob>()({
  conditions: ['pocketsFull', 'daylight'],
  initial: 'WORK',
  states: {
    WORK: { rules: [{ when: ['pocketsFull'], go: 'BANK' }] },
    PAN: { parent: 'WORK', run: 'findGold', rules: [{ unless: ['daylight'], go: 'DIG' }] },
    DIG: { parent: 'WORK', run: 'findGold', rules: [{ when: ['daylight'], go: 'PAN' }] },
    // Back to the river or to the mine, whichever he came from.
    BANK: { run: 'deposit', rules: [{ unless: ['pocketsFull'], go: 'previous' }] },
  },
  actions: {
    findGold(man) {
      man.carried++;
    },
    deposit(man) {
      man.banked += man.carried;
      man.carried = 0;
    },
  },
  onState: (man, _id, _from, to) => console.log(`${to.join('/')} with ${man.banked} banked`),
});

const minds = createMinds({ capacity: 1, words: miner.words, schedules: 0 });
const pocketsFull = conditionIndex(miner, 'pocketsFull');
const daylight = conditionIndex(miner, 'daylight');
for (let hour = 0; hour < 9; hour++) {
  setCondition(minds, 0, pocketsFull, bob.carried >= 3);
  setCondition(minds, 0, daylight, hour < 5);
  think(miner, minds, bob, 0);
}
