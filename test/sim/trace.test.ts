import { gzipSync } from 'node:zlib';
import {
  bakeLevel,
  command,
  createWorld,
  InputError,
  isOver,
  loadScene,
  onEvent,
  readFrame,
  readTrace,
  recordTrace,
  replayScene,
  step,
  streamTrace,
} from 'heistlab';
import { expect, it } from 'vitest';
import { fitTrace } from '../../src/sim/trace.ts';
import { isTrace } from '../../src/sim/trace-signature.ts';
import { DUEL } from '../cli/scenes.ts';

const scene = await loadScene({ ...DUEL, name: 'Café 二' });
const world = createWorld(scene, bakeLevel(scene.level), { seed: 4 });
const [lines, events, frames] = [[], [], [readFrame(world)]];
const recorder = recordTrace(world, { every: 1 }, (line) => lines.push(line));
onEvent(world, (event) => events.push(event));
const hurt = command(world, { type: 'damage', agent: 'red.rifleman.1', amount: 5, tick: 3 });
while (!isOver(world)) {
  step(world);
  recorder.afterStep();
  frames.push(readFrame(world));
}
recorder.finish();

const bytesOf = (all) => Buffer.from(all.join(''));
const edited = (index, edit) => bytesOf(lines.with(index, `${JSON.stringify(edit(JSON.parse(lines[index])))}\n`));

it.each([
  ['plain', bytesOf(lines)],
  ['with a byte-order mark and CRLF', Buffer.from(`\uFEFF${lines.join('').replaceAll('\n', '\r\n')}`)],
  ['gzipped', gzipSync(bytesOf(lines))],
  ['gzipped in pieces', Buffer.concat(lines.map((line) => gzipSync(line)))],
  ['with a line of an unknown type', bytesOf([...lines, '{"type":"weather","tick":0}'])],
])('reads back all that was recorded: %s', (_, bytes) => {
  const trace = readTrace(bytes);
  expect(isTrace(bytes)).toBe(true);
  expect(trace.header).toMatchObject({ seed: 4, scene: { name: 'Café 二', agents: scene.agents } });
  expect([trace.frames, trace.events, trace.commands]).toEqual(JSON.parse(JSON.stringify([frames, events, [hurt]])));
});

it.each([0, -2, 1.5, Number.NaN])('refuses a frame every %d ticks', (every) => {
  expect(() => recordTrace(world, { every }, () => {})).toThrow(InputError);
});

it('opens from its frames when this version no longer accepts its scene', () => {
  const trace = readTrace(
    edited(0, (header) => ({ ...header, scene: { ...header.scene, source: { ...DUEL, gravity: 9 } } })),
  );
  expect(trace.frames).toHaveLength(frames.length);
  expect(() => replayScene(trace)).toThrow(/unknown key "gravity"/);
});

it('shows an activity of another version as idle', () => {
  const trace = readTrace(edited(1, (frame) => ({ ...frame, agents: [{ ...frame.agents[0], activity: 'swim' }] })));
  expect(trace.frames[0].agents[0].activity).toBe('idle');
});

it.each([
  [/^t:1: .*scene.teams is missing/, edited(0, (header) => ({ ...header, scene: { ...header.scene, teams: [] } }))],
  [/^t:2: .*doors.0.locked is missing/, edited(1, (frame) => ({ ...frame, doors: [{ id: 'door', open: true }] }))],
  [
    /^t:2: .*command.at is/,
    edited(1, () => ({ type: 'command', tick: 0, command: { type: 'order', tick: 0, at: 3 } })),
  ],
  [/^t:1: trace format 2 needs a newer Heistlab/, edited(0, () => ({ type: 'header', format: 2 }))],
  [/^t:1: this is not a trace/, bytesOf(lines.slice(1))],
  [/^t:1: .*scene is missing/, edited(0, (header) => ({ ...header, scene: null }))],
  [/^t:2: .*agents\.0\.pos is missing/, edited(1, (frame) => ({ ...frame, agents: [{ ...frame.agents[0], pos: 1 }] }))],
  [/^t:3: .*type is missing/, edited(2, () => null)],
  [/^t:3: the trace goes back from tick 99 to 1/, edited(1, (frame) => ({ ...frame, tick: 99 }))],
  [/^t:5: .*not JSON/, bytesOf(lines.slice(0, 5)).subarray(0, -9)],
  [/^t: the trace has no frames/, bytesOf(lines.slice(0, 1))],
  [/^t:.*cut short/, gzipSync(bytesOf(lines)).subarray(0, 900)],
  [/^t: the gzip file is damaged/, gzipSync(bytesOf(lines)).fill(255, 10, 20)],
])('refuses with %s', (message, bytes) => {
  expect(() => readTrace(bytes, 't')).toThrow(message);
  expect(() => readTrace(bytes, 't')).toThrow(InputError);
});

async function* inPieces(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

it.each([
  ['plain', bytesOf(lines.slice(0, 8))],
  ['gzipped in pieces', Buffer.concat(lines.slice(0, 8).map((line) => gzipSync(line)))],
])('streams the same entries wherever the bytes are cut: %s', async (_, bytes) => {
  const whole = readTrace(bytes);
  for (const size of [1, 7, 4096]) {
    const entries = [];
    for await (const entry of streamTrace(inPieces(bytes, size))) entries.push(entry);
    expect(entries[0].header).toEqual(whole.header);
    expect(entries.flatMap(({ frame }) => frame ?? [])).toEqual(whole.frames);
    expect(entries.flatMap(({ event }) => event ?? [])).toEqual(whole.events);
  }
});

it('fits a long trace by thinning its frames evenly, and keeps its ends and every event', async () => {
  const bytes = bytesOf(lines);
  const whole = readTrace(bytes);
  expect(await fitTrace(inPieces(bytes, 999), 't')).toEqual(whole);
  const frameText = lines.filter((line) => line.startsWith('{"type":"frame"')).join('').length;
  for (const [share, stride] of [
    [0.98, 2],
    [0.7, 2],
    [0.4, 4],
    [0.2, 8],
  ]) {
    const fitted = await fitTrace(inPieces(bytes, 999), 't', bytes.length - lines.length - (1 - share) * frameText);
    expect(fitted.events).toEqual(whole.events);
    expect(fitted.frames).toEqual(whole.frames.filter((_, i, all) => i % stride === 0 || i === all.length - 1));
  }
  await expect(fitTrace(inPieces(bytes, 999), 't', 100)).rejects.toThrow(InputError);
});
