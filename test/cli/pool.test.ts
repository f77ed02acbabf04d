import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { built } from '../support/build.ts';
import { folderWith, heistlab, start } from '../support/command.ts';
import { DUEL } from './scenes.ts';

const MANY_BATCHES = `
  const [library, poolChunk, duel] = process.argv.slice(2);
  const { batch, loadScene } = await import(library);
  const createPool = Object.values(await import(poolChunk)).find(({ name }) => name === 'createPool');
  let threads = 0;
  process.on('worker', (worker) => {
    threads++;
    worker.on('exit', () => threads--);
  });
  const scene = await loadScene(duel);
  const runner = createPool(2, []);
  let cancelled = 0;
  async function heapAfter(batches) {
    for (let i = 0; i < batches; i++) {
      const control = new AbortController();
      const onRow = () => void (i % 2 && control.abort());
      await batch(scene, { runner, runs: 40, details: true, signal: control.signal, onRow }).catch(() => cancelled++);
    }
    gc();
    return process.memoryUsage().heapUsed;
  }
  const [early, late, working] = [await heapAfter(20), await heapAfter(100), threads];
  await runner.close();
  console.log(JSON.stringify({ growth: late / early, cancelled, working, left: threads }));
`;

it('over many batches, some cancelled, memory levels off, and the workers end', async () => {
  const code = await built('code');
  const pool = readdirSync(code).find((name) =>
    readFileSync(join(code, name), 'utf8').includes('function createPool('),
  );
  const args = [join(code, 'index.js'), join(code, pool), JSON.stringify({ ...DUEL, timeLimit: 0.2 })];
  const cwd = folderWith({ 'many.mjs': MANY_BATCHES });
  const { status, stdout, stderr } = await start(process.execPath, ['--expose-gc', 'many.mjs', ...args], { cwd }).ended;
  expect([status, stderr]).toEqual([0, '']);
  const { growth, ...counts } = JSON.parse(stdout);
  expect(counts).toEqual({ cancelled: 60, working: 2, left: 0 });
  expect(growth).toBeLessThan(1.15);
});

const TELL_OF_REQUIRED_MODULES = `
  const { prototype } = require('node:module');
  const { writeSync } = require('node:fs');
  const { isModuleNamespaceObject } = require('node:util/types');
  const original = prototype.require;
  prototype.require = function (name) {
    const loaded = original.call(this, name);
    if (isModuleNamespaceObject(loaded)) writeSync(2, 'required ' + name);
    return loaded;
  };
`;

it('no thread requires an ES module, since ending it meanwhile would abort the process', async () => {
  const cwd = folderWith({ 'duel.json': DUEL, 'tell.cjs': TELL_OF_REQUIRED_MODULES });
  const env = { NODE_OPTIONS: '--require ./tell.cjs' };
  const { status, stderr } = await heistlab(['batch', 'duel.json', '--runs', '40'], { cwd, env });
  expect([status, stderr]).toEqual([0, expect.not.stringContaining('required')]);
});
