import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { findRoom, regionAround } from '../../src/core/rooms.ts';
import * as heistlab from '../../src/index.ts';
import { Vocabulary } from '../../src/lab/ask/vocabulary.ts';
import { offices } from './offices.ts';

const { batch, find, kit, profile } = heistlab;
const RUNS = 8;
let scene;
let traces;

function traceOf(scene, level, seed) {
  const world = heistlab.createWorld(scene, level, { seed });
  const lines = [];
  const recorder = heistlab.recordTrace(world, { every: 1 }, (line) => lines.push(line));
  while (!heistlab.isOver(world)) {
    heistlab.step(world);
    recorder.afterStep();
  }
  recorder.finish();
  return { seed, result: heistlab.readResult(world), ...heistlab.readTrace(new TextEncoder().encode(lines.join(''))) };
}

beforeAll(async () => {
  scene = await offices();
  const level = heistlab.bakeLevel(scene.level);
  traces = Array.from({ length: RUNS }, (_, i) => traceOf(scene, level, i + 1));
});

const places = ({ moments }) => moments.map(({ seed, tick, agent }) => [seed, tick, agent]);
const asked = async (where) => places(await find(scene, { where, runs: RUNS }));
const eventsWhere = (passes) =>
  traces.flatMap((trace) =>
    trace.events.filter((event) => passes(event, trace)).map(({ tick, agent = null }) => [trace.seed, tick, agent]),
  );
/** From the frames alone: each agent's changes from one tick to the next that pass. */
const changesWhere = (passes) =>
  traces.flatMap(({ seed, frames }) =>
    frames
      .slice(1)
      .flatMap(({ tick, agents }, i) =>
        agents.filter((now, a) => passes(frames[i].agents[a], now)).map(({ id }) => [seed, tick, id]),
      ),
  );
const roomOf = ({ pos }) => findRoom(scene.rooms, pos)?.name;

