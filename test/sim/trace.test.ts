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
} from 'heistlab';
import { expect, it } from 'vitest';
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
