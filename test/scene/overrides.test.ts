import { expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { ROLES } from '../../src/roles/index.ts';
import {
  exportScene,
  listParams,
  loadScene,
  packScene,
  resolveAgent,
  unpackScene,
  withOverrides,
} from '../../src/scene/index.ts';
import { agent, FLOOR, shipped, yard } from './helpers.ts';

const TEXT = `{
  // Keep me.
  "level": { "rooms": [{ "name": "Hall", "from": [0, 0], "to": [20, 20] }], "doors": [{ "id": "gate", "at": [0, 0, 5] }] },
  "roles": { "Sniper": { "weapon": "rifle" } }, // And me.
  "teams": {
    "a.b": { "traits": { "endurance": 0.3 }, "agents": [{ "role": "sniper", "at": [2, 0, 2] }] },
    "__proto__": { "agents": [{ "role": "medic", "at": [9, 0, 9], "traits": { "agility": 0.9 } }] }
  }
}`;
const CHANGES = {
  timeLimit: '45',
  'roles.sniper.weapon.damage': 70,
  'roles.MEDIC.aggressiveness': '0.75',
  'teams.a.b.tactics.lure': 'false',
  'teams.a.b.brain': 'flat',
  'teams.__proto__.agents.0.count': 3,
};

test('sets values that are written, left to defaults, or given as text', async () => {
  const base = await loadScene(TEXT);
  const before = structuredClone(base);
  const scene = withOverrides(base, CHANGES);
  expect(scene.timeLimit).toBe(45);
  expect(scene.teams[0]).toMatchObject({ brain: 'flat', tactics: { lure: false, flank: true } });
  expect(scene.agents[0].weapon).toMatchObject({ name: 'rifle', damage: 70 });
  expect(scene.agents.slice(1).map(({ aggressiveness }) => aggressiveness)).toEqual([0.75, 0.75, 0.75]);
  expect(scene.overrides['roles.medic.aggressiveness']).toBe(0.75);
  expect(scene).toMatchObject({ hash: base.hash, labels: base.labels });
  expect(base).toEqual(before);
});

test('overrides add up, and only a level path makes a new level', async () => {
  const base = await loadScene(TEXT);
  const locked = withOverrides(base, { 'level.doors.gate.locked': true, timeLimit: 9 });
  const tuned = withOverrides(locked, { 'roles.sniper.agility': 0, timeLimit: 10 });
  expect([base, tuned].map(({ level }) => level.doors[0].locked)).toEqual([false, true]);
  expect(tuned.level).toBe(locked.level);
  expect(tuned.extensions).toBe(base.extensions);
  expect(tuned.overrides).toEqual({ 'level.doors.0.locked': true, timeLimit: 10, 'roles.sniper.agility': 0 });
});

test.each([
  ['roles.medic.agilty', 1, 'in roles.medic, unknown name "agilty". Did you mean "agility"?'],
  ['teams.a.c.brain', 'flat', 'in teams, unknown name "a". Did you mean "a.b"?'],
  ['teams.a.b.agents.3.count', 1, 'there is no entry 3; they go from 0 to 0.'],
  ['teams.a.b.traits', 1, 'is not a single value. Go on with one of: aggressiveness, agility, endurance.'],
  ['constructor.prototype.x', 1, 'unknown name "constructor"'],
  ['level.mesh.scale', 2, 'can only be changed in the scene file'],
  ['roles.sniper.agility', 2, 'Cannot set roles.sniper.agility=2: 2 is out of range: it must be from 0 to 1.'],
  ['roles.sniper.agility', '', 'expected a number'],
  ['roles.sniper.agility', '0,5', 'decimal comma'],
  ['roles.sniper.agility', Number.NaN, 'expected a number'],
  ['roles.medic.agility', 0.5, 'no agent: it is overridden by teams.__proto__.agents.0.traits.agility.'],
  ['roles.sniper.endurance', 0.5, 'no agent: it is overridden by teams.a.b.traits.endurance.'],
  ['roles.scout.health', 50, 'no agent: nobody has the role "scout".'],
  ['teams.a.b.roles.medic.health', 50, 'no agent: nobody in "a.b" has the role "medic".'],
  ['weapons.pistol.damage', 50, 'no agent: nobody carries the weapon "pistol".'],
])('refuses %s=%s', async (path, value, message) => {
  const scene = await loadScene(TEXT);
  expect(() => withOverrides(scene, { [path]: value })).toThrow(message);
  expect(() => withOverrides(scene, { [path]: value })).toThrow(InputError);
});

test('params says where each value comes from', async () => {
  const scene = withOverrides(await loadScene(TEXT), { 'roles.sniper.health': 80 });
  const params = Object.fromEntries(listParams(scene).map((param) => [param.path, param]));
  expect(params.timeLimit).toMatchObject({ value: 600, unit: 's', range: [0.05, 86_400], origin: 'default' });
  expect(params['roles.sniper.health']).toMatchObject({ value: 80, origin: 'override', whole: false });
  expect(params['teams.a.b.traits.endurance']).toMatchObject({ value: 0.3, origin: 'scene' });
  expect(params['teams.a.b.roles.sniper.health']).toMatchObject({ value: 80, origin: 'roles.sniper.health' });
  expect(params['teams.a.b.brain'].range).toEqual(['squad', 'flat', 'ball', 'camper', 'rusher']);
  expect(params['teams.a.b.agents.0.count']).toMatchObject({ value: 1, whole: true });
  expect(params['roles.medic.agility']).toBeUndefined();
});

test('setting any listed path to its listed value is accepted, and changes no agent', async () => {
  const scene = await shipped('museum');
  const params = listParams(scene).filter(({ value }) => value !== null);
  expect(params.length).toBeGreaterThan(200);
  for (const { path, value } of params) expect(withOverrides(scene, { [path]: value }).agents).toEqual(scene.agents);
});

test('an exported scene keeps its comments and loads as the overridden one', async () => {
  for (const input of [TEXT, JSON.parse(TEXT.replace(/\/\/.*/g, ''))]) {
    const scene = withOverrides(await loadScene(input), CHANGES);
    const { agents, teams, timeLimit } = scene;
    expect(await loadScene(exportScene(scene))).toMatchObject({ agents, teams, timeLimit });
  }
  expect(exportScene(withOverrides(await loadScene(TEXT), CHANGES))).toMatch(/\/\/ Keep me\.\n[\s\S]*\/\/ And me\.\n/);
});

test('a packed scene survives JSON, even with an override that a later one covers', async () => {
  const first = withOverrides(await loadScene(TEXT), { ...CHANGES, 'roles.sniper.agility': 0.1 });
  const scene = withOverrides(first, { 'teams.a.b.traits.agility': 0.2 });
  expect(unpackScene(JSON.parse(JSON.stringify(packScene(scene))))).toEqual({ ...scene, text: null });
});

test.each([null, {}, { file: 'f', source: { level: FLOOR }, overrides: {} }])('refuses to unpack %j', (data) => {
  expect(() => unpackScene(data)).toThrow(InputError);
});

test("a spawned agent gets the scene's and its team's values", async () => {
  const scene = withOverrides(await loadScene(yard({ spawnCapacity: 1 })), {
    'roles.police.health': 55,
    'teams.red.traits.agility': 0.05,
  });
  expect(resolveAgent(scene, 'red', 'Police')).toMatchObject({ role: 'police', health: 55, agility: 0.05 });
  expect(agent(scene, 'blue.medic.1').agility).toBe(ROLES.medic.agility);
  expect(() => resolveAgent(scene, 'rde', 'police')).toThrow('unknown team "rde". Did you mean "red"?');
});