describe('find agrees with the traces of the same seeds', () => {
  test('a fall is health running out, and names who took the last of it', async () => {
    const falls = changesWhere((was, is) => was.health > 0 && is.health === 0);
    expect(falls.length).toBeGreaterThan(RUNS);
    expect(await asked('event == "fall" && health == 0')).toEqual(falls);
    for (const { events } of traces) {
      for (const { agent, by, tick } of events.filter(({ type }) => type === 'fall')) {
        const blows = events.filter(
          (e) => e.tick === tick && e.damage > 0 && (e.type === 'shot' ? e.struck : e.target) === agent,
        );
        expect(by).toBe(blows.at(-1).agent);
      }
    }
  });

  test('an agent enters a room in the tick in which its frames do', async () => {
    const entries = changesWhere((was, is) => roomOf(was) !== 'Hall' && roomOf(is) === 'Hall');
    expect(entries.length).toBeGreaterThan(RUNS);
    expect(await asked('event == "enter" && room == "Hall"')).toEqual(entries);
  });

  test('a failure is reported with the schedule that failed', async () => {
    const failures = eventsWhere((e) => e.type === 'schedule' && e.from === 'takeCover' && e.failure);
    expect(failures.length).toBeGreaterThan(0);
    expect(await asked('event == "fail" && schedule == "takeCover"')).toEqual(failures);
  });

  test('state, schedule and room are those from before the event', async () => {
    const before = ({ tick, agent }, { frames }) => frames[tick - 1].agents.find(({ id }) => id === agent);
    const after = ({ tick, agent }, { frames }) => frames[tick].agents.find(({ id }) => id === agent);
    const fights = eventsWhere(
      (e, t) => e.type === 'state' && e.from.includes('fight') && roomOf(before(e, t)) === 'Hall',
    );
    expect(fights.length).toBeGreaterThan(0);
    expect(await asked('event == "state" && state == "fight" && room == "Hall"')).toEqual(fights);
    const kneeling = eventsWhere((e, t) => e.type === 'shot' && after(e, t).schedule === 'kneelAndShoot');
    expect(kneeling.length).toBeGreaterThan(0);
    expect(await asked('event == "shot" && schedule == "kneelAndShoot"')).toEqual(expect.arrayContaining(kneeling));
  });

  test.each([
    ['event == "shot" and damage > 0 and tick % 2 == 0', (e) => e.type === 'shot' && e.damage > 0 && e.tick % 2 === 0],
    ['damage / 2 >= 5', (e) => e.damage / 2 >= 5],
    ["event === 'shot' && struck == null", (e) => e.type === 'shot' && e.struck === null],
    ['event == “heal” or event == “revive”', (e) => e.type === 'heal' || e.type === 'revive'],
    ['type in ["fall", "end"] && seconds > 10', (e) => ['fall', 'end'].includes(e.type) && e.tick > 200],
    ['event == "state" && to in ["KNOCK", "retreat"]', (e) => e.type === 'state' && /KNOCK|retreat/.test(e.to)],
    ['event == "state" && to[1] == "fight" && size(to) == 2', (e) => e.type === 'state' && e.to[1] === 'fight'],
    ['"underFire" in conditions', (e) => e.conditions?.includes('underFire')],
    ['casualties.exists(c, c.need == "down")', (e) => e.casualties?.some(({ need }) => need === 'down')],
    ['event == "fall" && won', (e, t) => e.type === 'fall' && e.agent.startsWith(t.result.winner)],
    ['event == "fall" && byRole == "medic"', (e) => e.type === 'fall' && e.by.includes('medic')],
  ])('%s', async (where, passes) => {
    const expected = eventsWhere(passes);
    expect(expected.length).toBeGreaterThan(0);
    expect(await asked(where)).toEqual(expected);
  });

  test('counts cover every match, past the limit on moments', async () => {
    const result = await find(scene, { where: 'event == "fall"', by: ['team'], runs: RUNS, limit: 3 });
    const red = eventsWhere((e) => e.type === 'fall' && e.agent.startsWith('red'));
    expect(result.moments).toHaveLength(3);
    expect(result.matches).toBe(eventsWhere((e) => e.type === 'fall').length);
    expect(result.counts).toContainEqual({
      values: ['red'],
      matches: red.length,
      runs: new Set(red.map(([seed]) => seed)).size,
    });
  });

  test('metrics are those of each run, and watching changes no run', async () => {
    const rows = [];
    const metrics = {
      falls: 'event == "fall"',
      early: '(first(event == "fall" || event == "end")) < 12 && any((event == "shot"))',
      dealt: 'sum((damage), (event == "shot") && team == "red") / seconds',
      wonIn: 'winner == "red" ? seconds : null',
      up: 'size(agents.filter(a, a.state != "KNOCK" && a.state != "DEAD"))',
    };
    await batch(scene, { runs: RUNS, metrics, onRow: ({ outcome }) => void rows.push(outcome) });
    for (const [i, { events, result }] of traces.entries()) {
      const falls = events.filter(({ type }) => type === 'fall');
      const shots = events.filter(({ type, agent }) => type === 'shot' && agent.startsWith('red'));
      expect(rows[i].hash).toBe(result.hash);
      expect(rows[i].seen.metrics).toEqual({
        falls: falls.length,
        early: falls[0].tick < 240,
        dealt: shots.reduce((sum, { damage }) => sum + damage, 0) / result.seconds,
        wonIn: result.winner === 'red' ? result.seconds : null,
        up: result.agents.filter(({ state }) => !/KNOCK|DEAD/.test(state)).length,
      });
    }
  });

  test('the profile has the time that the frames show', async () => {
    const { roles } = await profile(scene, { runs: RUNS, team: 'red', role: 'medic' });
    const views = traces.flatMap(({ frames }) =>
      frames.slice(1).map(({ agents }) => agents.find(({ id }) => id === 'red.medic.1')),
    );
    const seconds = (passes) => views.filter(passes).length / 20 / RUNS;
    const [{ states, schedules, rules, neverFired }] = roles;
    expect(roles).toHaveLength(1);
    expect(Object.keys(states).sort()).toEqual([...new Set(views.flatMap(({ state }) => state))].sort());
    for (const name in states) expect(states[name].seconds).toBeCloseTo(seconds(({ state }) => state.includes(name)));
    for (const name in schedules)
      expect(schedules[name].seconds).toBeCloseTo(seconds(({ schedule }) => schedule === name));
    for (const { id, fires } of rules) {
      expect(fires * RUNS).toBe(eventsWhere((e) => e.agent === 'red.medic.1' && e.rule === id).length);
    }
    expect(neverFired).toContain('GUARD.1');
    expect(rules.filter(({ own }) => own).map(({ text }) => text)).toContainEqual(
      expect.stringContaining('→ reviveAlly'),
    );
  });

  test('why gives the event behind the state and schedule of a frame', async () => {
    const [{ events, frames }] = traces;
    const start = events.findLast((e) => e.type === 'schedule' && e.to && e.agent === 'red.medic.1');
    const options = { seed: 1, tick: start.tick, agent: 'RED.medic.1', schedule: 'standGuard' };
    const level = heistlab.bakeLevel(scene.level);
    const answer = await heistlab.why(scene, level, options);
    expect(answer.agent).toEqual(frames[start.tick].agents.find(({ id }) => id === 'red.medic.1'));
    expect(answer.recent).toContainEqual(start);
    expect(answer.whyNot.obstacle).toBe('otherState');
    await expect(heistlab.why(scene, level, { ...options, tick: 1e6 })).rejects.toThrow(
      `ends at tick ${frames.at(-1).tick},`,
    );
  });
});

