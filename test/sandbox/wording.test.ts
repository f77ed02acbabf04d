import { expect, test } from 'vitest';
import { recordCause } from '../../src/behaviour/journal.ts';
import { STATES } from '../../src/behaviour/states.ts';
import { createCatalogue } from '../../src/plugins/catalogue.ts';
import { glossariesOf } from '../../src/plugins/glossary.ts';
import { absenceOf } from '../../src/sandbox/session/meanings.ts';
import { distinctName, shortName } from '../../src/sandbox/session/names.ts';
import { plainCause } from '../../src/sandbox/session/reasons.ts';
import { sentenceOf } from '../../src/sandbox/wording.ts';
import { loadScene } from '../../src/scene/index.ts';
import { shippedSceneText } from '../../src/scene/shipped.ts';
import { sessionOf, shopSource } from './fixtures.ts';

const SHIPPED = glossariesOf(createCatalogue());

function plain(rule, more = {}, type = 'schedule') {
  const cause = { kind: 'rule', rule: rule && { id: 'fight.3', ...rule }, ended: null, detail: null, ...more };
  return plainCause({ type, from: 'healAlly', ...recordCause(cause, 'shoot') }, SHIPPED);
}

test.each([
  [plain({ when: ['seeEnemy'], unless: ['inCover'], urgent: true }), 'Its target is in view; it is not in cover.'],
  [plain({ when: ['allyDown'], unless: ['underFire', 'atWork', 'scripted'] }), 'Its patient is knocked down.'],
  [plain({ when: ['seeEnemy', 'enemyClose'] }), 'Its target is in view and within 7 m.'],
  [plain({}, { ended: 'done' }), 'No earlier rule applies.'],
  [plain({ when: ['alarm'] }, { ended: 'interrupted', detail: 'alarm' }), 'The alarm is ringing.'],
  [
    plain({}, { ended: 'interrupted', detail: '!seeEnemy' }),
    'No earlier rule applies. It broke off healAlly: no target is in view.',
  ],
  [plain({ when: ['constructor'], unless: ['alarm'] }), 'Constructor holds; no alarm is ringing.'],
  [plain({ when: ['lostMember'] }, {}, 'tactic'), 'A member has fallen since the tactic began.'],
  [plain(null, { kind: 'start' }), 'The machine started.'],
])('a cause in plain words: %s', (said, expected) => expect(said).toBe(expected));

test("no cause in a whole heist shows a condition's name", async () => {
  const session = await sessionOf(await shippedSceneText('bank'));
  const { run } = session;
  run.seek(Number.POSITIVE_INFINITY);
  const causes = [...new Set(run.history.events.map((event) => session.causeOf(event)))];
  const names = Object.keys({ ...SHIPPED.agents, ...SHIPPED.squads }).filter((name) => /[A-Z]/.test(name));
  expect(causes.length).toBeGreaterThan(10);
  expect(causes.filter((text) => names.some((name) => new RegExp(`\\b${name}\\b(?!\\))`).test(text)))).toEqual([]);
});

test('every absence that a shipped rule turns on has words of its own', () => {
  const absent = Object.values(STATES).flatMap(({ rules = [] }) => rules.flatMap(({ unless = [] }) => unless));
  expect([...new Set(absent)].filter((name) => absenceOf(name, SHIPPED.agents).startsWith('it is not so'))).toEqual([]);
});

test('agents are named as briefly as tells them apart', async () => {
  const source = shopSource();
  source.teams.crew.agents.push({ role: 'sniper', at: [5, 0, 5] }, { role: 'scout', id: 'Zoë', at: [6, 0, 5] });
  source.teams.security.agents.push({ role: 'medic', at: [22, 0, 8] });
  const scene = await loadScene(source);
  expect(scene.agents.map(({ id }) => [shortName(scene, id), distinctName(scene, id)].join('|'))).toEqual([
    'rifleman|rifleman',
    'medic|crew medic',
    'sniper 1|sniper 1',
    'sniper 2|sniper 2',
    'Zoë|Zoë',
    'sentry|sentry',
    'medic|security medic',
  ]);
  const revive = { type: 'revive', agent: 'crew.medic.1', target: 'crew.sniper.2' };
  expect(sentenceOf(scene, revive)).toBe('crew medic revives sniper 2');
});
