import { expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { EVENT_TYPES } from '../../src/core/events.ts';
import { History } from '../../src/sandbox/session/history.ts';
import { sentenceOf } from '../../src/sandbox/wording.ts';
import { readTrace, recordTrace } from '../../src/sim/trace.ts';
import { person, stage, team } from '../support/stage.ts';

const { world } = await stage({ teams: { us: team('defend', person('me', 5, 8)) } });
const opening = [];
recordTrace(world, {}, (line) => opening.push(line)).finish();

const [agent, target, at, because] = ['me', 'me', [1, 0, 2], 'So.'];
const change = { agent, because, rule: null, conditions: [] };
const EVENTS = [
  { type: 'state', ...change, from: [], to: ['IDLE'] },
  { type: 'schedule', ...change, from: 'stand', to: 'shoot', failure: null },
  { type: 'shot', agent, target, struck: target, from: at, to: at, damage: 1, shielded: false },
  { type: 'melee', agent, target, move: 'jab', damage: 1 },
  { type: 'blast', agent, at, radius: 1, hurt: [{ target, damage: 1 }] },
  { type: 'fall', agent, by: target, room: 'Hall', at },
  { type: 'enter', agent, room: 'Hall', from: 'Yard' },
  { type: 'fail', agent, schedule: 'stand', reason: 'noPath' },
  { type: 'hit', agent, target, amount: 1, kind: 'shot' },
  ...['heal', 'revive'].map((type) => ({ type, agent, target })),
  { type: 'triage', agent, patient: target, casualties: [] },
  ...['door', 'vault'].map((type) => ({ type, agent, id: 'front', open: true })),
  { type: 'bag', agent, action: 'taken' },
  { type: 'noise', agent, at, radius: 1 },
  ...['alarm', 'escape'].map((type) => ({ type, agent })),
  { type: 'wave', team: 'us', wave: 0 },
  { type: 'callout', agent, text: 'Go!' },
  { type: 'order', agent, order: 'hold' },
  ...['tactic', 'plan'].map((type) => ({ type, team: 'us', squad: 1, from: [], to: ['hunt'], because })),
  { type: 'decision', agent, doing: 'rush', because },
  ...['stuck', 'dithering', 'cycle'].map((type) => ({ type, agent, because })),
  { type: 'end', winner: 'us', winners: ['us'], reason: 'looted' },
  ...[
    { type: 'set', path: 'lockTime', value: 1 },
    { type: 'control', agent, control: 'ai' },
    { type: 'setRelation', teams: ['us', 'them'], relation: 'allied' },
    { type: 'order', team: 'us', order: 'goTo', at },
    { type: 'order', agent, order: 'guard', target },
    { type: 'remove', agent },
  ].map((command) => ({ type: 'command', command: { ...command, tick: 0 }, refused: 'no' })),
];

function wordsOf(event) {
  const { header, events } = readTrace(Buffer.from(opening.join('') + JSON.stringify({ ...event, tick: 1 })), 't');
  for (const each of events) new History().add(each);
  return events.map((each) => sentenceOf(header.scene, each)).join();
}

const JUNK = [undefined, null, 7, 'constructor', [], { toString: 1 }];
const damaged = (record) =>
  Object.entries(record).flatMap(([key, value]) =>
    [...JUNK, ...(key === 'command' ? damaged(value) : [])].map((junk) => ({ ...record, [key]: junk })),
  );

test('there is a sample of every type of event', () => {
  expect(new Set(EVENTS.map(({ type }) => type))).toEqual(new Set(EVENT_TYPES));
});

test.each(EVENTS)('with any field damaged, a $type is refused or still makes a sentence (%#)', (event) => {
  expect(wordsOf(event)).not.toBe('');
  for (const each of damaged(event)) {
    let words = '';
    try {
      words = wordsOf(each);
    } catch (error) {
      expect(error, JSON.stringify(each)).toBeInstanceOf(InputError);
    }
    expect(words, JSON.stringify(each)).not.toMatch(/undefined|NaN|\[object|native code/);
  }
});

test('the error names the field that a command lacks', () => {
  expect(() => wordsOf({ type: 'command', command: { type: 'setRelation', tick: 0, relation: 'allied' } })).toThrow(
    't:3: this line of the trace is damaged: command.teams is missing or of the wrong kind.',
  );
});
