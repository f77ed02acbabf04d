import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createServer as createTlsServer } from 'node:tls';
import { generate } from 'selfsigned';
import { expect, it, onTestFinished } from 'vitest';
import { countThreads } from '../../src/cli/queue/roster.ts';
import { folderWith, heistlab, startHeistlab, until } from '../support/command.ts';
import { describeWithRedis } from '../support/programs.ts';
import { clientOf, freePort, PASSWORD, startRedis, startWorker } from './redis.ts';
import { DUEL, STACK } from './scenes.ts';

const BATCH = ['batch', 'duel.json', '--runs', '4', '--workers', '1', '--json'];
const WORKER = ['worker', '--workers', '1'];
/** The rules that docs/lab.md gives. */
const [, LEAST_RIGHTS] = /ACL SETUSER heistlab on >SECRET (.*)/.exec(readFileSync('docs/lab.md', 'utf8'));
const duel = () => folderWith({ 'duel.json': DUEL });

/** A worker and a batch that are both given only this environment agree with a local batch, and have no complaint. */
async function expectToWork(env) {
  const cwd = duel();
  const worker = await startHeistlab(WORKER, { cwd, env });
  await worker.printed(/Taking runs/);
  const [queued, local] = await Promise.all([heistlab(BATCH, { cwd, env }), heistlab(BATCH, { cwd })]);
  expect(queued, queued.stderr).toMatchObject({ status: 0, stdout: local.stdout });
  expect(queued.stderr).not.toMatch(/Waiting|Redis/);
  expect(worker.output.stderr).toMatch(/^Taking runs.*\nRunning Duel.\n$/);
}

function expectRefusal({ status, stderr }, reason) {
  expect([status, stderr]).toEqual([1, expect.stringMatching(reason)]);
  expect(stderr).not.toContain(PASSWORD);
  expect(stderr).not.toMatch(STACK);
}

async function expectBothRefused(url, reason) {
  const ends = [WORKER, BATCH].map((args) => heistlab([...args, '--queue', url], { cwd: duel() }));
  for (const ended of await Promise.all(ends)) expectRefusal(ended, reason);
}

async function listening(server) {
  onTestFinished(() => server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

async function certificate() {
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'localhost' }], { algorithm: 'sha256' });
  const folder = folderWith({ 'cert.pem': cert, 'key.pem': key });
  return { cert, key, certFile: join(folder, 'cert.pem'), keyFile: join(folder, 'key.pem') };
}

async function startWithUser(rules) {
  const server = await startRedis();
  const admin = clientOf(server.url);
  await admin.acl('SETUSER', 'heistlab', 'on', `>${PASSWORD}`, ...rules.split(' '));
  return { admin, url: server.url.replace('//', '//heistlab') };
}

describeWithRedis('the queue over TLS', () => {
  it('works with a trusted certificate, and refuses any other', async () => {
    const [{ certFile, keyFile }, port] = await Promise.all([certificate(), freePort()]);
    const files = ['--tls-cert-file', certFile, '--tls-key-file', keyFile];
    await startRedis(['--tls-port', `${port}`, '--tls-auth-clients', 'no', ...files]);
    const url = `REDISS://:${PASSWORD}@localhost:${port}`;
    await expectToWork({ HEISTLAB_QUEUE: url, NODE_EXTRA_CA_CERTS: certFile });
    await expectBothRefused(url, /^Cannot use Redis at rediss:.*self-signed certificate/);
  });

  it('names the server on every connection, as a proxy in front of several needs', async () => {
    const [{ cert, key, certFile }, redis] = await Promise.all([certificate(), startRedis()]);
    const names = new Set();
    const proxy = createTlsServer({ cert, key }, (socket) => {
      names.add(socket.servername);
      const onward = connect(redis.port, '127.0.0.1');
      for (const end of [socket, onward]) end.on('error', () => {});
      socket.pipe(onward).pipe(socket);
    });
    const url = `rediss://:${PASSWORD}@localhost:${await listening(proxy)}`;
    await expectToWork({ HEISTLAB_QUEUE: url, NODE_EXTRA_CA_CERTS: certFile });
    expect([...names]).toEqual(['localhost']);
  });

  it.each(['REDISS://', 'Rediss://', ' rediss://'])('opens "%s" with a handshake, not the password', async (scheme) => {
    const openings = [];
    const plain = createServer((socket) => socket.once('data', (bytes) => openings.push(bytes) && socket.destroy()));
    const { status } = await heistlab([
      ...WORKER,
      '--queue',
      `${scheme}:${PASSWORD}@127.0.0.1:${await listening(plain)}`,
    ]);
    const TLS_HANDSHAKE = 22;
    expect([status, openings[0][0], Buffer.concat(openings).includes(PASSWORD)]).toEqual([1, TLS_HANDSHAKE, false]);
  });
});

