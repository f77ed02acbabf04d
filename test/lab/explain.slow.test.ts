import { expect, test } from 'vitest';
import { PatternTally } from '../../src/lab/explain/patterns.ts';
import { settingSuspects } from '../../src/lab/explain/settings.ts';
import { Trials } from '../../src/lab/explain/trials.ts';
import { findTurningPoint } from '../../src/lab/explain/turning-points.ts';
import { compare, explain, openerFor, renderExplanation, summarise } from '../../src/lab/index.ts';
import { Study } from '../../src/lab/study.ts';
import { withOverrides } from '../../src/scene/index.ts';
import { luck, room, roomSource, scripted } from './fixtures.ts';
import { offices, officesSource } from './offices.ts';

const first = ({ findings }) => findings.slice(0, 3).map(({ text }) => text);

test('a harmful rule is the first finding, and is worth what taking it out of the scene is', async () => {
  const roles = {
    coward: { extends: 'rifleman', rules: { COMBAT: [{ when: ['seeEnemy'], run: 'stand', urgent: true }] } },
  };
  const { teams } = roomSource();
  const scene = await room('red', {
    roles,
    teams: {
      ...teams,
      red: {
        agents: [
          { role: 'coward', at: [2, 0, 3] },
          { role: 'rifleman', at: [2, 0, 6] },
        ],
      },
    },
  });
  const updates = [];
  const result = await explain(scene, { runs: 200, onUpdate: (sofar) => updates.push(sofar) });
  const [cause] = result.findings;
  expect(cause).toMatchObject({
    kind: 'cause',
    text: expect.stringContaining(`the scene's coward rule "seeEnemy → stand"`),
  });
  const edited = await compare(scene, { runs: cause.pairs, variant: { 'teams.red.agents.0.tree': 'rifleman' } });
  expect([cause.gained, cause.lost]).toEqual([edited.teams.red.gained, edited.teams.red.lost]);

  expect(updates[0]).toMatchObject({ trials: [], complete: false, associations: result.associations });
  const text = summarise(result, openerFor(scene));
  for (const sofar of updates) expect(text).toContain(summarise(sofar, openerFor(scene)).replace(/\nRanges in.*/, ''));
});

test('a value that was set is tried at what it would otherwise be', async () => {
  const scene = withOverrides(await room(), { 'teams.blue.roles.rifleman.health': 300 });
  const [cause] = (await explain(scene, { runs: 100 })).findings;
  expect(cause).toMatchObject({ kind: 'cause', subject: 'setting', with: { 'teams.blue.roles.rifleman.health': 100 } });
});

test('a medic who never heals is named, with the condition that it lacks', async () => {
  const { teams } = officesSource();
  teams.red.agents[1].medkits = 0;
  const result = await explain(await offices({ teams }), { runs: 60, causes: false });
  expect(first(result).join('\n')).toContain('red.medic.1 heals');
  expect(result.signs.map(({ text }) => text).join('\n')).toMatch(/reviveAlly, healAlly never fire.*hasMedkit/);
});

test('a wave that comes too late is named', async () => {
  const { teams } = roomSource();
  teams.red.waves = [{ trigger: 'start', delay: 80, agents: [{ role: 'rifleman', count: 3, at: [2, 0, 8] }] }];
  const result = await explain(await room('red', { teams }), { runs: 40, causes: false });
  expect(first(result).join('\n')).toContain('Wave 1 of red (80 s after the start) comes too late');
});

test('what both teams are given is no cause, turning points hold the falls that decided, and names stay text', async () => {
  const name = '<b>red';
  const { teams } = roomSource(name);
  for (const team of Object.values(teams)) team.traits = { endurance: 0.9 };
  const scene = await room(name, { teams });
  const result = await explain(scene, { runs: 200 });
  expect([result.twin, result.causes]).toEqual(['blue', []]);
  expect(result.trials.filter(({ subject, name }) => subject === 'setting' && name.includes('endurance'))).toHaveLength(
    1,
  );
  expect(result.turningPoints).toHaveLength(3);
  const turns = result.turningPoints.filter(({ clear }) => clear);
  expect(turns.length).toBeGreaterThan(0);
  for (const { events } of turns) expect(events.map(({ agent }) => agent).join()).toContain(name);
  for (const { agent, text } of turns.flatMap(({ events }) => events).filter(({ text }) => text.includes(' falls')))
    expect(text.startsWith('in its favour'), text).toBe(agent.startsWith('blue'));
  expect(renderExplanation(result, scene)).not.toContain(name);
});

