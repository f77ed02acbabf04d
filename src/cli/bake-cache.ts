import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import type { LevelGeometry } from '../core/geometry.ts';
import { VERSION } from '../core/version.ts';
import { Recent } from '../lab/recent.ts';
import type { Level } from '../level/level.ts';
import { levelKey, loadLevel, saveLevel } from '../level/store.ts';
import { killable } from './interrupt.ts';
import { writeOutput } from './output.ts';

const FOLDER = process.env.HEISTLAB_CACHE || envPaths('heistlab', { suffix: '' }).cache;
const EXTENSION = '.baked-level';
const FILES_KEPT = 100;

const inMemory = new Recent<Level>(4);

function read(file: string): Level | null {
  try {
    return loadLevel(readFileSync(file));
  } catch {
    return null;
  }
}

function store(file: string, level: Level): void {
  try {
    mkdirSync(FOLDER, { recursive: true });
    writeOutput(file, saveLevel(level));
    const entries = readdirSync(FOLDER)
      .filter((name) => name.endsWith(EXTENSION))
      .map((name) => ({ name, written: statSync(join(FOLDER, name)).mtimeMs }))
      .sort((a, b) => b.written - a.written);
    for (const { name } of entries.slice(FILES_KEPT)) rmSync(join(FOLDER, name));
  } catch {
    // A cache that cannot be written only costs the next run a bake.
  }
}

/** The same level as `bakeLevel` gives, from disk if it has been baked before. */
export async function bakeCached(geometry: LevelGeometry): Promise<Level> {
  const file = join(FOLDER, `${VERSION}-${levelKey(geometry)}${EXTENSION}`);
  let level = inMemory.get(file) ?? read(file);
  if (!level) {
    const { bakeLevel } = await import('../level/bake.ts');
    level = killable(() => bakeLevel(geometry));
    store(file, level);
  }
  return inMemory.set(file, level);
}
