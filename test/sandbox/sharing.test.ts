import { expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { mix } from '../../src/core/random.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { readLink, writeLink } from '../../src/sandbox/session/link.ts';
import { Recording } from '../../src/sandbox/session/recording.ts';
import { Session } from '../../src/sandbox/session/session.ts';
import { resimulate, writeTrace } from '../../src/sandbox/session/traces.ts';
import { readTrace } from '../../src/sim/trace.ts';
import { roomSource } from '../lab/fixtures.ts';
import { sessionOf } from './fixtures.ts';

const LINK = {
  version: '0.1.0',
  scene: 'bank',
  hash: '0123abcd',
  seed: 4294967295,
  overrides: { 'teams.équipe & co.brain': 'flat', 'teams.crew.tactics.lure': false },
  commands: [{ type: 'order', order: 'goTo', team: 'crew', at: [1.5, 0, -2], tick: 40 }],
  tick: 812,
  agent: 'Zoë #1 & =',
};

test('a link reads back as it was written', () => {
  expect(readLink(writeLink(LINK))).toEqual(LINK);
  const own = { ...LINK, scene: { file: 'a.json', source: roomSource(), overrides: {} } };
  expect(readLink(writeLink(own))).toEqual(own);
  expect(readLink('scene=bank')).toEqual({ scene: 'bank', seed: 1, overrides: {}, commands: [] });
});

test('a link cut short anywhere is refused', () => {
  const text = writeLink(LINK);
  for (let length = 0; length < text.length; length++) {
    expect(() => readLink(text.slice(0, length)), `cut at ${length}`).toThrow(InputError);
  }
  expect(readLink(text)).toEqual(LINK);
});

test.each(['seed=1', 'scene=bank&seed=-1', 'scene=bank&tick=1e9', 'scene=bank&tick=999999', 'scene=bank&data=AAAA'])(
  'the link %s is refused',
  (text) => expect(() => readLink(text)).toThrow(/^This link is damaged: /),
);

test('too many commands make no link', () => {
  const commands = Array.from({ length: 3000 }, (_, tick) => ({ type: 'reseed', seed: mix(tick, 1) >>> 0, tick }));
  expect(writeLink({ ...LINK, commands })).toBeNull();
});

async function traced() {
  const session = await sessionOf(roomSource());
  session.seek(3);
  session.send({ type: 'set', path: 'teams.red.traits.endurance', value: 1 });
  const bytes = Buffer.concat(await writeTrace(session.live));
  session.seek(1e6);
  return { session, trace: readTrace(bytes) };
}
const means = { plugins: [], bake: async (geometry) => bakeLevel(geometry) };

test('a saved trace holds the whole run, and simulates again with its commands', async () => {
  const { session, trace } = await traced();
  expect(trace.frames.at(-1).tick).toBe(session.tick.value);
  const run = await resimulate(trace, means);
  expect(run.commands).toEqual(session.commands.value);
  expect(run.history.events).toEqual(session.run.history.events);
});

test('a trace is not simulated if it is of another version, or would end otherwise', async () => {
  const { trace } = await traced();
  expect(await resimulate({ ...trace, header: { ...trace.header, version: '0.0.1' } }, means)).toMatch(
    'Heistlab 0.0.1',
  );
  expect(await resimulate({ ...trace, commands: [] }, means)).toMatch('ends differently');
});

test('a recording moves smoothly between its frames, and cannot be changed', async () => {
  const { trace } = await traced();
  const session = new Session(new Recording(trace, null));
  session.seek(5);
  expect(session.frame.value.tick).toBe(4);
  expect(session.picture()).toMatchObject({ previous: { tick: 4 }, current: { tick: 6 }, alpha: 0.5 });
  expect(() => session.send({ type: 'reseed', seed: 1 })).toThrow('A recording cannot be changed.');
  session.seek(1e6);
  expect([session.atEnd.value, session.ending()]).toEqual([true, trace.events.at(-1)]);
});
