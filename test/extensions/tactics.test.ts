import { checkBehaviour, listParams, readFrame } from 'heistlab';
import { expect, it } from 'vitest';
import { alone, load, play } from './rig.ts';

const drill = {
  from: ['formation'],
  parts: {
    caller: { take: { count: 1, roles: ['scout'] }, calm: { state: 'counting', rules: [{ run: 'callOut' }] } },
    kneeler: {
      take: {},
      calm: { state: 'kneeling', rules: [{ when: ['squadSaysGo'], run: 'standBy', urgent: true }] },
    },
  },
  phases: {
    listen: { say: 'Drill', rules: [{ after: 1, go: 'kneel' }] },
    kneel: { moving: ['kneeler'], rules: [{ when: ['kneeler:squadSaysGo'], after: 2, go: 'formation' }] },
  },
};
const scene = (tactic = drill, team = {}) => ({
  endless: true,
  schedules: { callOut: { tasks: ['say(One, two)', 'wait(5)'] } },
  tactics: { drill: tactic },
  teams: {
    red: {
      goal: 'defend',
      ...team,
      agents: ['rifleman', 'scout', 'medic'].map((role, i) => ({ id: role, role, at: [2, 0, 2 + 2 * i] })),
    },
  },
});
const faultsOf = async (changes) =>
  checkBehaviour(await load(changes))
    .map(({ message }) => message)
    .join('\n');

it('plays a tactic that is only data: parts are cast, and phases follow their times', async () => {
  const { world, of, said } = await play(scene(), [], 50);
  expect(readFrame(world).agents.map(({ part, schedule }) => [part, schedule])).toEqual([
    ['kneeler', 'standBy'],
    ['caller', 'callOut'],
    ['kneeler', 'standBy'],
  ]);
  expect(said).toEqual(['Drill', 'One, two']);
  const changes = (await play(scene(), [], 70)).of('tactic').map(({ tick, to }) => [tick, to.at(-1)]);
  expect(changes.slice(1)).toEqual([
    [1, 'listen'],
    [21, 'kneel'],
    [61, 'formation'],
  ]);
  expect(of('cycle')).toEqual([]);
});

it('has an off switch, as every shipped tactic has', async () => {
  const { world, said } = await play(scene(drill, { tactics: { drill: false } }));
  expect(said).toEqual([]);
  const switches = listParams(world.scene).flatMap(({ path }) => path.match(/^teams\.red\.tactics\.(\w+)$/)?.[1] ?? []);
  expect(switches).toEqual(expect.arrayContaining(['drill', 'stalk', 'lure', 'flank', 'breakContact', 'pairSearch']));
});

it('does not begin while a part cannot be filled', async () => {
  const parts = { ...drill.parts, caller: { ...drill.parts.caller, take: { roles: ['sniper'] } } };
  expect((await play(scene({ ...drill, parts }))).said).toEqual([]);
});

it('keeps forty parts apart from each other and from squadSaysGo', async () => {
  const idle = Array.from({ length: 40 }, (_, i) => [`idle${i}`, {}]);
  const parts = { ...Object.fromEntries(idle), ...drill.parts };
  const { of } = await play(scene({ ...drill, parts }), [], 10);
  const { conditions } = of('schedule').findLast(({ agent }) => agent === 'scout');
  expect(conditions.filter((name) => /^part|SaysGo/.test(name))).toEqual(['partCaller']);
});

it('`check` finds a phase that nothing leads to, and nothing in a sound tactic', async () => {
  expect(await faultsOf(scene())).toBe('');
  const phases = { ...drill.phases, lost: { rules: [{ go: 'formation' }] } };
  expect(await faultsOf(scene({ ...drill, phases }))).toMatch(/lost is unreachable/);
});

it("`check` finds a child's rule that its parent's always shadows, unless that one rests", async () => {
  const nested = (cooldown) => ({
    ...alone(),
    schedules: { doze: { tasks: ['wait(1)'], cooldown } },
    states: {
      resting: { parent: 'ALERT', rules: [{ run: 'doze' }] },
      deeply: { parent: 'resting', rules: [{ when: ['lowHealth'], run: 'standBy' }] },
      watchful: { rules: [{ when: ['justWon'], go: 'resting' }] },
    },
  });
  expect(await faultsOf(nested(0))).toMatch(/parent's rule resting\.1 always matches first/);
  expect(await faultsOf(nested(40))).toBe('');
});

it('sees all round or hardly at all as its role is tuned', async () => {
  const behind = (fieldOfView) => ({
    roles: { sniper: { fieldOfView } },
    teams: {
      red: { goal: 'defend', agents: [{ id: 'ann', role: 'sniper', at: [6, 0, 4], facing: [1, 0] }] },
      blue: { goal: 'defend', agents: [{ role: 'rifleman', at: [2, 0, 4], facing: [-1, 0] }] },
    },
  });
  const stateOf = async (angle) => readFrame((await play(behind(angle), [], 30)).world).agents[0].state[0];
  expect([await stateOf(360), await stateOf(60)]).toEqual(['COMBAT', 'IDLE']);
});
