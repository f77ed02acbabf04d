import { cpSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { VERSION } from 'heistlab';
import { Redis } from 'ioredis';
import { expect, it } from 'vitest';
import { built } from '../support/build.ts';
import { folderWith, heistlab, start, startHeistlab, until } from '../support/command.ts';
import { describeWithRedis } from '../support/programs.ts';
import { PASSWORD, startRedis, startWorker } from './redis.ts';
import { DUEL, FLOOR_OBJ, MESH_DUEL, pluginWith, read, records, STACK } from './scenes.ts';

/** Holds a seed while a file `hold-SEED` is there, and says which process is held. */
const HOLD = pluginWith(
  `const hold = 'hold-' + world.seed;
   if (existsSync(hold)) writeFileSync('held-' + world.seed, String(process.pid));
   while (existsSync(hold)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
   return 'done';`,
  "import { existsSync, writeFileSync } from 'node:fs';",
);

describeWithRedis('the queue', () => {
  it('gives the rows of a local batch, though a worker is killed mid-job and Redis restarts empty', async () => {
    const home = folderWith({ 'duel.json': MESH_DUEL, 'art/my floor.obj': FLOOR_OBJ, 'hold.mjs': HOLD });
    const away = folderWith({ 'hold.mjs': HOLD, 'hold-15': '', 'hold-135': '' });
    const heldBy = (seed) => until(() => existsSync(join(away, `held-${seed}`)) && Number(read(away, `held-${seed}`)));
    const redis = await startRedis();
    const workers = await Promise.all([1, 2, 3].map(() => startWorker(redis.url, away, '--plugin', 'hold.mjs')));
    const args = 'batch duel.json --runs 260 --plugin hold.mjs --json --out'.split(' ');
    const batch = await startHeistlab([...args, 'queue.csv', '--queue', redis.url], { cwd: home });

    const pid = await heldBy(15);
    const victim = workers.find(({ child }) => child.pid === pid);
    victim.child.kill('SIGKILL');
    await victim.ended;
    rmSync(join(away, 'hold-15'));

    await heldBy(135);
    redis.child.kill('SIGKILL');
    await redis.ended;
    await batch.printed(/Lost Redis/);
    await startRedis([], redis.port);
    rmSync(join(away, 'hold-135'));

    const queued = await batch.ended;
    const local = await heistlab([...args, 'local.csv'], { cwd: home });
    expect(queued, queued.stderr).toMatchObject({ status: 0, stdout: local.stdout });
    expect(read(home, 'queue.csv')).toBe(read(home, 'local.csv'));
    expect(new Set(records(home, 'queue.csv').map(({ seed }) => seed)).size).toBe(260);

    for (const { child, ended } of workers.filter((worker) => worker !== victim)) {
      child.kill('SIGINT');
      expect((await ended).status).toBe(130);
    }
    for (const { output } of [batch, ...workers]) {
      expect(output.stdout + output.stderr).not.toContain(PASSWORD);
      expect(output.stderr).not.toMatch(STACK);
    }
  });

  it('a worker refuses a job of another version, or with a plugin that it lacks or has otherwise', async () => {
    const plugin = pluginWith("return 'done';");
    const cwd = folderWith({
      'duel.json': DUEL,
      'p.mjs': plugin,
      'edited.mjs': plugin.replace('2000', '1000'),
      'q.mjs': plugin.replace('meddler', 'stranger'),
    });
    const { url } = await startRedis();
    await startWorker(url, cwd, '--plugin', 'p.mjs');
    const args = ['batch', 'duel.json', '--runs', '4', '--json'];
    const refusal = (text) => ({ status: 1, stdout: '', stderr: expect.stringContaining(text) });
    const queued = (...more) => heistlab([...args, '--queue', url, ...more], { cwd });
    expect(await queued('--plugin', 'q.mjs')).toMatchObject(refusal('lacks the plugin "stranger"'));
    expect(await queued('--plugin', 'edited.mjs')).toMatchObject(refusal('"meddler" differs'));
    expect((await queued()).stdout).toBe((await heistlab(args, { cwd })).stdout);

    const code = await built('code');
    const older = `${code}-older`;
    cpSync(code, older, { recursive: true });
    for (const name of readdirSync(older))
      writeFileSync(join(older, name), read(older, name).replaceAll(`"${VERSION}"`, '"0.0.1"'));
    const old = start(process.execPath, [join(older, 'heistlab.js'), ...args, '--queue', url], { cwd });
    expect(await old.ended).toMatchObject(refusal(`it runs Heistlab ${VERSION}, and the job needs 0.0.1`));
  });

  it('says that it waits for a worker, and on Ctrl-C takes back its jobs', async () => {
    const { url } = await startRedis();
    const batch = await startHeistlab(['batch', 'duel.json', '--queue', url], {
      cwd: folderWith({ 'duel.json': DUEL }),
    });
    await batch.printed(/Waiting for a worker/);
    const redis = new Redis(url);
    expect(await redis.llen('bull:heistlab:wait')).toBeGreaterThan(0);
    batch.child.kill('SIGINT');
    expect((await batch.ended).status).toBe(130);
    expect([await redis.llen('bull:heistlab:wait'), await redis.keys('heistlab:*')]).toEqual([0, []]);
    redis.disconnect();
  });

  it('names a wrong password, a dead server and a wrong URL, and never prints the password', async () => {
    const redis = await startRedis();
    const fails = async (args, status, message) => {
      const result = await heistlab(args, { cwd: folderWith({ 'duel.json': DUEL }) });
      expect([result.status, result.stderr]).toEqual([status, expect.stringMatching(message)]);
      expect(result.stderr).not.toContain(PASSWORD);
      expect(result.stderr).not.toMatch(STACK);
    };
    await fails(
      ['worker', '--queue', redis.url.replace('@', 'x@')],
      1,
      /^Cannot use Redis at redis:\/\/127.0.0.1:\d+: WRONGPASS/,
    );
    await fails(['worker', '--queue', redis.url.replace('redis:', 'http:')], 2, /--queue takes a URL/);
    await fails(['batch', `--queu=${redis.url}`], 2, /unknown option/);
    await fails(['batch', redis.url], 2, /Cannot read/);
    redis.child.kill('SIGKILL');
    await redis.ended;
    await fails(['batch', 'duel.json', '--queue', redis.url], 1, /^Cannot use Redis at .*: connection refused\.\n$/);
  });
});
