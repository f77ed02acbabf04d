import { expect, test } from 'vitest';
import { checkMachine } from '../../src/hfsm/check.ts';
import { createCatalogue } from '../../src/plugins/catalogue.ts';
import { ROLES } from '../../src/roles/index.ts';
import { stage, team } from '../support/stage.ts';

const catalogue = createCatalogue({}, []);
const everyBrain = Object.keys(ROLES).flatMap((role) => ['squad', 'flat'].map((brain) => [role, brain]));

test.each([...everyBrain, ['civilian', 'squad']])(
  'the %s on the %s brain has no unreachable state, dead rule or cycle',
  (role, brain) => {
    expect(checkMachine(catalogue.definitionFor(role, brain))).toEqual([]);
  },
);

test('nor have the machines of a squad', () => {
  const plans = catalogue.game().goals.map(({ plan }) => plan.definition);
  expect([catalogue.tactics().definition, ...plans].flatMap(checkMachine)).toEqual([]);
});

test.each(everyBrain)('a lone %s on the %s brain brings down an enemy that stands in its way', async (role, brain) => {
  const us = { ...team('eliminate', { role, at: [5, 0, 8] }), brain };
  const them = team('defend', { role: 'rifleman', at: [20, 0, 8], control: 'external' });
  const play = await stage({ endless: false, timeLimit: 120, teams: { us, them } });
  expect(play.toEnd().winner).toBe('us');
});
