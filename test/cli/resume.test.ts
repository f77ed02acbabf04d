import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith, heistlab, startHeistlab, until } from '../support/command.ts';
import { DUEL, pluginWith, read, records } from './scenes.ts';

const batch = (name, ...more) => [
  ...`batch duel.json --runs 40 --workers 2 --json --out ${name}.csv --agents-out ${name}-agents.csv`.split(' '),
  ...more,
];
const files = (cwd, name) => [read(cwd, `${name}.csv`), read(cwd, `${name}-agents.csv`)];

/** Holds seed 25 for as long as the file `hold` is there. */
const HOLD = pluginWith(
  "while (world.seed === 25 && existsSync('hold')); return 'done';",
  "import { existsSync } from 'node:fs';",
);

it.each([
  ['SIGINT', 130],
  ['SIGKILL', null],
])('after %s, rows so far are in the file, and --resume completes it byte for byte', async (signal, status) => {
  const cwd = folderWith({ 'duel.json': DUEL, 'hold.mjs': HOLD, hold: '' });
  const { child, ended } = await startHeistlab(batch('cut', '--plugin', 'hold.mjs'), { cwd });
  await until(() => existsSync(join(cwd, 'cut.csv')) && /\n20,.*\n/.test(read(cwd, 'cut.csv')));
  child.kill(signal);
  expect(await ended).toMatchObject({ status, stdout: '' });
  expect(records(cwd, 'cut.csv').length).toBeLessThan(25);

  rmSync(join(cwd, 'hold'));
  const resumed = await heistlab(batch('cut', '--plugin', 'hold.mjs', '--resume'), { cwd });
  const whole = await heistlab(batch('whole', '--plugin', 'hold.mjs'), { cwd });
  expect(resumed).toMatchObject({ status: 0, stdout: whole.stdout });
  expect(files(cwd, 'cut')).toEqual(files(cwd, 'whole'));
});

it('completes a file under each of two hard links at once, with no row twice', async () => {
  const cwd = folderWith({ 'duel.json': DUEL });
  const run = (name, runs) =>
    heistlab(`batch duel.json --runs ${runs} --workers 1 --resume --out ${name}`.split(' '), { cwd });
  await run('one.csv', 2);
  linkSync(join(cwd, 'one.csv'), join(cwd, 'two.csv'));
  await Promise.all([run('one.csv', 4), run('two.csv', 5)]);
  const seeds = (name) => records(cwd, name).map(({ seed }) => Number(seed));
  expect([seeds('one.csv'), seeds('two.csv')]).toEqual([
    [1, 2, 3, 4],
    [1, 2, 3, 4, 5],
  ]);
});

it('resumes from a cut anywhere, and refuses another batch without touching the files', async () => {
  const scene = { ...DUEL, name: 'Café "à deux", 二' };
  const cwd = folderWith({ 'duel.json': scene });
  const { stdout } = await heistlab(batch('whole'), { cwd });
  const whole = files(cwd, 'whole');
  const [runs, agents] = whole.map((text) => Buffer.from(text));
  const put = (...contents) => {
    writeFileSync(join(cwd, 'cut.csv'), contents[0]);
    writeFileSync(join(cwd, 'cut-agents.csv'), contents[1]);
  };
  const inAccent = runs.indexOf('é', runs.length / 3) + 1;
  for (const [runBytes, agentBytes] of [
    [9, 0],
    [9, agents.length >> 1],
    [inAccent, agents.length >> 1],
    [runs.length, agents.length],
  ]) {
    put(runs.subarray(0, runBytes), agents.subarray(0, agentBytes));
    expect(await heistlab(batch('cut', '--resume'), { cwd })).toMatchObject({ status: 0, stdout });
    expect(files(cwd, 'cut')).toEqual(whole);
  }

  const half = whole.map((text, i) => text.slice(0, text.length * (0.4 + i / 5)));
  const refuses = async (message, contents, ...more) => {
    put(...contents);
    const { status, stderr } = await heistlab(batch('cut', '--resume', ...more), { cwd });
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(files(cwd, 'cut')).toEqual(contents);
  };
  await refuses(/Cannot resume.*overrides/, half, '--set', 'timeLimit=29');
  await refuses(/Cannot resume.*seed/, half, '--seed', '2');
  await refuses(
    /Cannot resume.*version 0\.0\.0/,
    half.map((text) => text.replace(/,\d+\.\d+\.\d+,/g, ',0.0.0,')),
  );
  await refuses(/Cannot resume.*lacks the agents of seed 1/, [half[0], '']);
  await refuses(/Cannot resume: cut-agents\.csv has overrides/, ['', half[1]], '--set', 'timeLimit=29');
  await refuses(/Cannot resume: cut-agents\.csv has seed 1 where/, ['', half[1]], '--seed', '2');
  writeFileSync(join(cwd, 'duel.json'), JSON.stringify({ ...scene, timeLimit: 31 }));
  await refuses(/Cannot resume.*sceneHash/, half);
});

