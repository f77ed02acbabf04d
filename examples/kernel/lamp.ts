import { conditionIndex, createMinds, defineMachine, raise, think } from 'heistlab/hfsm';

const lamp = defineMachine<Console>()({
  conditions: ['pressed'],
  events: ['pressed'],
  initial: 'OFF',
  states: {
    OFF: { rules: [{ when: ['pressed'], do: 'click', go: 'ON' }] },
    ON: { enter: 'light', exit: 'darken', rules: [{ when: ['pressed'], do: 'click', go: 'OFF' }] },
  },
  actions: {
    click: (out) => out.log('click'),
    light: (out) => out.log('light'),
    darken: (out) => out.log('dark'),
  },
});

const minds = createMinds({ capacity: 1, words: lamp.words, schedules: 0 });
for (let press = 0; press < 2; press++) {
  raise(minds, 0, conditionIndex(lamp, 'pressed'));
  think(lamp, minds, console, 0);
}