test('of hundreds of facts that are luck, one is called an association in at most 1 trial of 10', () => {
  function tally(trial, planted) {
    const patterns = new PatternTally();
    for (let seed = trial * 300; seed < trial * 300 + 300; seed++) {
      const won = luck(seed) < 0.5;
      const chance = (fact) => (fact === 0 && planted && !won ? 0.6 : 0.3);
      const facts = Array.from({ length: 100 }, (_, fact) => fact).filter(
        (fact) => luck(seed, `${fact}`) < chance(fact),
      );
      patterns.add(
        seed,
        won,
        facts.map((fact) => ['contact', `fact ${fact}`, 0, null]),
      );
    }
    return patterns.associations().map(({ text }) => text);
  }
  const trials = Array.from({ length: 100 }, (_, trial) => trial);
  expect(trials.filter((trial) => tally(trial, false).length > 0).length).toBeLessThanOrEqual(10);
  expect(trials.slice(0, 20).filter((trial) => tally(trial, true)[0] === 'fact 0').length).toBeGreaterThanOrEqual(17);
});

test('where taking a thing away changes only the luck, a cause is shown in at most 1 trial of 10', async () => {
  const scene = await room();
  const runner = scripted(({ without = '', gain = 0 }, seed) => luck(seed, without) < 0.5 + gain);
  async function shown(trial, gains) {
    const trials = new Trials(new Study(scene, { runner, seed: 2000 * trial }), 'red', 500);
    const results = [];
    for (const [index, gain] of gains.entries()) {
      const prepare = () => ({ job: { scene, overrides: { without: `${index}`, gain } }, with: null });
      results.push(await trials.test({ subject: 'rule', name: '', prepare }, 20));
    }
    runner.jobs.length = 0;
    return results.some(({ clear, difference }) => clear && difference > 0);
  }
  let [falseClaims, found] = [0, 0];
  for (let trial = 0; trial < 50; trial++) {
    if (await shown(trial, Array(20).fill(0))) falseClaims++;
    if (await shown(trial, [0.12])) found++;
  }
  expect(falseClaims).toBeLessThanOrEqual(5);
  expect(found).toBeGreaterThanOrEqual(35);
});

test('a value that looks like a slip is not given up after a few unlucky pairs', async () => {
  const scene = await room();
  // Taking it away changes nothing on the first 100 seeds, and wins every run after them.
  const runner = scripted(({ without }, seed) => (without && seed > 100) || luck(seed) < 0.5);
  const tested = (isOdd) => {
    const prepare = () => ({ job: { scene, overrides: { without: true } }, with: null, isOdd });
    return new Trials(new Study(scene, { runner }), 'red', 200).test({ subject: 'setting', name: '', prepare }, 20);
  };
  expect(await tested(false)).toMatchObject({ pairs: 40, clear: false });
  expect(await tested(true)).toMatchObject({ pairs: 200, clear: true });

  const ammo = [6, 40].map((magazines, i) => ({ id: `box${i}`, at: [2, 0, 2 + i], magazines }));
  const boxes = settingSuspects(await room('red', { ammo }), []).map((suspect) => suspect.prepare());
  expect(boxes.filter((box) => box?.isOdd && box.name.startsWith('ammo')).map(({ name }) => name)).toEqual([
    'ammo.1.magazines=40 (box1), which is otherwise 4',
  ]);
});

test('a turning point holds the tick at which the odds really drop', async () => {
  const scene = await room();
  let held = 0;
  for (let seed = 1; seed <= 40; seed++) {
    const turn = 50 * seed + 7;
    const run = (job) => scripted((_, future) => luck(future) < (job.fork?.tick < turn ? 0.6 : 0.05)).run(job);
    const study = new Study(scene, { runner: { size: 1, run } });
    const { before, after, clear } = await findTurningPoint(study, 'red', { seed, ticks: 2400 }, 0.6);
    if (clear && before.tick < turn && after.tick >= turn) held++;
  }
  expect(held).toBeGreaterThanOrEqual(36);
});

test('a turning point is found when noise points the search at the wrong stretch', async () => {
  // The odds drop at tick 1,000. But the first 24 futures of each moment have them drop at 600.
  const played = new Map();
  const run = (job) =>
    scripted((_, future) => {
      const tick = job.fork?.tick;
      played.set(tick, (played.get(tick) ?? 0) + 1);
      return tick < (played.get(tick) <= 24 ? 600 : 1000) && luck(future) < 0.6;
    }).run(job);
  const study = new Study(await room(), { runner: { size: 1, run } });
  const turn = await findTurningPoint(study, 'red', { seed: 1, ticks: 2400 }, 0.6);
  expect([turn.clear, turn.before.tick, turn.after.tick]).toEqual([true, 800, 1200]);
});