test.each([
  ['helth == 0', /column 1: unknown field "helth". Did you mean "health"/],
  ['event == "fall" && role == "medik"', /column 28: unknown role "medik". Did you mean "medic"/],
  ['event in ["fall", "fal"]', /column 19: unknown event/],
  ['room == "hall"', /Did you mean "Hall"/],
  ['event == fall', /Text goes in quotes/],
  ['event == "fall" && damage > 3', /a fall event has no "damage"/],
  ['event == "fall" && event == "shot"', /no event is of two types/],
  ['health == "low"', /health is a number/],
  ['role = "medic"', /column 6: write ==/],
  ['not alarm', /write !/],
  ['role', /true or false/],
  ['hurt.exists(h, h.targt == "x")', /column 18.*"target"/],
  ['(alarm', /column 7/],
  ['', /empty/],
  ['because.matches("(a+)+$")', /unknown function "matches"/],
  ['[1].map(x, x).size() > 0', /unknown function "map"/],
  ['[1].exists(a, [1].exists(b, a == b))', /cannot be used inside/],
  ['constructor == 1', /unknown field/],
  [`tick in [${'1,'.repeat(400)}1]`, /maxAstNodes|300/],
  [`tick > ${' '.repeat(2000)}1`, /the most is 2000/],
])('a wrong expression is refused before any run: %#', async (where, message) => {
  const runner = { size: 1, run: () => expect.unreachable(), close() {} };
  await expect(find(scene, { where, runner })).rejects.toThrow(message);
});

test('events of a plugin work unaided, and a slip in one of their fields is refused', async () => {
  const bell = {
    name: 'bell',
    events: { ring: { text: 'rings {times} times' } },
    systems: {
      ring: {
        phase: 'judge',
        run: (world) =>
          heistlab.tickOf(world) % 10 === 0 &&
          kit.emit(world, 'ring', { agent: 1, times: heistlab.tickOf(world) / 10, pitch: 440 }),
      },
    },
  };
  const options = { plugins: [bell], runs: 2 };
  const ringing = await offices({}, [bell]);
  const found = await find(ringing, {
    ...options,
    where: 'event == "ring" && pitch == 440 && times == 3 && team == "red"',
  });
  expect(places(found)).toEqual([1, 2].map((seed) => [seed, 30, 'red.rifleman.1']));
  await expect(find(ringing, { ...options, where: 'event == "ring" && pich > 1' })).rejects.toThrow(
    /Did you mean "pitch"/,
  );
});

test('expressions know every field of the events of a heist', async () => {
  const bank = await heistlab.loadScene(await heistlab.shippedSceneText('bank'));
  const world = heistlab.createWorld(bank, heistlab.bakeLevel(bank.level));
  const vocabulary = new Vocabulary([bank], []);
  const unknown = new Set();
  heistlab.onEvent(world, ({ type, ...fields }) => {
    const known = vocabulary.fieldsOf([type]);
    for (const field in fields)
      if (!known.has(field) && !vocabulary.addedEvents.has(type)) unknown.add(`${type}.${field}`);
  });
  heistlab.runToEnd(world);
  expect([...unknown]).toEqual([]);
});

test('the box round a point has one room throughout', () => {
  const point = fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: 0, max: 12 }).map((half) => half / 2)));
  const room = fc
    .tuple(point, point)
    .map(([min, size]) => ({ name: '', min, max: min.map((low, axis) => low + size[axis]) }));
  fc.assert(
    fc.property(fc.array(room, { maxLength: 4 }), point, fc.array(point, { minLength: 40 }), (rooms, start, others) => {
      const region = new Float64Array(6);
      regionAround(rooms, start, region);
      for (const other of others.filter((p) => p.every((at, axis) => at > region[axis] && at < region[axis + 3]))) {
        expect(findRoom(rooms, other)).toBe(findRoom(rooms, start));
      }
    }),
    { numRuns: 500 },
  );
});
