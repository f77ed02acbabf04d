import { describe, expect, test } from 'vitest';
import { distance, fell, person, puppet, stage, team, WALLED, withDoor } from '../support/stage.ts';

const scripted = (scripts, level = WALLED) =>
  stage({
    level,
    vaults: [{ id: 'safe', at: [28, 0, 14], crackTime: 1 }],
    alarms: [{ id: 'panel', at: [28, 0, 2] }],
    scripts: scripts.map((script, i) => ({ id: `s${i}`, agent: 'actor', trigger: { time: 0 }, ...script })),
    teams: {
      staff: team('defend', person('actor', 3, 3), puppet('mate', 3, 14)),
      ...(level === WALLED && { crew: team('eliminate', puppet('thief', 18, 8)) }),
    },
  });
const put = (agent, x, z) => ({ type: 'setPose', agent, pos: [x, 0, z] });
const lines = (play) =>
  play.all('callout', { agent: 'actor' }).flatMap(({ text }) => (text.startsWith('#') ? text : []));
const use = { type: 'use', agent: 'thief' };

describe('a script starts once, and only on its trigger', () => {
  test.each([
    ['time', { time: 6 }, []],
    ['zone', { zone: { at: [25, 0, 8], radius: 2 } }, [put('thief', 24, 8)]],
    ['alarm', { alarm: true }, [put('thief', 28, 2), use]],
    ['vaultOpened', { vaultOpened: 'safe' }, [put('thief', 28, 14), use]],
  ])('%s', async (_, trigger, commands) => {
    const play = await scripted([{ trigger, steps: [{ say: '#line' }, { wait: 1 }] }]);
    play.wait(5);
    expect(play.states('actor')).toEqual(['IDLE']);
    play.send(...commands);
    play.wait(15);
    expect(lines(play)).toEqual(['#line']);
    expect(play.states('actor').filter((state) => state === 'SCRIPT')).toHaveLength(1);
    expect(play.isIn('actor', 'SCRIPT')).toBe(false);
  });

  test("a team's zone is not set off by another team", async () => {
    const play = await scripted([
      { trigger: { zone: { at: [10, 0, 14], radius: 2, team: 'crew' } }, steps: [{ wait: 9 }] },
    ]);
    play.send(put('mate', 10, 14));
    play.wait(1);
    expect(play.isIn('actor', 'SCRIPT')).toBe(false);
    play.send(put('thief', 10, 15));
    play.until(() => play.isIn('actor', 'SCRIPT'), 0.5);
  });
});

test('a script does each kind of step in turn, through a locked door', async () => {
  const steps = [
    { walkTo: [8, 0, 3] },
    { face: [8, 0, 15] },
    { wait: 2 },
    { play: 'cheer' },
    { runTo: [22, 0, 8] },
    { use: 'panel' },
  ];
  const script = { steps: steps.flatMap((step, i) => [step, { say: `#${i}` }]) };
  const play = await scripted([script], withDoor({ locked: true }));
  const finish = (step) => play.until(() => lines(play).includes(`#${step}`));
  finish(0);
  expect(distance(play.agent('actor').pos, [8, 0, 3])).toBeLessThan(0.5);
  finish(1);
  expect(play.agent('actor').facing[1]).toBeGreaterThan(0.9);
  expect(finish(2)).toBeCloseTo(2, 0);
  play.until(() => play.agent('actor').activity === 'cheer', 0.5);
  finish(4);
  expect(distance(play.agent('actor').pos, [22, 0, 8])).toBeLessThan(0.5);
  finish(5);
  expect(play.all('alarm')).toMatchObject([{ agent: 'actor' }]);
});

test.each([true, false])('damage ends a script only if it is interruptible: %s', async (interruptible) => {
  const play = await scripted([{ interruptible, steps: [{ wait: 4 }, { say: '#end' }] }]);
  play.wait(1);
  play.send({ type: 'damage', agent: 'actor', amount: 5, by: 'thief' });
  play.wait(1);
  expect(play.isIn('actor', 'SCRIPT')).toBe(!interruptible);
  play.wait(5);
  expect(lines(play)).toEqual(interruptible ? [] : ['#end']);
});

test('a fall ends even a script that is not interruptible', async () => {
  const play = await scripted([{ interruptible: false, steps: [{ wait: 2 }, { say: '#end' }] }]);
  play.wait(1);
  play.send(fell('actor'));
  play.wait(5);
  expect([play.states('actor').at(-1), lines(play)]).toEqual(['KNOCK', []]);
});

test('a step that cannot be done ends the script, and the next script waits its turn', async () => {
  const play = await scripted([
    { steps: [{ wait: 1 }, { say: '#a' }, { walkTo: [25, 0, 8] }, { say: '#never' }] },
    { steps: [{ say: '#b' }] },
  ]);
  play.wait(5);
  expect(lines(play)).toEqual(['#a', '#b']);
});
