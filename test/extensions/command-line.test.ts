import { expect, it } from 'vitest';
import { DUEL, read } from '../cli/scenes.ts';
import { folderWith, heistlab } from '../support/command.ts';

const BREACHER = {
  ...DUEL,
  weapons: { shotgun: { extends: 'rifle', damage: 30, range: 12 } },
  schedules: { blaze: { tasks: ['face(enemy)', 'fireBurst'], onFail: { noAmmo: 'reload' } } },
  states: { rampage: { parent: 'COMBAT', rules: [{ unless: ['seeEnemy'], go: 'fight' }, { run: 'blaze' }] } },
  roles: {
    breacher: { extends: 'police', weapon: 'shotgun', rules: { fight: [{ when: ['seeEnemy'], go: 'rampage' }] } },
  },
  teams: { ...DUEL.teams, red: { agents: [{ ...DUEL.teams.red.agents[0], role: 'breacher' }] } },
};

it("shows a scene's own weapon, schedule, state and role in every command", async () => {
  const cwd = folderWith({ 's.json': BREACHER });
  const output = async (line) => {
    const { status, stdout, stderr } = await heistlab(line.split(' '), { cwd });
    expect(status, stderr).toBe(0);
    return stdout;
  };
  expect(await output('check s.json')).toContain('is sound');
  expect(await output('params s.json')).toMatch(/weapons\.shotgun\.damage +30/);
  expect(await output('params s.json')).toContain('roles.breacher.agility');
  expect(await output('params s.json --search drillNoise')).toBe(
    'tuning.vault.drillNoise = 22 m (default; 0 to 220)\n  How far a drill is heard.\n',
  );
  expect(await output('graph Breacher --scene s.json')).toMatch(/"rampage".*blaze/s);
  expect(await output('graph police --scene s.json')).not.toContain('rampage');
  await output('run s.json --trace t.jsonl');
  expect(read(cwd, 't.jsonl')).toMatch(/"state":\["COMBAT","rampage"\],"schedule":"blaze"/);
  const sweep = await output('sweep s.json --vary weapons.shotgun.damage=0,500 --runs 10 --workers 1 --json');
  const [harmless, deadly] = JSON.parse(sweep).points.map(({ teams }) => teams.red.wins);
  expect(harmless).toBeLessThan(deadly);
});

it('gives the line of each fault that check finds', async () => {
  const rest = JSON.stringify(DUEL).slice(1);
  const cwd = folderWith({
    'name.json': `{ "states": { "IDLE": { "rules": [\n{ "run": "patroll" }] } },${rest}`,
    's.json': `{
      "schedules": { "spare": { "tasks": ["wait(1)"] } },
      "states": {
        "lost": { "parent": "ALERT" },
        "ping": { "parent": "COMBAT", "rules": [{ "when": ["lowHealth"], "go": "pong" }] },
        "pong": { "parent": "COMBAT", "rules": [{ "when": ["lowHealth"], "go": "ping" }] }
      },
      "roles": { "medic": { "rules": {
        "fight": [{ "when": ["lowHealth"], "go": "ping" }],
        "IDLE": [{ "when": ["alarm"], "unless": ["alarm"], "run": "stand" }]
      } } },${rest}`,
  });
  const named = await heistlab(['check', 'name.json'], { cwd });
  expect(named.stderr).toBe(
    'name.json:2: states.IDLE.rules.0.run: unknown schedule "patroll". Did you mean "patrol"?\n',
  );
  const { status, stderr } = await heistlab(['check', 's.json'], { cwd });
  expect(status).toBe(2);
  expect(stderr.trim().split('\n').sort()).toEqual([
    expect.stringMatching(/^s\.json:10: roles\.medic\.rules\.IDLE\.0: the rule can never fire: .*alarm \(in medic\)$/),
    's.json:2: schedules.spare: no rule runs schedule spare',
    expect.stringMatching(/^s\.json:4: states\.lost: state lost is unreachable/),
    expect.stringMatching(/^s\.json:[569]: .*round a cycle: ping -> pong -> ping \(in medic\)$/),
  ]);
});
