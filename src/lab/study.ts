import type { Plugin } from '../api/plugin.ts';
import type { Overrides } from '../core/commands.ts';
import { assertWhole, checkOptions, InputError, unknownName } from '../core/errors.ts';
import { matchName } from '../core/names.ts';
import { MAX_SEED } from '../core/random.ts';
import { VERSION } from '../core/version.ts';
import { type Scene, withOverrides } from '../scene/index.ts';
import { editsOf } from '../scene/overrides.ts';
import { Questions } from './ask/questions.ts';
import type { Watch } from './ask/watch.ts';
import { bakeHere, bakeOnce } from './bake-once.ts';
import { GroundCheck } from './ground-check.ts';
import { createLocalRunner } from './local-runner.ts';
import { LAB_OPTIONS } from './option-names.ts';
import { labelOf } from './replay.ts';
import { type Job, type Outcome, plainJob, type Row, type Runner } from './runner.ts';
import type { Citation, LabOptions } from './types.ts';

export const DEFAULT_RUNS = 200;
const MAX_RUNS = 100_000_000;

/** Few enough to cancel at once, enough to hide the trip to a worker. */
const RUNS_PER_JOB = 10;
const JOBS_AHEAD_PER_WORKER = 3;

export function assertCount(name: string, value: number, least = 1, most = MAX_RUNS): void {
  assertWhole(name, value, least, most);
}

export function teamNames(scene: Scene): string[] {
  return scene.teams.map((team) => team.name);
}

/** The teams that can win in this scene or in one of these variants of it. No other has a win rate. */
export function contendersOf(scene: Scene, ...variants: Scene[]): string[] {
  return teamNames(scene).filter((_, team) => [scene, ...variants].some(({ teams }) => !teams[team].bystands));
}

/** What batch, compare, sweep and tune have in common: checks, ordered jobs, rows, progress and a citation. */
export class Study {
  readonly scenes: Scene[];
  readonly seed: number;
  readonly plugins: Plugin[];
  readonly ground: GroundCheck;
  /** The names of its metrics. */
  readonly metrics: string[];
  /** Null if it asks only for results. */
  readonly questions: Questions | null;
  /** The runs foreseen. */
  total = 0;
  #done = 0;
  readonly #options: LabOptions;
  readonly #runner: Runner;
  /** For each scene, the checked variants in which other teams can win. */
  readonly #recast = new Map<Scene, Scene[]>();

  constructor(scenes: Scene | Scene[], options: LabOptions, watch: Watch = {}) {
    this.scenes = [...new Set([scenes].flat())];
    if (this.scenes.length === 0) throw new InputError('The lab needs at least one scene.');
    if (!this.scenes.every((scene) => scene?.hash))
      throw new InputError('The lab takes scenes, as `await loadScene(...)` gives them.');
    checkOptions('The lab', options, LAB_OPTIONS);
    this.seed = options.seed ?? 1;
    assertCount('seed', this.seed, 0, MAX_SEED);
    this.plugins = options.plugins ?? [];
    this.#options = options;
    this.metrics = Object.keys(options.metrics ?? {});
    const isWatching = this.metrics.length > 0 || watch.profile || (watch.searches ?? []).length > 0;
    this.questions = isWatching
      ? new Questions(this.scenes, this.plugins, { ...watch, metrics: options.metrics })
      : null;
    this.#runner = options.runner ?? createLocalRunner({ plugins: this.plugins });
    const bake = this.#runner.bake ?? bakeOnce(bakeHere);
    this.ground = new GroundCheck(
      this.scenes,
      async (geometry) => {
        options.signal?.throwIfAborted();
        return bake(geometry);
      },
      this.plugins,
    );
  }

  /** Refuses a study that is too large, or whose seeds would wrap round and repeat. */
  plan(total: number, seeds: number): void {
    if (total > MAX_RUNS) throw new InputError(`That would be ${total} runs; the most is ${MAX_RUNS}.`);
    if (this.seed + seeds - 1 > MAX_SEED) {
      throw new InputError(`${seeds} seeds from ${this.seed} would pass the largest seed, ${MAX_SEED}.`);
    }
    this.total = total;
  }

  /** Refuses values that some scene cannot take, or with which it would never end. */
  check(values: Overrides): void {
    for (const scene of this.scenes) {
      const variant = withOverrides(scene, values, this.plugins);
      if (variant.endless) {
        throw new InputError(`${scene.file}: an endless scene has no winner to count. Set endless to false.`);
      }
      const [known, own] = [this.contenders(scene), contendersOf(variant)];
      if (own.length === 0) throw new InputError(`${scene.file}: no team has a goal, so there is no winner to count.`);
      if (own.some((team) => !known.includes(team)))
        this.#recast.set(scene, [...(this.#recast.get(scene) ?? []), variant]);
    }
  }