describeWithRedis('the queue on a server with limits', () => {
  it('needs no more rights than its page lists', async () => {
    const { url } = await startWithUser(LEAST_RIGHTS);
    await expectToWork({ HEISTLAB_QUEUE: url });
  });

  it.each(['~other:* +@all', '~* +@all -@scripting', '~* +@all -@write', '~* +@all -@blocking'])(
    'ends a worker and a study under the ACL %s',
    async (rules) => expectBothRefused((await startWithUser(rules)).url, /Redis.*: NOPERM|can't run this command/),
  );

  it.each([
    [['-@scripting'], /NOPERM/],
    [['resetpass', '>changed'], /WRONGPASS/],
  ])('ends a worker whose user is given %j meanwhile, after few calls', async (rules, reason) => {
    const { url, admin } = await startWithUser(LEAST_RIGHTS);
    const worker = await startWorker(url);
    await admin.acl('SETUSER', 'heistlab', ...rules);
    await admin.client('KILL', 'USER', 'heistlab');
    expectRefusal(await worker.ended, reason);
    expect(Number(/total_error_replies:(\d+)/.exec(await admin.info('stats'))[1])).toBeLessThan(100);
  });

  it('says that a cluster will not do, with or without its slots', async () => {
    const { url } = await startRedis(['--cluster-enabled', 'yes', '--cluster-port', `${await freePort()}`]);
    const reason = /it is a Redis Cluster, and the queue needs a single server/;
    await expectBothRefused(url, reason);
    const admin = clientOf(url);
    await admin.call('CLUSTER', 'ADDSLOTSRANGE', 0, 16383);
    await until(async () => (await admin.cluster('INFO')).includes('cluster_state:ok'));
    await expectBothRefused(url, reason);
    await expectBothRefused(`${url}/1`, reason);
  });

  it('counts only the living workers of its own database', async () => {
    const { url } = await startRedis(['--databases', '4']);
    const [stopped, killed] = await Promise.all([2, 3].map((n) => startWorker(`${url}/1`, '.', '--workers', `${n}`)));
    const [first, second] = [clientOf(`${url}/1`), clientOf(`${url}/2`)];
    expect([await countThreads(first), await countThreads(second)]).toEqual([5, 0]);
    const batch = await startHeistlab([...BATCH, '--queue', `${url}/2`], { cwd: duel() });
    await batch.printed(/Waiting for a worker/);
    await startWorker(`${url}/2`);
    expect((await batch.ended).status).toBe(0);

    stopped.child.kill('SIGTERM');
    expect([(await stopped.ended).status, await countThreads(first)]).toEqual([143, 3]);
    killed.child.kill('SIGKILL');
    await until(async () => (await countThreads(first)) === 0);
    await expectBothRefused(`${url}/9`, /DB index is out of range/);
  });

  it('stops a worker on SIGTERM while Redis is away', async () => {
    const redis = await startRedis();
    const worker = await startWorker(redis.url);
    redis.child.kill('SIGKILL');
    await worker.printed(/Lost Redis/);
    worker.child.kill('SIGTERM');
    expect((await worker.ended).status).toBe(143);
  });
});

describeWithRedis('a worker', () => {
  it("keeps its job's lock through a long bake", async () => {
    const [cwd, env, { url }] = [duel(), { HEISTLAB_CACHE: folderWith() }, await startRedis()];
    const local = await heistlab(BATCH, { cwd, env });
    // With a pipe for its entry in the cache, the bake blocks its thread for as long as this test likes.
    const entry = join(env.HEISTLAB_CACHE, readdirSync(env.HEISTLAB_CACHE)[0]);
    const bytes = readFileSync(entry);
    rmSync(entry);
    execFileSync('mkfifo', [entry]);
    await startHeistlab([...WORKER, '--queue', url], { env });
    const batch = await startHeistlab([...BATCH, '--queue', url], { cwd });
    const pipe = await open(entry, 'w');

    const admin = clientOf(url);
    const locks = await admin.keys('bull:heistlab:*:lock');
    await sleep(6000);
    expect(locks).not.toEqual([]);
    expect(await admin.exists(locks)).toBe(locks.length);
    await pipe.writeFile(bytes);
    await pipe.close();
    expect(await batch.ended).toMatchObject({ status: 0, stdout: local.stdout });
  });

  it('reports a value that puts an agent off the ground as a local study does', async () => {
    const [cwd, { url }] = [duel(), await startRedis()];
    await startWorker(url);
    const args = ['compare', 'duel.json', '--runs', '2', '--workers', '1', '--with', 'teams.red.agents.0.at.0=90'];
    const [local, queued] = await Promise.all([heistlab(args, { cwd }), heistlab([...args, '--queue', url], { cwd })]);
    const ending = ({ status, stderr }) => [status, /teams\.red.*/.exec(stderr)?.[0]];
    expect(ending(local)).toEqual([2, expect.stringMatching(/ground/)]);
    expect(ending(queued)).toEqual(ending(local));
  });

  it('takes --queue over the environment, which --no-queue sets aside', async () => {
    const [cwd, { url }] = [duel(), await startRedis()];
    const env = { HEISTLAB_QUEUE: `redis://127.0.0.1:${await freePort()}` };
    await (await startHeistlab([...WORKER, '--queue', url], { env })).printed(/Taking runs/);
    expect((await heistlab([...BATCH, '--no-queue'], { cwd, env })).status).toBe(0);
    expect(await heistlab(WORKER)).toMatchObject({ status: 2, stderr: expect.stringContaining('HEISTLAB_QUEUE') });
    for (const bad of [`${url}?tls=`, url.replace('@', '%@')]) {
      expect(await heistlab([...WORKER, '--queue', bad])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('takes a URL'),
      });
    }
  });
});
