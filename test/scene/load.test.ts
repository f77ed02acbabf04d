import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { createCatalogue } from '../../src/plugins/catalogue.ts';
import { ROLES } from '../../src/roles/index.ts';
import { WEAPONS } from '../../src/roles/weapons.ts';
import { LIMITS, loadScene, withOverrides } from '../../src/scene/index.ts';
import { agent, FLOOR, yard } from './helpers.ts';

const TEXT = `{
  "timeLimit": 90,
  "level": { "boxes": [{ "min": [0, -0.2, 0], "max": [20, 0, 12] }] },
  "vaults": [{ "id": "safe", "at": [18, 0, 6], "bags": 2 }],
  "exits": [{ "id": "van", "at": [1, 0, 6] }],
  "roles": { "medic": { "agility": 0.25 } },
  "teams": {
    "équipe": { "goal": "heist", "agents": [{ "role": "medic", "at": [2, 0, 6] }] },
    "警備": { "goal": "defend", "agents": [{ "role": "sentry", "count": 2, "at": [15, 0, 3] }] }
  }
}`;

async function refusal(input) {
  const error = await loadScene(input, { file: 'shop.json' }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}

test('fills in defaults, ids and leaders', async () => {
  const scene = await loadScene(TEXT);
  expect(scene).toMatchObject({ timeLimit: 90, bleedOutTime: 30, lockTime: 4, endless: false, spawnCapacity: 0 });
  expect(scene.agents.map(({ id, leader }) => [id, leader])).toEqual([
    ['équipe.medic.1', true],
    ['警備.sentry.1', true],
    ['警備.sentry.2', false],
  ]);
  expect(scene.teams).toMatchObject([
    { bags: 2, keys: false, brain: 'squad', tactics: { lure: true } },
    { keys: true },
  ]);
  expect((await loadScene(yard())).timeLimit).toBe(600);
  expect(structuredClone(scene)).toEqual(scene);
});

test('values resolve from the role, to roles, team traits, team roles and the agent', async () => {
  const scene = await loadScene({
    level: FLOOR,
    roles: { scout: { agility: 0.1, endurance: 0.1 }, medic: { agility: 0.1 } },
    teams: {
      a: { agents: [{ role: 'scout', at: [1, 0, 1] }] },
      b: {
        traits: { agility: 0.2 },
        roles: { medic: { agility: 0.3 } },
        agents: [
          { role: 'scout', at: [1, 0, 1] },
          { role: 'medic', at: [1, 0, 1] },
          { role: 'medic', at: [1, 0, 1], traits: { agility: 0.4 } },
        ],
      },
    },
  });
  expect(scene.agents.map(({ agility }) => agility)).toEqual([0.1, 0.2, 0.3, 0.4]);
  expect(scene.agents[1]).toMatchObject({ endurance: 0.1, aggressiveness: ROLES.scout.aggressiveness });
});

test('naming a weapon drops the changes made to the one before', async () => {
  const scene = await loadScene({
    level: FLOOR,
    weapons: { pistol: { range: 11 } },
    roles: { sniper: { weapon: { damage: 77 } } },
    teams: {
      a: { agents: [{ role: 'sniper', at: [1, 0, 1] }] },
      b: { roles: { sniper: { weapon: 'pistol' } }, agents: [{ role: 'sniper', at: [1, 0, 1] }] },
    },
  });
  expect(scene.agents[0].weapon).toMatchObject({ name: ROLES.sniper.weapon, damage: 77 });
  expect(scene.agents[1].weapon).toEqual({ ...WEAPONS.pistol, name: 'pistol', range: 11 });
});

test('a new role and weapon inherit what the scene gave those they extend', async () => {
  const scene = await loadScene({
    level: FLOOR,
    weapons: { rifle: { range: 19 }, cannon: { extends: 'rifle', damage: 90 } },
    schedules: { dawdle: { tasks: ['wait(2)'], interrupts: ['seeEnemy'] } },
    roles: {
      scout: { health: 61 },
      gunner: { extends: 'scout', weapon: 'cannon', rules: { idle: [{ run: 'dawdle' }] } },
    },
    teams: { a: { agents: [{ role: 'gunner', at: [1, 0, 1] }] } },
  });
  expect(agent(scene, 'a.gunner.1')).toMatchObject({
    tree: 'gunner',
    health: 61,
    speed: ROLES.scout.speed,
    weapon: { name: 'cannon', damage: 90, range: 19, magazine: WEAPONS.rifle.magazine },
  });
  expect(scene.extensions.roles).toEqual({ gunner: { extends: 'scout', rules: { IDLE: [{ run: 'dawdle' }] } } });
});

test('a list of choices has each name once', async () => {
  expect(await refusal(yard({ roles: { medic: {}, cook: { extends: 'quartermaster' } } }))).toContain(
    `The choices are: ${[...Object.keys(createCatalogue().roles), 'cook'].join(', ')}.`,
  );
});

test('names that mean something to JavaScript are only names', async () => {
  const scene = await loadScene(TEXT.replace('équipe', '__proto__').replace('警備', 'constructor'));
  expect(scene.teams.map(({ name }) => name)).toEqual(['__proto__', 'constructor']);
  expect(await refusal(TEXT.replace('"sentry"', '"toString"'))).toContain('unknown role "toString"');
});

describe('a file as people save it gives the same scene', () => {
  test.each([
    ['byte-order mark', `\uFEFF${TEXT}`],
    ['bytes with a byte-order mark', new TextEncoder().encode(`\uFEFF${TEXT}`)],
    ['CRLF', TEXT.replaceAll('\n', '\r\n')],
    ['comments', `// a shop\n${TEXT.replace('90,', '90, /* seconds */')}`],
    ['trailing commas', TEXT.replaceAll(' }', ', }').replaceAll('6]', '6,]')],
    ['another letter case', TEXT.replaceAll('medic', 'Medic').replace('sentry', 'SENTRY')],
    ['another order of keys', TEXT.replace('"id": "van", "at": [1, 0, 6]', '"at": [1, 0, 6], "id": "van"')],
    ['an object', JSON.parse(TEXT)],
  ])('%s', async (_name, input) => {
    expect({ ...(await loadScene(input)), text: null }).toEqual({ ...(await loadScene(TEXT)), text: null });
  });

  test('but another order of teams, which changes a run, gives another hash', async () => {
    const { source, hash } = await loadScene(TEXT);
    const teams = Object.fromEntries(Object.entries(source.teams).reverse());
    expect((await loadScene(source)).hash).toBe(hash);
    expect((await loadScene({ ...source, teams })).hash).not.toBe(hash);
  });

  test('but another value gives another hash', async () => {
    expect((await loadScene(TEXT.replace('0.25', '0.26'))).hash).not.toBe((await loadScene(TEXT)).hash);
  });
});

describe('a fault is named with its file, line and path', () => {
  test.each([
    ['90,', '90', 'shop.json:3: timeLimit: syntax error at "\\"level\\"": expected ","'],
    ['"agility"', '"agilty"', 'shop.json:6: roles.medic.agilty: unknown key "agilty". Did you mean "agility"?'],
    ['"level"', '"levle"', 'shop.json:3: levle: unknown key "levle". Did you mean "level"?'],
    ['"sentry"', '"sentri"', ':9: teams.警備.agents.0.role: unknown role "sentri". Did you mean "sentry"?'],
    ['"medic": {', '"medik": {', ':6: roles.medik: unknown role "medik". Did you mean "medic"?'],
    ['"heist"', '"hiest"', ':8: teams.équipe.goal: unknown value "hiest". Did you mean "heist"?'],
    ['0.25', '1.25', ':6: roles.medic.agility: 1.25 is out of range: it must be from 0 to 1.'],
    ['0.25', '0,25', ':6: roles.medic.agility: 0,25 has a decimal comma. Write 0.25'],
    ['0.25', '"0,25"', ':6: roles.medic.agility: "0,25" has a decimal comma. Write 0.25'],
    ['-0.2', '-0,2', ':3: level.boxes.0.min: expected [x, y, z], not 4 values. Decimals take a point'],
    ['[18, 0, 6]', '[18, 6]', ':4: vaults.0.at: expected [x, y, z], not 2 values.'],
    ['"count": 2', '"count": 2.5', ':9: teams.警備.agents.0.count: expected a whole number, not 2.5.'],
    ['90,', '90, "timeLimit": 9,', ':2: timeLimit: duplicate key "timeLimit"'],
    ['0.25 }', '0.25 }, "MEDIC": {}', ':6: roles.MEDIC: duplicate key "medic"'],
    ['"van"', '"safe"', ':4: vaults.0: duplicate id "safe": exits.0 has it too.'],
    ['90,', '90, "format": 2, "novelty": 1,', ':2: format: format 2 needs a newer Heistlab.'],
    ['"role": "medic", ', '', ':8: teams.équipe.agents.0.role: this is required, and missing.'],
    [', "at": [2, 0, 6]', '', ':8: teams.équipe.agents.0: "at" is required, and missing.'],
    ['[20, 0, 12]', '[20, -1, 12]', ':3: level.boxes.0: "min" must be below "max" on every axis; in y'],
    ['"heist",', '"heist", "bags": 3,', ':8: teams.équipe.bags: 3 is more than the 2 that the vaults hold.'],
    ['{ "id": "van", "at": [1, 0, 6] }', '', ':8: teams.équipe.goal: "heist" needs one of "exits".'],
    ['"agility": 0.25', '"weapon": { "damge": 1 }', ':6: roles.medic.weapon.damge: unknown key "damge". Did'],
    ['"agility": 0.25', '"weapon": { "damage": -1 }', ':6: roles.medic.weapon.damage: -1 is out of range'],
    ['"agility": 0.25', '"weapon": "pistl"', ':6: roles.medic.weapon: unknown weapon "pistl". Did you mean "pistol"?'],
    ['"agility": 0.25', '"rules": { "COMBAT": [{ "run": "relod" }] }', ':6: roles.medic.rules.COMBAT.0'],
    ['0.25 }', '0.25 }, "a": { "extends": "b" }, "b": { "extends": "a" }', ':6: roles.'],
    ['"level": {', '"level": { "mesh": { "file": "a.glb" },', ':3: level.mesh.file: "a.glb" cannot be read'],
    ['[20, 0, 12]', '[2000, 0, 12]', ':3: level: it spans 2000 m in x, over the limit of 1000 m.'],
    ['90', '1e9', ':2: timeLimit: 1000000000 is out of range: it must be from 0.05 to 86400 s.'],
    ['"count": 2', `"count": ${LIMITS.agents}`, ':9: teams.警備.agents.0.count: this takes the scene over the limit'],
  ])('%s as %s', async (from, to, message) => {
    expect(await refusal(TEXT.replace(from, to))).toContain(message);
    expect(await refusal(TEXT.replace(from, to).replaceAll('\n', '\r\n'))).toContain(message);
  });

  test.each([
    [{ agent: 'red.scout.2' }, 'scripts.0.agent: unknown agent "red.scout.2". Did you mean "red.scout.1"?'],
    [
      { trigger: { time: 1, alarm: true } },
      'scripts.0.trigger: give exactly one of time, zone, alarm, itemTaken, obstacleGone, vaultOpened.',
    ],
    [{ steps: [{ walkto: [1, 0, 1] }] }, 'scripts.0.steps.0.walkto: unknown key "walkto". Did you mean "walkTo"?'],
    [{ steps: [{ use: 'gate' }] }, 'scripts.0.steps.0.use: unknown thing to use "gate".'],
  ])('a script with %j', async (change, message) => {
    const script = { id: 's', agent: 'red.scout.1', trigger: { time: 1 }, steps: [{ wait: 1 }], ...change };
    expect(await refusal(yard({ scripts: [script] }))).toContain(message);
  });

  test.each([
    ['nothing', '', 'the file is empty'],
    ['a list', '[]', 'a scene is an object'],
    ['Latin-1', Buffer.from('{\n"name": "café" }', 'latin1'), ':2: this is not UTF-8'],
    ['deep nesting', '['.repeat(100_000), 'nested deeper than the limit of 32'],
    ['too many bytes', new Uint8Array(LIMITS.fileBytes + 1), 'larger than the limit of 16 MB'],
  ])('a file of %s', async (_name, input, message) => {
    expect(await refusal(input)).toContain(message);
  });
});

test("a plugin's roles can be used and tuned, but only with the plugin", async () => {
  const plugins = [{ name: 'heavy', roles: { tank: { extends: 'guardian', health: 400 } } }];
  const source = {
    level: FLOOR,
    roles: { tank: { speed: 1 } },
    teams: { a: { agents: [{ role: 'tank', at: [1, 0, 1] }] } },
  };
  const scene = withOverrides(await loadScene(source, { plugins }), { 'roles.tank.agility': 0 }, plugins);
  expect(scene.agents[0]).toMatchObject({ health: 400, speed: 1, agility: 0, shield: ROLES.guardian.shield });
  expect(await refusal(source)).toContain('unknown role "tank"');
});
