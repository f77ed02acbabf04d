import type { Redis } from 'ioredis';
import type { Plugin } from '../../api/plugin.ts';
import { InputError } from '../../core/errors.ts';
import { VERSION } from '../../core/version.ts';
import { Recent } from '../../lab/recent.ts';
import type { Runner } from '../../lab/runner.ts';
import { plainJob } from '../../lab/runner.ts';
import { type Scene, unpackScene } from '../../scene/index.ts';
import { say } from '../messages.ts';
import { createPool } from '../pool.ts';
import { type PluginStamp, stampPlugins } from '../stamps.ts';
import { bakeApart } from './bake-apart.ts';
import type { Answer, QueueJob } from './protocol.ts';

const SCENES_KEPT = 8;

interface Installed extends PluginStamp {
  plugin: Plugin;
}

/** Runs each job with exactly the plugins that it names, since any other could change its results. */
export class Workshop {
  readonly #scenes = new Recent<Scene>(SCENES_KEPT);
  readonly #pools = new Map<string, Runner>();
  readonly #redis: Redis;
  readonly #threads: number;
  readonly #installed: Installed[];

  constructor(redis: Redis, threads: number, plugins: Plugin[]) {
    this.#redis = redis;
    this.#threads = threads;
    this.#installed = stampPlugins(plugins).map((stamp, i) => ({ ...stamp, plugin: plugins[i] }));
  }

  /** Null if Redis has lost the scene: the study sends both again. */
  async run(job: QueueJob): Promise<Answer | null> {
    const { version, sceneKey } = job;
    if (version !== VERSION) throw new Error(`it runs Heistlab ${VERSION}, and the job needs ${version}.`);
    const plugins = job.plugins.map(({ name, hash }) => {
      const own = this.#installed.find((plugin) => plugin.name === name);
      if (!own) throw new Error(`it lacks the plugin "${name}". Start it with --plugin.`);
      if (own.hash !== hash) throw new Error(`its file of the plugin "${name}" differs from the job's.`);
      return own.plugin;
    });

    let scene = this.#scenes.get(sceneKey);
    if (!scene) {
      const packed = await this.#redis.get(sceneKey);
      if (packed === null) return null;
      scene = this.#scenes.set(sceneKey, unpackScene(JSON.parse(packed), plugins));
      say(`Running ${scene.name}.`);
    }
    const poolKey = JSON.stringify(job.plugins);
    const pool = this.#pools.get(poolKey) ?? createPool(this.#threads, plugins, bakeApart);
    this.#pools.set(poolKey, pool);
    try {
      return { outcomes: await pool.run(plainJob({ ...job, scene })) };
    } catch (error) {
      if (error instanceof InputError) return { badInput: error.message };
      throw error;
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#pools.values()].map((pool) => pool.close()));
  }
}
