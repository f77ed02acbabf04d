import { describe, expect, test } from 'vitest';
import { auditFalls } from '../../soak/falls/audit.ts';
import { findKnockDowns, medicsFor } from '../../src/sandbox/session/knock-downs.ts';
import { glossariesFor } from '../../src/sandbox/session/meanings.ts';
import { standingOrders } from '../../src/sandbox/session/orders.ts';
import { reasonsNow, reasonsThrough } from '../../src/sandbox/session/revive-reasons.ts';
import { describeReason, describeSpell } from '../../src/sandbox/session/revive-words.ts';
import { describeChanges } from '../../src/sandbox/wording.ts';
import { loadScene, withOverrides } from '../../src/scene/index.ts';
import { shippedSceneText } from '../../src/scene/shipped.ts';
import { bake, person, puppet, team, WEST, YARD } from '../support/stage.ts';
import { knockDown, LEADER, MEDIC, SENTRY, sessionOf, shopSource } from './fixtures.ts';

describe('against the frames of bank', async () => {
  const scene = await loadScene(await shippedSceneText('bank'));
  const audit = (seeds, distort) =>
    Array.from({ length: seeds }, (_, i) => auditFalls(scene, bake(scene), i + 1, distort));

  test('every reason for every fall holds', () => {
    const audits = audit(12);
    expect(audits.flatMap(({ faults }) => faults)).toEqual([]);
    expect(audits.flatMap(({ counts }) => Object.keys(counts))).toEqual(
      expect.arrayContaining(['exposed', 'reviving', 'onItsWay', 'underFire'].map((name) => `reason ${name}`)),
    );
  });

  test.each([
    ['exposed', { kind: 'tooFar', reach: 50 }],
    ['exposed', { kind: 'undecided' }],
    ['treating', { kind: 'reviving' }],
    ['reviving', { kind: 'noMedkit' }],
    ['reviving', { kind: 'condition', name: 'underFire', holds: true }],
  ])('the check catches %s told as %j', (kind, lie) => {
    const distort = (reason) => (reason.kind === kind ? lie : reason);
    const seeds = Array.from({ length: 30 }, (_, i) => i + 1);
    expect(seeds.some((seed) => auditFalls(scene, bake(scene), seed, distort).faults.length > 0)).toBe(true);
  });
});

describe('an answer is about the agent asked about', () => {
  const medic = person('doc', 3, 8, { role: 'medic', medkits: 3 });
  async function answers(teams, fallen, tick, level = YARD) {
    const session = await sessionOf(
      { level, endless: true, teams },
      fallen.map((id) => knockDown(id, 30)),
    );
    session.seek(tick);
    const { scene, world, history } = session.live;
    return findKnockDowns(session.run).map((fall) =>
      reasonsNow(world, history, fall, 'doc')
        .map((reason) => describeReason(scene, reason, 'doc', fall.agent, glossariesFor(scene, []).agents))
        .join(' '),
    );
  }

  test('while the medic revives another', async () => {
    const us = team('defend', medic, person('near', 4, 8), person('far', 12, 8));
    expect(await answers({ us }, ['near', 'far'], 60)).toEqual(['Doc is reviving near.', 'Doc is treating near.']);
  });

  test('when it lies in a line of fire, though the medic has chosen another', async () => {
    const unarmed = { ...medic, at: [6.5, 0, 15], weapon: { ...medic.weapon, range: 1 }, speed: 0.3 };
    const us = team('defend', unarmed, puppet('open', 5, 8), puppet('hidden', 9, 14));
    const them = team('defend', puppet('foe', 28, 8, { facing: WEST }));
    const level = { ...YARD, walls: [{ from: [11, 12], to: [11, 16] }] };
    expect(await answers({ us, them }, ['open', 'hidden'], 50, level)).toEqual([
      'Open lies in the line of fire of foe, as far as doc knows. Doc is on its way to hidden.',
      'Doc is on its way to hidden.',
    ]);
    const across = team('defend', { ...unarmed, at: medic.at }, puppet('hidden', 9, 14));
    expect(await answers({ us: across, them }, ['hidden'], 50, level)).toEqual([
      'The way to hidden crosses the line of fire of foe, as far as doc knows.',
    ]);
  });
});

test('a line of fire counts as one reason, whoever holds it', async () => {
  const us = team(
    'defend',
    person('doc', 3, 8, { role: 'medic', medkits: 3, weapon: { range: 1 }, speed: 0.5 }),
    puppet('open', 5, 8),
  );
  const them = team('defend', puppet('foe', 28, 8, { facing: WEST }), puppet('mate', 28, 12, { facing: WEST }));
  const commands = [knockDown('open', 60), { type: 'remove', agent: 'foe', tick: 120 }];
  const { live } = await sessionOf({ level: YARD, endless: true, teams: { us, them } }, commands);
  live.seek(240);
  const [longest] = await reasonsThrough(live, findKnockDowns(live)[0], 'doc');
  expect(longest.ticks).toBeGreaterThan(160);
  expect(describeSpell(live.scene, longest, 'doc', 'open', glossariesFor(live.scene, []).agents)).toContain(
    'line of fire of 2 enemies in turn',
  );
});

test("every fall is listed, the medic's own and those of a team with none too", async () => {
  const session = await sessionOf(shopSource(), [knockDown(LEADER, 10), knockDown(SENTRY, 20), knockDown(MEDIC, 300)]);
  session.seek(800);
  expect(findKnockDowns(session.run).map((fall) => [fall.agent, fall.outcome, medicsFor(session.live, fall)])).toEqual([
    [LEADER, 'revived', [MEDIC]],
    [SENTRY, 'died', []],
    [MEDIC, 'died', []],
  ]);
});

describe('orders', () => {
  const order = (kind, whom = { team: 'crew' }) => ({ type: 'order', order: kind, ...whom });

  test('taking over in the past forgets later orders, and keeps values and earlier orders', async () => {
    const set = { type: 'set', path: 'lockTime', value: 2, tick: 90 };
    const session = await sessionOf(shopSource(), [
      { ...order('hold'), tick: 10 },
      { ...order('follow'), tick: 80 },
      set,
    ]);
    session.seek(50);
    session.takeOver(LEADER);
    expect(session.commands.value.map(({ type, tick }) => `${type} ${tick}`)).toEqual([
      'order 10',
      'control 50',
      'set 90',
    ]);
  });

  test('ending one in force leaves the others', async () => {
    const session = await sessionOf(shopSource(), [order('hold'), order('follow', { agent: MEDIC })]);
    const inForce = () =>
      standingOrders(session.frame.value).map(({ order, agents }) => `${order.kind} ${agents.length}`);
    session.seek(5);
    expect(inForce()).toEqual(['hold 2', 'follow 1']);
    for (const ending of standingOrders(session.frame.value)[0].endings) session.send(ending);
    session.stepBy(1);
    expect(inForce()).toEqual(['follow 1']);
  });

  test('the changes behind a card of futures are named', async () => {
    const scene = withOverrides(await loadScene(shopSource()), { lockTime: 2 });
    const steer = { type: 'steer', agent: LEADER, move: [0, 1], tick: 40 };
    expect(describeChanges(scene, [{ ...order('hold'), tick: 20 }, steer, { ...steer, tick: 60 }])).toEqual([
      'From the start: lockTime is 2',
      '0:01 Order crew: hold',
      '0:02 Leading by hand',
    ]);
  });
});
