import { once } from 'node:events';
import { createServer } from 'node:net';
import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { folderWith, start, startHeistlab } from '../support/command.ts';
import { REDIS } from '../support/programs.ts';

export const PASSWORD = 'hunter2';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** It saves nothing, so a restart loses every job. */
export async function startRedis(more = [], port = undefined) {
  port ??= await freePort();
  const args = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--requirepass', PASSWORD, ...more];
  const server = start(REDIS, args, { cwd: folderWith() });
  await server.printed(/Ready to accept connections/);
  return { ...server, port, url: `redis://:${PASSWORD}@127.0.0.1:${port}` };
}

export function clientOf(url) {
  const client = new Redis(url).on('error', () => {});
  onTestFinished(() => client.disconnect());
  return client;
}

export async function startWorker(url, cwd, ...more) {
  const worker = await startHeistlab(['worker', '--queue', url, '--workers', '1', ...more], { cwd });
  await worker.printed(/Taking runs/);
  return worker;
}
