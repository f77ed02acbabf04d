import { expect, test } from 'vitest';
import { fell, person, stage, team } from '../support/stage.ts';

const medic = (id, z, medkits = 3) => person(id, 3, z, { role: 'medic', medkits });
const ward = (brain, ...agents) =>
  stage({ bleedOutTime: 20, teams: { us: { ...team('defend', person('patient', 10, 8), ...agents), brain } } });

test('a medic heals the hurt', async () => {
  const play = await ward('squad', medic('medic', 8));
  play.send({ type: 'damage', agent: 'patient', amount: 70 });
  play.until(() => play.saw('heal', { agent: 'medic', target: 'patient' }));
  expect(play.agent('patient').health).toBeGreaterThan(40);
  expect(play.mind('medic').medkits).toBe(2);
});

test('a medic revives the fallen, who get up ALERT and do not bleed out', async () => {
  const play = await ward('squad', medic('medic', 8, 1));
  play.send(fell('patient'));
  play.wait(30);
  expect(play.states('patient').slice(0, 3)).toEqual(['IDLE', 'KNOCK', 'ALERT']);
  expect(play.states('patient')).not.toContain('DEAD');
  expect(play.result().agents[1].revives).toBe(1);
});

test('two medics do not go for one patient, and the second takes over when the first falls', async () => {
  const play = await ward('squad', medic('a', 6), medic('b', 10));
  const tending = () =>
    ['a', 'b'].filter((id) => play.world.components.duty.patient[play.entity(id)] === play.entity('patient'));
  play.send(fell('patient'));
  play.wait(1);
  const [first, ...others] = tending();
  expect(others).toEqual([]);
  play.send(fell(first));
  play.until(() => play.saw('revive', { target: 'patient' }));
  expect(play.all('revive')[0].agent).not.toBe(first);
});

test.each([
  ['a medic with no medkit', 'squad', medic('medic', 8, 0)],
  ['a medic on the flat brain', 'flat', medic('medic', 8)],
  ['a rifleman with medkits', 'squad', person('other', 3, 8, { medkits: 3 })],
])('%s revives nobody', async (_, brain, other) => {
  const play = await ward(brain, other);
  play.send(fell('patient'));
  play.wait(21);
  expect(play.isIn('patient', 'DEAD')).toBe(true);
});

test('each choice of patient is an event, with everyone in need and why they were passed over', async () => {
  const others = [person('near', 4, 8), person('hurt', 5, 10), person('distant', 28, 8)];
  const play = await ward('squad', medic('medic', 8), ...others);
  play.send(
    fell('patient'),
    fell('near'),
    ...['hurt', 'distant'].map((agent) => ({ type: 'damage', agent, amount: 60 })),
  );
  play.wait(0.5);
  const { patient, casualties } = play.all('triage').at(-1);
  expect(patient).toBe('near');
  expect(casualties).toMatchObject([
    { agent: 'patient', need: 'down', verdict: 'outranked', exposedTo: null },
    { agent: 'near', need: 'down', verdict: 'chosen' },
    { agent: 'hurt', need: 'hurt', verdict: 'outranked' },
    {
      agent: 'distant',
      need: 'hurt',
      verdict: 'tooFar',
      reach: 10,
      distance: expect.toSatisfy((metres) => metres > 23 && metres <= 25),
    },
  ]);
});