it('refuses a changed or a missing plugin', async () => {
  const cwd = folderWith({ 'duel.json': DUEL, 'rule.mjs': pluginWith("return 'done';") });
  await heistlab(batch('cut', '--plugin', 'rule.mjs'), { cwd });
  writeFileSync(join(cwd, 'rule.mjs'), pluginWith("return 'running';"));
  for (const more of [['--plugin', 'rule.mjs'], []]) {
    const { status, stderr } = await heistlab(batch('cut', '--resume', ...more), { cwd });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/Cannot resume.*version \S+\+plugins\./)]);
  }
});

it('reports a resumed batch as it would an unbroken one', async () => {
  const cwd = folderWith({ 'duel.json': DUEL });
  await heistlab(batch('whole', '--report', 'whole.html'), { cwd });
  await heistlab(batch('cut', '--runs', '25'), { cwd });
  await heistlab(batch('cut', '--resume', '--report', 'cut.html'), { cwd });
  expect(read(cwd, 'cut.html')).toContain('40 runs in detail');
  expect(read(cwd, 'cut.html')).toBe(read(cwd, 'whole.html'));
});

it.each([
  ['a cell too many', ','],
  ['a stray quote', '"'],
])('names the line of a row with %s, far into a long file', async (_, damage) => {
  const cwd = folderWith({ 'duel.json': { ...DUEL, name: 'n'.repeat(100), timeLimit: 1 } });
  await heistlab(batch('cut', '--runs', '500'), { cwd });
  writeFileSync(join(cwd, 'cut.csv'), read(cwd, 'cut.csv').replace('\n480,', `\n480,${damage}`));
  const { status, stderr } = await heistlab(batch('cut', '--runs', '500', '--resume'), { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining('cut.csv:481: the row is damaged')]);
});

it("a new --out never shortens the agents' file, and a longer batch completes it", async () => {
  const cwd = folderWith({ 'duel.json': DUEL });
  await heistlab(batch('whole'), { cwd });
  await heistlab(batch('cut', '--runs', '30'), { cwd });
  const before = read(cwd, 'cut-agents.csv');
  const shorter = await heistlab(batch('cut', '--resume', '--out', 'new.csv', '--runs', '2'), { cwd });
  expect(shorter.stderr).toContain('cut-agents.csv goes on past this batch, from seed 3');
  expect(read(cwd, 'cut-agents.csv')).toBe(before);
  await heistlab(batch('cut', '--resume', '--out', 'new.csv'), { cwd });
  expect([read(cwd, 'new.csv'), read(cwd, 'cut-agents.csv')]).toEqual(files(cwd, 'whole'));
});

const crlf = (text) => text.replaceAll('\n', '\r\n');

it.each([
  ['CRLF and a byte-order mark', (text) => Buffer.from(`\uFEFF${crlf(text)}`), 0],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${crlf(text)}`, 'utf16le'), 0],
  ['UTF-16, cut within a character', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'), 1],
  ['no last line break', (text) => Buffer.from(text), 1],
  ['half a last CRLF', (text) => Buffer.from(crlf(text)), 1],
])('resumes files saved again with %s, and keeps their form', async (_, save, lost) => {
  const cwd = folderWith({ 'duel.json': { ...DUEL, name: 'Café ਊĀ' } });
  const { stdout } = await heistlab(batch('whole'), { cwd });
  await heistlab(batch('cut', '--runs', '25'), { cwd });
  const names = ['cut.csv', 'cut-agents.csv'];
  for (const name of names) writeFileSync(join(cwd, name), save(read(cwd, name)).subarray(0, -lost || undefined));
  expect(await heistlab(batch('cut', '--resume'), { cwd })).toMatchObject({ status: 0, stdout });
  expect(names.map((name) => readFileSync(join(cwd, name), 'hex'))).toEqual(
    files(cwd, 'whole').map((text) => save(text).toString('hex')),
  );
});
