import { expect, test } from 'vitest';
import { bakeLevel } from '../../src/level/bake.ts';
import { assertPlacement, checkPlacement, loadScene } from '../../src/scene/index.ts';

// The east room is sealed.
const TEXT = `{
  "level": { "rooms": [{ "from": [0, 0], "to": [10, 8] }, { "from": [10, 0], "to": [18, 8] }] },
  "vaults": [{ "id": "safe", "at": [8, 0, 2] }],
  "exits": [{ "id": "van", "at": [1, 0, 6] }],
  "alarms": [{ "id": "bell", "at": [1, 0, 1] }],
  "teams": {
    "crew": { "goal": "heist", "agents": [{ "role": "scout", "at": [2, 0, 4] }] },
    "guard": { "goal": "eliminate", "agents": [{ "role": "sentry", "at": [6, 0, 4], "patrol": [[6, 0, 7]] }] }
  }
}`;
const level = bakeLevel((await loadScene(TEXT)).level);
const changed = (from, to) => loadScene(TEXT.replace(from, to), { file: 'a.json' });

test('a sound scene has no problems', async () => {
  expect(checkPlacement(await loadScene(TEXT), level)).toEqual([]);
});

test.each([
  ['[2, 0, 4]', '[10, 0, 4]', 'a.json:7: teams.crew.agents.0.at: agent "crew.scout.1" at [10, 0, 4] is inside a wall'],
  ['[2, 0, 4]', '[2, 9, 4]', 'a.json:7: teams.crew.agents.0.at: agent "crew.scout.1" at [2, 9, 4] has no walkable'],
  ['[8, 0, 2]', '[8, 0, -9]', 'a.json:3: vaults.0.at: vault "safe" at [8, 0, -9] has no walkable ground'],
  ['[6, 0, 7]', '[60, 0, 7]', 'a.json:8: teams.guard.agents.0.patrol.0: the patrol point at [60, 0, 7] has no'],
])('%s moved to %s cannot run', async (from, to, message) => {
  const scene = await changed(from, to);
  expect(checkPlacement(scene, level)).toMatchObject([{ severity: 'error', at: JSON.parse(to) }]);
  expect(() => assertPlacement(scene, level)).toThrow(message);
});

test.each([
  ['[8, -7, 2]', /within 2 m\. The ground there is at y = 0\.$/],
  ['[8, 30, 2]', /within 2 m\. The ground there is at y = 0\.$/],
  ['[8, 0, -9]', /within 2 m\. That is outside the level, which measures 18.2 x 3.6 x 8.2 m, from .*\]\.$/],
])('a vault at %s is told of any ground above or below it', async (to, message) => {
  expect(checkPlacement(await changed('[8, 0, 2]', to), level)[0].message).toMatch(message);
});

test.each([
  ['[8, 0, 2]', 'vaults.0.at: vault "safe" at [14, 0, 4] has no route from where team "crew" starts.'],
  ['[1, 0, 6]', 'exits.0.at: exit "van" at [14, 0, 4] has no route from where team "crew" starts.'],
  ['[1, 0, 1]', 'alarms.0.at: alarm panel "bell" at [14, 0, 4] has no route from where any agent starts.'],
  ['[6, 0, 7]', 'the patrol point at [14, 0, 4] has no route from where "guard.sentry.1" starts.'],
  ['[6, 0, 4]', 'a.json:8: teams.guard: team "guard" has no route to any of its enemies.'],
])('%s moved into the sealed room is a warning', async (from, message) => {
  const scene = await changed(from, '[14, 0, 4]');
  expect(checkPlacement(scene, level).at(-1)).toMatchObject({
    severity: 'warning',
    message: expect.stringContaining(message),
  });
  expect(() => assertPlacement(scene, level)).not.toThrow();
});

test('a vault that nobody robs is a warning only while a team has no goal', async () => {
  expect(checkPlacement(await changed('"goal": "heist", ', ''), level)).toMatchObject([
    { severity: 'warning', message: expect.stringMatching(/^a\.json:7: teams\.crew: .*nobody robs the vaults/) },
  ]);
  expect(checkPlacement(await changed('"heist"', '"escape"'), level)).toEqual([]);
  expect(checkPlacement(await changed('"goal": "eliminate", ', ''), level)).toEqual([]);
});

test.each([
  ['{ "id": "d", "at": [10, 0, 4], "along": "z" }', []],
  [
    '{ "id": "d", "at": [10, 0, 4], "along": "x" }',
    ['a.json:2: level.doors.0: door "d" at [10, 0, 4] is inside a solid'],
  ],
  [
    '{ "id": "d", "at": [10, 9, 4], "along": "z" }',
    ['a.json:2: level.doors.0: door "d" at [10, 9, 4] has no walkable'],
  ],
])('the door %s is a warning only if nobody could pass it', async (door, messages) => {
  const scene = await changed('"rooms"', `"doors": [${door}], "rooms"`);
  expect(checkPlacement(scene, bakeLevel(scene.level))).toMatchObject(
    messages.map((message) => ({ severity: 'warning', message: expect.stringContaining(message) })),
  );
});
