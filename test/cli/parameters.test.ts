import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith, heistlab } from '../support/command.ts';
import { DUEL } from './scenes.ts';

const SCENE = { ...DUEL, vaults: [{ id: 'safe', at: [6, 0, 1] }] };
const ENDURANCE = 'teams.red.traits.endurance';
const run = (cwd, line, ...more) => heistlab([...line.split(' '), ...more], { cwd });

it('applies each --params in turn and then --set, by id or by index', async () => {
  const cwd = folderWith({
    's.json': SCENE,
    'a.json': { timeLimit: 20, name: 'a', 'vaults.safe.bags': 2 },
    'b.json': Buffer.from('\uFEFF{ "name": "b", "vaults.0.bags": 3 }\r\n', 'utf16le'),
  });
  const overrides = async (...more) =>
    JSON.parse((await run(cwd, 'run s.json --params a.json --params b.json --json', ...more)).stdout).overrides;
  expect(await overrides()).toEqual({ timeLimit: 20, name: 'b', 'vaults.0.bags': 3 });
  expect(await overrides('--set', ' vaults.safe.bags = 4')).toMatchObject({ 'vaults.0.bags': 4 });
});

it.each(['vaults.safe.bags', 'vaults.0.bags'])('refuses a second --with on %s', async (path) => {
  const result = await run(folderWith({ 's.json': SCENE }), `compare s.json --with vaults.0.bags=2 --with ${path}=3`);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('vaults.0.bags is changed twice') });
});

it('saves parameters that give the validated rate again', async () => {
  const cwd = folderWith({ 's.json': DUEL, 'p.json': { 'teams.blue.traits.endurance': 1 } });
  const under = '--params p.json --set teams.blue.traits.agility=1 --save-params p.json --force';
  const limits = '--max-runs 40 --validation-runs 60 --workers 1 --json';
  const tuned = await run(cwd, `tune s.json --vary ${ENDURANCE}=0:1 --maximize red ${under} ${limits}`);
  const { validation } = JSON.parse(tuned.stdout);
  const again = await run(cwd, `batch s.json --params p.json --seed ${validation.firstSeed} --runs 60 --json`);
  const { teams, overrides } = JSON.parse(again.stdout);
  expect(overrides).toMatchObject({ 'teams.blue.traits.endurance': 1, 'teams.blue.traits.agility': 1 });
  expect(teams.red.wins).toBe(validation.wins);
});

it('exits 1 and saves nothing when the target is out of reach', async () => {
  const cwd = folderWith({ 's.json': { ...DUEL, timeLimit: 0.1 } });
  const limits = '--max-runs 100 --validation-runs 50 --workers 1';
  const result = await run(cwd, `tune s.json --vary ${ENDURANCE}=0:1 --target red=0.9 --save-params p.json ${limits}`);
  expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining('cannot be reached') });
  expect(existsSync(join(cwd, 'p.json'))).toBe(false);
});
