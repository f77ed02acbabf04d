import { expect, test } from 'vitest';
import { suspectsOf } from '../../src/lab/explain/suspects.ts';
import { leavingOut, ruleText } from '../../src/lab/explain/without-rule.ts';
import { profile, summarise } from '../../src/lab/index.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { loadScene } from '../../src/scene/index.ts';
import { createWorld } from '../../src/sim/index.ts';
import { roomSource } from './fixtures.ts';

const STAND = { when: ['seeEnemy'], run: 'stand' };
const RUSH = {
  parts: { rusher: { take: {}, rules: [{ run: 'closeIn' }], calm: { state: 'poised', rules: [{ run: 'stand' }] } } },
  phases: { rushing: { rules: [{ after: 2, go: 'firefight' }] } },
};
const ADDED = {
  states: { COMBAT: { rules: [STAND] } },
  roles: { medic: { rules: { ALERT: [STAND] } } },
  tactics: { rush: RUSH },
};

function sceneWith(role, more = {}, plugins = []) {
  const source = roomSource('red', more);
  source.teams.red.agents[0].role = role;
  return loadScene(source, { plugins });
}

/** What `explain` would test if every rule of the role had fired. */
function suspectsFor(scene, role, plugins = []) {
  const roles = [{ team: 'red', role, tree: role, brain: 'squad', neverFired: [] }];
  const evidence = { team: 'red', side: ['red'], foes: ['blue'], roles, tactics: new Set(), fallRules: new Map() };
  return suspectsOf(scene, plugins, evidence, true).filter(({ subject }) => subject === 'rule');
}

async function namesFor(role, more = {}, plugins = []) {
  const suspects = suspectsFor(await sceneWith(role, more, plugins), role, plugins);
  return suspects.map(({ name }) => name.replace(', for red', ''));
}

test.each([
  ['scene', ADDED, []],
  ['drill plugin', {}, [{ name: 'drill', ...ADDED, roles: { medic: { extends: 'medic', ...ADDED.roles.medic } } }]],
])('explain names what the %s added after it, and calls only shipped rules shared', async (author, more, plugins) => {
  const shipped = await namesFor('medic');
  expect(shipped).toContain('the shared rule "magazineEmpty → reload" in fight');
  expect(shipped).toContainEqual(expect.stringMatching(/^the medic rule ".* → reviveAlly"/));
  const names = await namesFor('medic', more, plugins);
  expect(names).toEqual(expect.arrayContaining(shipped));
  expect(names.filter((name) => !shipped.includes(name)).sort()).toEqual(
    [
      'medic rule "seeEnemy → stand" in ALERT',
      'rule "seeEnemy → stand" in COMBAT',
      'rule "partRusher and not stanceFlee and not enemyInReach and not ordered → rusher" in COMBAT',
      'rule "not partRusher → fight" in rusher',
      'rule "ordered → fight" in rusher',
      'rule "otherwise → closeIn" in rusher',
      'rule "partRusher → poised" in watchful',
      'rule "not partRusher → watchful" in poised',
      'rule "otherwise → stand" in poised',
    ]
      .map((rest) => `the ${author}'s ${rest}`)
      .sort(),
  );
});

test("a shipped rule is not the scene's for being inherited, or for making way", async () => {
  const more = {
    roles: { nurse: { extends: 'medic' } },
    schedules: { workAngles: { tasks: ['wait(1)'] } },
  };
  const names = await namesFor('nurse', more);
  expect(names).toContain('the shared rule "gunfight → shippedWorkAngles" in fight');
  expect(names).toContainEqual(expect.stringMatching(/^the nurse rule ".* → reviveAlly"/));
  expect(names.filter((name) => name.includes('scene'))).toEqual([]);
});

test("a civilian's rules are not called shared", async () => {
  const names = await namesFor('civilian');
  expect(names).toContainEqual(expect.stringMatching(/^the shipped rule .* in frozen$/));
  expect(names.filter((name) => name.includes('shared'))).toEqual([]);
});

test('of rules that read the same, each has its own name, and the one that is named is left out', async () => {
  const reload = { when: ['magazineEmpty'], run: 'reload' };
  const scene = await sceneWith('rifleman', {
    roles: { rifleman: { rules: { fight: [{ ...reload, do: 'callContact' }] } } },
    states: { fight: { rules: [{ ...reload, do: 'reportEnemies' }] } },
  });
  const level = bakeLevel(scene.level);
  const left = suspectsFor(scene, 'rifleman')
    .filter(({ name }) => name.includes(`"${ruleText(reload)}" in fight`))
    .map(({ name, prepare }) => {
      const world = createWorld(scene, level);
      leavingOut(prepare().job.without)(world);
      const { rules } = world.machines[world.roster.findIndex((spec) => spec?.team === 'red')].definition.states.fight;
      return [name.split(' "')[0], rules.filter((rule) => ruleText(rule) === ruleText(reload)).map((rule) => rule.do)];
    });
  expect(Object.fromEntries(left)).toEqual({
    "the scene's rifleman rule": ['reportEnemies', undefined],
    "the scene's rule": ['callContact', undefined],
    'the shared rule': ['callContact', 'reportEnemies'],
  });
});

test('a profile says whose rule never fired', async () => {
  const scene = await sceneWith('rifleman', { states: { GUARD: { rules: [STAND] } } });
  const text = summarise(await profile(scene, { runs: 1, team: 'red' }));
  expect(text).toContain("The scene's rule GUARD.1 never fired: seeEnemy → stand");
  const [, others] = /Other rules that never fired: (.*)/.exec(text);
  expect(others.split(', ').filter((id) => /^GUARD\.[12]$/.test(id))).toEqual(['GUARD.2']);
});
