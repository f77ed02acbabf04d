import { hostname } from 'node:os';
import { type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { VERSION } from '../../core/version.ts';
import { Recent } from '../../lab/recent.ts';
import type { Runner } from '../../lab/runner.ts';
import type { Plugin } from '../../roles/extensions.ts';
import { type Scene, unpackScene } from '../../scene/index.ts';
import { interrupted, untilInterrupted } from '../interrupt.ts';
import { causeOf, say } from '../messages.ts';
import type { WorkerOptions } from '../options.ts';
import { loadPlugins } from '../plugins.ts';
import { createPool } from '../pool.ts';
import { addressOf, connect } from '../queue/connection.ts';
import { type Answer, EXPIRY, QUEUE_NAME, type QueueJob, type Reply, workerName } from '../queue/protocol.ts';
import { type PluginStamp, stampPlugins } from '../stamps.ts';

/** Milliseconds of silence after which a worker's jobs go to the others. */
const LOCK_DURATION = 4000;
const SCENES_KEPT = 8;

interface Installed extends PluginStamp {
  file: string;
  plugin: Plugin;
}

/** Runs each job with exactly the plugins that it names, since any other could change its results. */
class Workshop {
  readonly #scenes = new Recent<Scene>(SCENES_KEPT);
  readonly #pools = new Map<string, Runner>();
  readonly #redis: Redis;
  readonly #threads: number;
  readonly #installed: Installed[];

  constructor(redis: Redis, threads: number, installed: Installed[]) {
    this.#redis = redis;
    this.#threads = threads;
    this.#installed = installed;
  }

  /** Null if Redis has lost the scene: the study sends both again. */
  async run(job: QueueJob): Promise<Answer | null> {
    const { version, sceneKey, overrides, firstSeed, count } = job;
    if (version !== VERSION) throw new Error(`it runs Heistlab ${VERSION}, and the job needs ${version}.`);
    const chosen = job.plugins.map(({ name, hash }) => {
      const own = this.#installed.find((plugin) => plugin.name === name);
      if (!own) throw new Error(`it lacks the plugin "${name}". Start it with --plugin.`);
      if (own.hash !== hash) throw new Error(`its file of the plugin "${name}" differs from the job's.`);
      return own;
    });
    const [plugins, files] = [chosen.map(({ plugin }) => plugin), chosen.map(({ file }) => file)];

    let scene = this.#scenes.get(sceneKey);
    if (!scene) {
      const packed = await this.#redis.get(sceneKey);
      if (packed === null) return null;
      scene = this.#scenes.set(sceneKey, unpackScene(JSON.parse(packed), plugins));
      say(`Running ${scene.name}.`);
    }
    const pool = this.#pools.get(files.join('\0')) ?? createPool(this.#threads, plugins);
    this.#pools.set(files.join('\0'), pool);
    return { outcomes: await pool.run({ scene, overrides, firstSeed, count }) };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#pools.values()].map((pool) => pool.close()));
  }
}

export async function worker({ queue, workers: threads, plugin: files = [] }: WorkerOptions): Promise<void> {
  const plugins = await loadPlugins(files);
  const stamps = stampPlugins(plugins);
  const redis = await connect(queue);
  const workshop = new Workshop(
    redis,
    threads,
    stamps.map((stamp, i) => ({ ...stamp, file: files[i], plugin: plugins[i] })),
  );

  async function take({ id = '', data }: Job<QueueJob>): Promise<void> {
    const answer = await workshop.run(data).catch((error): Answer | null => {
      if (interrupted.aborted) return null;
      const refused = `The worker on ${hostname()} refused a job: ${causeOf(error)}`;
      say(refused);
      return { refused };
    });
    if (!answer) return;
    const reply: Reply = { ...answer, jobId: id };
    await redis.multi().rpush(data.replyTo, JSON.stringify(reply)).expire(data.replyTo, EXPIRY).exec();
  }

  const taker = new Worker(QUEUE_NAME, take, {
    connection: redis,
    name: workerName(threads),
    // One more than the threads, so that none waits for the network.
    concurrency: threads + 1,
    lockDuration: LOCK_DURATION,
    stalledInterval: LOCK_DURATION / 2,
    runRetryDelay: LOCK_DURATION / 4,
  });
  // An outage is reported once by the connection, and the study sends again whatever it costs.
  taker.on('error', () => {});
  await taker.waitUntilReady();
  say(`Taking runs from ${addressOf(queue)} on ${threads} ${threads === 1 ? 'thread' : 'threads'}. Ctrl-C stops.`);
  await untilInterrupted();
  await Promise.all([taker.close(), workshop.close()]);
  redis.disconnect();
}
