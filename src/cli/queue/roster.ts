// The workers of one database, as a sorted set scored by when each last reported. CLIENT LIST would mix in other
// databases, and many servers forbid it.
import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { EXPIRY, WORKERS_KEY } from './protocol.ts';

/** Seconds of silence after which a worker no longer counts. */
const GONE_AFTER = 5;

/** By the server's clock, since the machines' own may disagree. */
async function secondsNow(redis: Redis): Promise<number> {
  return Number((await redis.time())[0]);
}

export function rosterEntry(threads: number): string {
  return `${threads}:${randomUUID()}`;
}

export async function reportIn(redis: Redis, entry: string): Promise<void> {
  const now = await secondsNow(redis);
  await Promise.all([
    redis.zremrangebyscore(WORKERS_KEY, 0, now - EXPIRY),
    redis.zadd(WORKERS_KEY, now, entry),
    redis.expire(WORKERS_KEY, EXPIRY),
  ]);
}

export async function signOff(redis: Redis, entry: string): Promise<void> {
  await redis.zrem(WORKERS_KEY, entry);
}

export async function countThreads(redis: Redis): Promise<number> {
  const entries = await redis.zrangebyscore(WORKERS_KEY, (await secondsNow(redis)) - GONE_AFTER, '+inf');
  return entries.reduce((sum, entry) => sum + (Number.parseInt(entry, 10) || 1), 0);
}
