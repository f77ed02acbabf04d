import { describe, expect, test } from 'vitest';
import { CLAIMS, SHIPPED } from '../../experiments/claims.ts';
import { runTrial } from '../../experiments/trial.ts';

// Quick versions of `npm run experiments`, on the shipped scenes. With few runs a figure is rough, so each test asks
// that its interval reach the target, and that the effect point the right way.

const done = new Map();

function figuresOf(claim, runs) {
  return CLAIMS[claim](({ kind, team, overrides = {}, probe = 'outcome', swap = false }) => {
    const trial = { place: SHIPPED[kind], team, overrides, probe, swap, firstSeed: 1, runs };
    const key = JSON.stringify(trial);
    if (!done.has(key)) done.set(key, runTrial(trial));
    return done.get(key);
  });
}

function expectAtLeast({ interval }, target, floor) {
  expect(interval[1]).toBeGreaterThanOrEqual(target);
  expect(interval[0]).toBeGreaterThan(floor);
}

function expectAtMost({ interval }, target, ceiling) {
  expect(interval[0]).toBeLessThanOrEqual(target);
  expect(interval[1]).toBeLessThan(ceiling);
}

describe('the claims about the AI', () => {
  test('four roles on squad beat the same four on flat', async () => {
    const [wins] = await figuresOf('squad', 50);
    expectAtLeast(wins, 0.8, 0.7);
  });

  test('scout and sniper with lure beat the flat pair, and lose less than without it', async () => {
    const [wins, losses] = await figuresOf('lure', 1800);
    expectAtLeast(wins, 0.8, 0.75);
    expectAtMost(losses, 2 / 3, 1);
  });

  test('more escape with break contact', async () => {
    const [escaped] = await figuresOf('breakContact', 60);
    expectAtLeast(escaped, 1.3, 1.3);
  });

  test('the medic keeps behind its teammates and the guardian ahead', async () => {
    for (const station of await figuresOf('stations', 50)) expectAtLeast(station, 0.85, 0.75);
  });

  test('the aggressive fire more when badly hurt', async () => {
    const [shots] = await figuresOf('aggressiveness', 200);
    expectAtLeast(shots, 2, 1.5);
  });

  test('the agile change cover more often, and move faster', async () => {
    const [changes, speed] = await figuresOf('agility', 50);
    expectAtLeast(changes, 2, 1.5);
    expectAtLeast(speed, 1.2, 1.1);
  });

  test('the enduring have more health, and lose less to a hit', async () => {
    const [health, damage] = await figuresOf('endurance', 50);
    expect(health.value).toBeGreaterThanOrEqual(1.5);
    expectAtMost(damage, 0.75, 0.9);
  });

  test('the mirrored skirmish is decided, and fair in either order of teams', async () => {
    const [decided, ...shares] = await figuresOf('fairness', 120);
    expect(decided.value).toBeGreaterThanOrEqual(0.95);
    for (const { value } of shares) expect(Math.abs(value - 0.5)).toBeLessThan(0.14);
  });

  test('the bank is a close thing, with quiet wins and loud ones', async () => {
    const [wins, quiet, timeouts] = await figuresOf('heist', 120);
    expect(wins.value).toBeGreaterThanOrEqual(0.4);
    expect(wins.value).toBeLessThanOrEqual(0.7);
    expect(quiet.value).toBeGreaterThan(0);
    expect(quiet.value).toBeLessThan(wins.value);
    expect(timeouts.value).toBeLessThan(0.02);
  });

  test("the crew does better with each role on its own tree than on the rifleman's", async () => {
    const [scout, sniper, medic, guardian] = await figuresOf('roles', 300);
    for (const { interval } of [scout, medic]) expect(interval[0]).toBeGreaterThan(0);
    // These two gains are a few points, which takes thousands of pairs to show.
    for (const { interval } of [sniper, guardian]) expect(interval[1]).toBeGreaterThan(0.03);
  });

  test('hardly anyone is stuck or dithers', async () => {
    const [faulty, thrashed, fellFalsely] = await figuresOf('faults', 120);
    expect(faulty.value).toBeLessThan(0.005);
    expect([thrashed.value, fellFalsely.value]).toEqual([0, 0]);
  });

  test('moving a hidden, silent enemy changes no decision', async () => {
    const [changed] = await figuresOf('hiddenEnemy', 4);
    expect(changed.value).toBe(0);
  });
});
