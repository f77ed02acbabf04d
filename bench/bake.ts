import type { LevelGeometry } from '../src/core/geometry.ts';
import { bakeLevel } from '../src/level/bake.ts';
import { walkableArea } from '../src/level/inspect.ts';
import { saveLevel } from '../src/level/store.ts';
import { generateScene } from '../src/scene/generate/index.ts';
import { loadScene } from '../src/scene/index.ts';
import { agree, type Figure, formatBytes, formatNumber, formatTime, QUICK, race } from './harness.ts';

async function building(width: number, depth: number): Promise<LevelGeometry> {
  return (await loadScene(generateScene(1, { width, depth, storeys: 2 }))).level;
}

/** The process's peak only rises, so the smaller level must be measured first. */
function measure(geometry: LevelGeometry, residentAtRest: number): { area: number; saved: number; peak: number } {
  const level = bakeLevel(geometry);
  const peak = process.resourceUsage().maxRSS * 1024 - residentAtRest;
  return { area: walkableArea(level), saved: saveLevel(level).length, peak };
}

export async function run(): Promise<Figure[]> {
  // The street round a building grows more slowly than its floors, so the larger is more than ten times the plan.
  const [smallGeometry, largeGeometry] = [await building(30, 20), await building(120, 76)];
  const resident = process.memoryUsage.rss();
  const small = measure(smallGeometry, resident);
  const large = measure(largeGeometry, resident);
  const areas = `${formatNumber(large.area)} m² against ${formatNumber(small.area)} m² walkable`;
  agree(large.area >= small.area * 10 && large.area < small.area * 11, `not ten times the floor: ${areas}`);

  const bake = (geometry: LevelGeometry) => (): number => {
    bakeLevel(geometry);
    return 1;
  };
  const times = await race(
    { small: bake(smallGeometry), large: bake(largeGeometry) },
    { rounds: QUICK ? 1 : 3, warmUps: 0 },
  );
  const figure = (what: string, more: number, less: number, format: (value: number) => string): Figure => ({
    work: `Ten times the floor: ${what}`,
    detail: `${format(more)} against ${format(less)}; ${areas}`,
    value: more / less,
    target: { atMost: 15 },
  });
  return [
    figure('bake time', times.large, times.small, formatTime),
    figure('peak memory added by the bake', large.peak, small.peak, formatBytes),
    figure('size of the baked level', large.saved, small.saved, formatBytes),
  ];
}
