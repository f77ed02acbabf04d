import type { Overrides } from '../src/core/commands.ts';
import { bakeLevel } from '../src/level/bake.ts';
import type { Level } from '../src/level/level.ts';
import { levelKey } from '../src/level/store.ts';
import { type GenerateOptions, generateScene } from '../src/scene/generate/index.ts';
import { loadScene, type Scene, withOverrides } from '../src/scene/index.ts';
import { shippedSceneText } from '../src/scene/shipped.ts';
import { createWorld, resetWorld } from '../src/sim/index.ts';
import { DEVICE_PROBES } from './device-probes.ts';
import { FIELDCRAFT_PROBES } from './fieldcraft-probes.ts';
import { hiddenEnemyChangesNothing, withGhost } from './hidden-enemy.ts';
import { NOTICE_PROBES } from './notice-probes.ts';
import { PEOPLE_PROBES } from './people-probes.ts';
import { type Sample, PROBES as USUAL_PROBES } from './probes.ts';

import { SPARRING_PROBES } from './sparring-probes.ts';
import { STAGINGS } from './stagings.ts';

const PROBES = {
  ...USUAL_PROBES,
  ...PEOPLE_PROBES,
  ...SPARRING_PROBES,
  ...NOTICE_PROBES,
  ...DEVICE_PROBES,
  ...FIELDCRAFT_PROBES,
};

export type Kind = 'heist' | 'skirmish' | 'ambush' | 'getaway';
/** A shipped scene by name, or a generated building. */
export type Place = string | (GenerateOptions & { building: number });

export interface Trial {
  place: Place;
  overrides: Overrides;
  /** The team that the probe looks at. */
  team: string;
  probe: keyof typeof PROBES | 'hiddenEnemy';
  /** Recasts the scene, afresh for each seed. */
  staging?: keyof typeof STAGINGS;
  /** Reverses the order of the teams in the file. */
  swap: boolean;
  firstSeed: number;
  runs: number;
}

const levels = new Map<string, Level>();

function levelOf(scene: Scene): Level {
  const key = levelKey(scene.level);
  const level = levels.get(key) ?? bakeLevel(scene.level);
  levels.set(key, level);
  return level;
}

/** One sample for each seed, in order. */
export async function runTrial(trial: Trial): Promise<Sample[]> {
  const { place, overrides, team, probe, staging, swap, firstSeed, runs } = trial;
  const source = typeof place === 'string' ? await shippedSceneText(place) : generateScene(place.building, place);
  const written = await loadScene(source);
  const teams = Object.fromEntries(Object.entries(written.source.teams as object).reverse());
  const plain = swap ? await loadScene({ ...written.source, teams }) : written;
  if (staging && probe !== 'hiddenEnemy') {
    const samples: Sample[] = [];
    for (let seed = firstSeed; seed < firstSeed + runs; seed++) {
      const staged = withOverrides(await loadScene(STAGINGS[staging](plain, seed, levelOf(plain))), overrides);
      samples.push(PROBES[probe](createWorld(staged, levelOf(staged), { seed }), team));
    }
    return samples;
  }
  const scene = withOverrides(probe === 'hiddenEnemy' ? await withGhost(plain) : plain, overrides);
  const world = createWorld(scene, levelOf(scene));
  return Array.from({ length: runs }, (_, run) => {
    resetWorld(world, firstSeed + run);
    return probe === 'hiddenEnemy' ? hiddenEnemyChangesNothing(world) : PROBES[probe](world, team);
  });
}
