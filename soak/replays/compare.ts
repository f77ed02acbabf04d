import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { parse } from 'csv-parse/sync';
import { randomStream } from '../../src/core/random.ts';

type Library = typeof import('../../src/index.ts');

export interface Subject {
  /** A shipped scene's name, or a scene file. */
  scene: string;
  text: string;
  firstSeed: number;
  runs: number;
}

/** The hash of each seed's run, by the way that it was played. */
type Hashes = Record<string, string[]>;

async function playBatch(
  code: string,
  scratch: string,
  { scene, firstSeed, runs }: Subject,
  workers: number,
): Promise<string[]> {
  const out = join(scratch, `${workers}.csv`);
  const options = Object.entries({ seed: firstSeed, runs, workers, out }).flatMap(([name, value]) => [
    `--${name}`,
    String(value),
  ]);
  const env = { ...process.env, HEISTLAB_CACHE: scratch };
  await promisify(execFile)(process.execPath, [join(code, 'heistlab.js'), 'batch', scene, '--force', ...options], {
    env,
  });
  const rows = parse<{ seed: string; hash: string }>(readFileSync(out), { columns: true });
  const bySeed = new Map(rows.map(({ seed, hash }) => [Number(seed), hash]));
  return Array.from({ length: runs }, (_, i) => bySeed.get(firstSeed + i) ?? 'no row');
}

/** Each seed in a new world on a freshly loaded level, and then from a random tick of that in one much-used world. */
async function playHere(code: string, { text, firstSeed, runs }: Subject): Promise<Hashes> {
  const heistlab: Library = await import(pathToFileURL(join(code, 'index.js')).href);
  const {
    bakeLevel,
    createWorld,
    isOver,
    loadLevel,
    loadScene,
    readResult,
    restore,
    runToEnd,
    saveLevel,
    snapshot,
    step,
  } = heistlab;
  const scene = await loadScene(text);
  const level = bakeLevel(scene.level);
  const bytes = saveLevel(level);
  const used = createWorld(scene, level);
  const [alone, restored]: string[][] = [[], []];
  for (let seed = firstSeed; seed < firstSeed + runs; seed++) {
    const world = createWorld(scene, loadLevel(bytes) as typeof level, { seed });
    const random = randomStream(seed, 'restore');
    let saved = snapshot(world);
    // Every tick is as likely to be the one kept, though the run's length is not known beforehand.
    for (let ticks = 2; !isOver(world); ticks++) {
      if (random() * ticks < 1) saved = snapshot(world);
      step(world);
    }
    alone.push(readResult(world).hash);
    restore(used, saved);
    restored.push(runToEnd(used).hash);
  }
  return { alone, restored };
}

/** Plays each seed in four ways with the build in `code`, and describes those whose hashes differ. */
export async function findDiffering(code: string, scratch: string, subject: Subject): Promise<string[]> {
  const [one, two, here] = await Promise.all([
    playBatch(code, scratch, subject, 1),
    playBatch(code, scratch, subject, 2),
    playHere(code, subject),
  ]);
  const ways = Object.entries({ ...here, 'one worker': one, 'two workers': two });
  return here.alone.flatMap((hash, i) =>
    ways.every(([, hashes]) => hashes[i] === hash)
      ? []
      : `seed ${subject.firstSeed + i}: ${ways.map(([way, hashes]) => `${way} ${hashes[i]}`).join(', ')}`,
  );
}
