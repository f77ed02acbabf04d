import { appendFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { folderWith, heistlab, startHeistlab, until } from '../support/command.ts';
import { DUEL, read } from './scenes.ts';

const run = (cwd, line, env?) => heistlab(line.split(' '), { cwd, env });
const slowBy = (speed) =>
  `export default { name: 'slow', roles: { rifleman: { speed: ${speed} } }, weapons: { rifle: { damage: ${speed} } } };`;

it('says when a replay misses the recorded ending, and why', async () => {
  const cwd = folderWith({ 'duel.json': DUEL, 'p.mjs': slowBy(2), 'edited.mjs': slowBy(3) });
  await run(cwd, 'run duel.json --plugin p.mjs --trace t.jsonl');
  async function replay(options) {
    const { stdout, stderr } = await run(cwd, `run ${options} --json`);
    return [JSON.parse(stdout).matchesTrace, stderr];
  }
  const missed = (cause) => [
    false,
    expect.stringMatching(new RegExp(`^Warning: this is not the run .* after .*${cause}`)),
  ];
  expect(await replay('t.jsonl --plugin p.mjs')).toEqual([true, '']);
  expect(await replay('t.jsonl')).toEqual(missed('the plugin slow .*, and this with no plugin'));
  expect(await replay('t.jsonl --plugin edited.mjs')).toEqual(missed('and this with the plugin slow'));
  expect(await replay('t.jsonl --plugin p.mjs --seed 2')).toEqual(missed('seed or the parameters'));

  const older = read(cwd, 't.jsonl').replace(/"version":"[^"]*"/, '"version":"0.0.1"');
  writeFileSync(join(cwd, 'alike.jsonl'), older.replaceAll(/"crouched":\w+,/g, ''));
  writeFileSync(join(cwd, 'other.jsonl'), older.replaceAll(/"ammo":\d+/g, '"ammo":999'));
  expect(await replay('alike.jsonl --plugin p.mjs')).toEqual([true, '']);
  expect(await replay('other.jsonl --plugin p.mjs')).toEqual(missed('from Heistlab 0.0.1'));
});

it.runIf(process.platform !== 'win32')('Ctrl-C keeps the trace so far, which replays', async () => {
  const cwd = folderWith({ 'duel.json': { ...DUEL, endless: true, timeLimit: 36_000 } });
  const { child, ended } = await startHeistlab(['run', 'duel.json', '--trace', 't.gz'], { cwd });
  await until(() => readdirSync(cwd).some((name) => name.endsWith('.tmp') && statSync(join(cwd, name)).size > 0));
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ status: 130, stderr: 'Interrupted. t.gz holds the run so far.\n' });
  expect(readdirSync(cwd).sort()).toEqual(['duel.json', 't.gz']);
  const { ticks, matchesTrace } = JSON.parse((await run(cwd, 'run t.gz --json')).stdout);
  expect([ticks > 100, matchesTrace]).toEqual([true, true]);
});

it('replays a trace of over 500 MB in a heap of 64 MB', async () => {
  const cwd = folderWith({ 'duel.json': DUEL });
  const { hash } = JSON.parse((await run(cwd, 'run duel.json --trace t.jsonl --json')).stdout);
  const [header, first, ...rest] = read(cwd, 't.jsonl').split('\n');
  const padded = gzipSync(`${JSON.stringify({ ...JSON.parse(first), padding: 'x'.repeat(100_000) })}\n`.repeat(100));
  for (const part of [gzipSync(`${header}\n`), ...Array(52).fill(padded), gzipSync(rest.join('\n'))]) {
    appendFileSync(join(cwd, 'long.gz'), part);
  }
  const { stdout, stderr } = await run(cwd, 'run long.gz --json', { NODE_OPTIONS: '--max-old-space-size=64' });
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toMatchObject({ hash, matchesTrace: true });
});
