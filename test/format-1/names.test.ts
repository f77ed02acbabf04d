import * as heistlab from 'heistlab';
import * as kernel from 'heistlab/hfsm';
import * as tools from 'heistlab/hfsm/tools';
import { expect, it } from 'vitest';
import { DUEL } from '../cli/scenes.ts';
import { readPage } from '../docs/read-page.ts';

const quoted = (text) => [...text.matchAll(/`(\w+)[^`]*`/g)].map(([, name]) => name);

/** The cells of the tables from one heading of 0.1.0's manual to the next of that depth. */
function rowsUnder(page, heading) {
  const { text } = readPage(`test/fixtures/format-1/manual/docs/${page}.md`);
  const section = text.split(`\n${heading}\n`)[1].split(`\n${heading.split(' ')[0]} `)[0];
  const rows = section.split('\n').filter((line) => line.startsWith('| `'));
  expect(rows.length).toBeGreaterThan(0);
  return rows.map((line) => line.split('|').slice(1));
}
const namesUnder = (page, heading) => rowsUnder(page, heading).flatMap(([first]) => quoted(first));

it.each([
  ['library', '## Functions', heistlab],
  ['extending', '### The kit', heistlab.kit],
  ['kernel', '## Functions', kernel],
  ['kernel', '## Explaining, checking and drawing', tools],
])('exports every function of %s, %s', (page, heading, module) => {
  expect(namesUnder(page, heading).filter((name) => typeof module[name] !== 'function')).toEqual([]);
});

it('takes every condition, task, place, action, state, schedule and weapon that a scene could name', async () => {
  const names = (heading) => namesUnder('extending', `### ${heading}`);
  const samples = { '': [null], 'a place': names('Places'), seconds: [1], text: ['Hello'] };
  const tasks = rowsUnder('extending', '### Tasks').flatMap(([first, takes]) =>
    (samples[takes.trim()] ?? quoted(takes)).map((argument) => `${quoted(first)}${argument ? `(${argument})` : ''}`),
  );
  const rules = [
    ...names('Conditions').map((condition) => ({ when: [condition], run: 'everything' })),
    ...names('Actions').map((action) => ({ when: ['alarm'], do: action })),
    ...names('Schedules').map((schedule) => ({ when: ['alarm'], run: schedule })),
  ];
  const states = names('States').filter((state) => !['KNOCK', 'DEAD'].includes(state));
  const scene = await heistlab.loadScene({
    ...DUEL,
    weapons: Object.fromEntries(names('Weapons').map((weapon) => [`my${weapon}`, { extends: weapon }])),
    schedules: { everything: { tasks } },
    states: Object.fromEntries(states.map((state) => [state, { rules: [{ when: ['alarm'], run: 'stand' }] }])),
    roles: { rifleman: { rules: { COMBAT: rules } } },
  });
  const world = heistlab.createWorld(scene, heistlab.bakeLevel(scene.level));
  expect(heistlab.machineOf(world, 'red.rifleman.1').definition.schedules.everything.tasks).toHaveLength(tasks.length);
});