  /** The teams that can win, with any of the values checked so far. */
  contenders(scene: Scene): string[] {
    return contendersOf(scene, ...(this.#recast.get(scene) ?? []));
  }

  /** The values as the scene understands them: "0.5" from a command line becomes 0.5. */
  typed(values: Overrides): Overrides {
    const edits = editsOf(this.scenes[0], values, this.plugins);
    return Object.fromEntries(Object.keys(values).map((path, index) => [path, edits[index].value]));
  }

  /** A path may be written in other letter case, or with an id for an index. */
  canonical(path: string): string {
    return editsOf(this.scenes[0], { [path]: 0 }, this.plugins)[0].path.join('.');
  }

  /** Of two values for one parameter only the last would count. */
  refuseRepeats(paths: string[], fault: string): void {
    const twice = paths.map((path) => this.canonical(path)).find((path, index, all) => all.indexOf(path) !== index);
    if (twice) throw new InputError(`${twice} ${fault}`);
  }

  /** The team that a user means by this name. Each of `scenes` must have it. */
  team(name: string, scenes: Scene[] = this.scenes): string {
    const team = matchName(name, this.scenes.flatMap(teamNames)) ?? name;
    const lacking = scenes.find((scene) => !teamNames(scene).includes(team));
    if (lacking) throw new InputError(`${lacking.file}: ${unknownName('team', name, teamNames(lacking))}`);
    return team;
  }

  /** As `team`, for one whose wins are to be counted. */
  contender(name: string, scenes: Scene[] = this.scenes): string {
    const team = this.team(name, scenes);
    if (scenes.every((scene) => this.contenders(scene).includes(team))) return team;
    throw new InputError(`Team ${team} has no goal, so it neither wins nor loses.`);
  }

  label(scene: Scene): string {
    return labelOf(scene, this.scenes);
  }

  cite(scenes: Scene[], values: Overrides = {}): Citation {
    return {
      version: VERSION,
      sceneHash: scenes.map((scene) => scene.hash).join('+'),
      scene: scenes.map((scene) => this.label(scene)).join(' + '),
      seed: this.seed,
      overrides: { ...scenes[0].overrides, ...values },
    };
  }

  /** The result over all scenes, with each one's own when there are several. */
  pool<Result>(resultOf: (scenes: Scene[]) => Result): Result & { scenes?: Result[] } {
    this.questions?.refuseUnproved();
    const each = this.scenes.length > 1 ? { scenes: this.scenes.map((scene) => resultOf([scene])) } : {};
    return { ...resultOf(this.scenes), ...each };
  }

  /** Cuts long runs of seeds into jobs, keeping whatever else the caller put on them. */
  *split<J extends Job>(wholes: Iterable<J>): Generator<J> {
    for (const whole of wholes) {
      for (let at = 0, length = 0; at < whole.count; at += length) {
        // Jobs shorten toward the end, so that no worker stands idle through another's last.
        const share = (this.total - this.#done) / this.#runner.size / (JOBS_AHEAD_PER_WORKER + 2);
        length = Math.max(1, Math.min(RUNS_PER_JOB, Math.floor(share)));
        yield { ...whole, firstSeed: whole.firstSeed + at, count: Math.min(length, whole.count - at) };
      }
    }
  }

  /** Yields in the jobs' order, however they finish. A slow reader holds back new jobs, so memory stays level. */
  async *run<J extends Job>(jobs: Iterable<J>): AsyncGenerator<[J, Outcome[]]> {
    const { signal } = this.#options;
    signal?.throwIfAborted();
    this.advance(0);
    const ahead: { job: J; outcomes: Promise<Outcome[]>; control: AbortController }[] = [];
    let interrupt: (reason: unknown) => void = () => {};
    const onAbort = (): void => interrupt(signal?.reason);
    const oldest = async (): Promise<[J, Outcome[]]> => {
      signal?.throwIfAborted();
      const outcomes = await new Promise<Outcome[]>((resolve, reject) => {
        interrupt = reject;
        ahead[0].outcomes.then(resolve, reject);
      });
      for (const outcome of outcomes) this.questions?.see(outcome);
      return [ahead.splice(0, 1)[0].job, outcomes];
    };
    signal?.addEventListener('abort', onAbort);
    try {
      for (const job of jobs) {
        const control = new AbortController();
        const outcomes = this.#runner.run(plainJob({ watch: this.questions?.watch, ...job }), control.signal);
        // Its failure is met when its turn comes, or not at all if the study ends first.
        outcomes.catch(() => {});
        ahead.push({ job, outcomes, control });
        if (ahead.length >= this.#runner.size * JOBS_AHEAD_PER_WORKER) yield await oldest();
      }
      while (ahead.length > 0) yield await oldest();
    } finally {
      signal?.removeEventListener('abort', onAbort);
      for (const { control } of ahead) control.abort(signal?.reason);
    }
  }

  /** Each run of these jobs, in order, once the caller's `onRow` has had it. */
  async *rows<J extends Job>(wholes: Iterable<J>, group?: string): AsyncGenerator<[J, Row]> {
    for await (const [job, outcomes] of this.run(this.split(wholes))) {
      for (const outcome of outcomes) {
        const row = { scene: job.scene, group, values: job.overrides, outcome };
        await this.emit(row);
        yield [job, row];
      }
    }
  }

  async emit(row: Row): Promise<void> {
    this.#options.signal?.throwIfAborted();
    await this.#options.onRow?.(row);
    this.advance(1);
  }

  advance(runs: number): void {
    this.#done += runs;
    this.#options.onProgress?.({ done: this.#done, total: Math.max(this.#done, this.total) });
  }
}
