import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Plugin } from '../../api/plugin.ts';
import { InputError } from '../../core/errors.ts';
import { VERSION } from '../../core/version.ts';
import type { Job, Outcome, Runner } from '../../lab/runner.ts';
import { packScene, type Scene } from '../../scene/index.ts';
import { bakeCached } from '../bake-cache.ts';
import { digest } from '../digest.ts';
import { causeOf, Failure, say } from '../messages.ts';
import { type PluginStamp, stampPlugins } from '../stamps.ts';
import { connect, isPassing, isRefusal } from './connection.ts';
import { EXPIRY, QUEUE_NAME, type QueueJob, type Reply } from './protocol.ts';
import { countThreads } from './roster.ts';

/** Milliseconds. */
const REVIEW_EVERY = 1000;
const TIDY_WITHIN = 2000;
/** A job that vanishes this often is killing its workers. */
const MOST_SENDS = 10;
const FEWEST_THREADS = 2;

interface Pending {
  data: QueueJob;
  sends: number;
  /** Whether the last review found it neither queued nor answered. */
  missing: boolean;
  resolve(outcomes: Outcome[]): void;
  reject(reason: unknown): void;
}

/**
 * Sends jobs to `heistlab worker`s. This side holds the truth, and sends again whatever Redis has lost. A job may so
 * run twice, but it gives the same outcomes both times, and only its first reply counts.
 */
class QueueRunner implements Runner {
  readonly bake = bakeCached;
  size = FEWEST_THREADS;
  readonly #redis: Redis;
  readonly #inbox: Redis;
  readonly #queue: Queue;
  readonly #plugins: PluginStamp[];
  readonly #replyTo = `${QUEUE_NAME}:replies:${randomUUID()}`;
  readonly #sceneKeys = new Map<Scene, string>();
  readonly #packedScenes = new Map<string, string>();
  readonly #pending = new Map<string, Pending>();
  readonly #closed = new AbortController();
  #hadWorkers = true;

  constructor(redis: Redis, plugins: PluginStamp[]) {
    this.#redis = redis;
    this.#plugins = plugins;
    // The connection reports outages once, for everything that shares its server.
    const onError = (error: unknown): void => {
      if (isRefusal(error)) this.#fail(error);
    };
    this.#inbox = redis.duplicate().on('error', onError);
    const options = { connection: redis, skipVersionCheck: true, streams: { events: { maxLen: 100 } } };
    this.#queue = new Queue(QUEUE_NAME, options).on('error', onError);
    this.#repeat(() => this.#receive());
    this.#repeat(() => this.#review());
  }

  run({ scene, from: _from, ...block }: Job, signal?: AbortSignal): Promise<Outcome[]> {
    signal?.throwIfAborted();
    const [jobId, sceneKey] = [randomUUID(), this.#keyOf(scene)];
    const data = {
      version: VERSION,
      plugins: this.#plugins,
      sceneKey,
      replyTo: this.#replyTo,
      ...block,
    };
    return new Promise((resolve, reject) => {
      const pending = { data, sends: 0, missing: false, resolve, reject };
      this.#pending.set(jobId, pending);
      this.#send(jobId, pending);
      signal?.addEventListener('abort', () => {
        if (this.#pending.delete(jobId)) this.#queue.remove(jobId).catch(() => {});
        reject(signal.reason);
      });
    });
  }

  async close(): Promise<void> {
    this.#closed.abort();
    const tidy = this.#queue.count().then(() => this.#redis.del(this.#replyTo, ...this.#packedScenes.keys()));
    await Promise.race([tidy.catch(() => {}), sleep(TIDY_WITHIN, null, { ref: false })]);
    this.#inbox.disconnect();
    this.#redis.disconnect();
  }

  #keyOf(scene: Scene): string {
    const known = this.#sceneKeys.get(scene);
    if (known) return known;
    const packed = JSON.stringify(packScene(scene));
    const key = `${this.#replyTo}:scene:${digest(packed)}`;
    this.#sceneKeys.set(scene, key);
    this.#packedScenes.set(key, packed);
    this.#redis.set(key, packed, 'EX', EXPIRY).catch((error) => this.#fail(error));
    return key;
  }

  #send(jobId: string, pending: Pending): void {
    pending.missing = false;
    if (++pending.sends > MOST_SENDS) {
      pending.reject(new Failure(`The job from seed ${pending.data.firstSeed} was lost ${MOST_SENDS} times.`));
      return;
    }
    const options = { jobId, removeOnComplete: true, removeOnFail: true };
    this.#queue.add('runs', pending.data, options).catch((error) => this.#fail(error));
  }

  /** An outage makes commands wait, so an error is the server's refusal: it is full, read-only or forbids us. */
  #fail(error: unknown): void {
    if (isPassing(error)) return;
    for (const { reject } of this.#pending.values()) reject(new Failure(`Redis refused the work: ${causeOf(error)}`));
  }

  async #repeat(action: () => Promise<void>): Promise<void> {
    while (!this.#closed.signal.aborted) {
      await action().catch((error) => {
        this.#fail(error);
        return sleep(REVIEW_EVERY, null, { ref: false });
      });
    }
  }

  async #receive(): Promise<void> {
    const [, text] = (await this.#inbox.blpop(this.#replyTo, EXPIRY)) ?? [];
    if (!text) return;
    const reply: Reply = JSON.parse(text);
    const pending = this.#pending.get(reply.jobId);
    this.#pending.delete(reply.jobId);
    if ('refused' in reply) pending?.reject(new Failure(reply.refused));
    else if ('badInput' in reply) pending?.reject(new InputError(reply.badInput));
    else pending?.resolve(reply.outcomes);
  }

  async #review(): Promise<void> {
    const threads = await countThreads(this.#redis);
    this.size = Math.max(FEWEST_THREADS, threads);
    if (this.#pending.size > 0) {
      if (this.#hadWorkers && threads === 0) say('Waiting for a worker. Start one with `heistlab worker --queue URL`.');
      this.#hadWorkers = threads > 0;
    }
    for (const [key, packed] of this.#packedScenes) {
      if (!(await this.#redis.expire(key, EXPIRY))) await this.#redis.set(key, packed, 'EX', EXPIRY);
    }
    const checks = [...this.#pending].map(async ([jobId, pending]) => {
      if ((await this.#queue.getJob(jobId)) || !this.#pending.has(jobId)) return;
      // Its reply may be on its way.
      if (pending.missing) this.#send(jobId, pending);
      else pending.missing = true;
    });
    await Promise.all(checks);
    await sleep(REVIEW_EVERY, null, { ref: false });
  }
}

export async function connectRunner(url: string, plugins: Plugin[]): Promise<Runner> {
  const stamps = stampPlugins(plugins);
  return new QueueRunner(await connect(url), stamps);
}
