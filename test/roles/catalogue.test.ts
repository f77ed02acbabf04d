import { expect, test } from 'vitest';
import { squadDefinition } from '../../src/behaviour/tactics/squad-machine.ts';
import { BRAINS } from '../../src/core/definitions.ts';
import { checkMachine } from '../../src/hfsm/check.ts';
import { createCatalogue } from '../../src/roles/catalogue.ts';
import { ROLES } from '../../src/roles/index.ts';
import { stage, team } from '../support/stage.ts';

const catalogue = createCatalogue({}, []);
const everyBrain = Object.keys(ROLES).flatMap((role) => BRAINS.map((brain) => [role, brain]));

test.each(everyBrain)('the %s on the %s brain has no unreachable state, dead rule or cycle', (role, brain) => {
  expect(checkMachine(catalogue.definitionFor(role, brain))).toEqual([]);
});

test('nor has the machine of a squad', () => {
  expect(checkMachine(squadDefinition)).toEqual([]);
});

test.each(everyBrain)('a lone %s on the %s brain brings down an enemy that stands in its way', async (role, brain) => {
  const us = { ...team('eliminate', { role, at: [5, 0, 8] }), brain };
  const them = team('defend', { role: 'rifleman', at: [20, 0, 8], control: 'external' });
  const play = await stage({ endless: false, timeLimit: 120, teams: { us, them } });
  expect(play.toEnd().winner).toBe('us');
});
