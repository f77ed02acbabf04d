import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { program } from 'commander';
import { generateScene } from '../../src/scene/generate/index.ts';
import { SHIPPED_NAMES, shippedSceneText } from '../../src/scene/shipped.ts';
import { positive } from '../options.ts';
import { findDiffering, type Subject } from './compare.ts';

const ROOT = join(import.meta.dirname, '../..');

const { runs, seed, buildings } = program
  .name('npm run soak:replays --')
  .description('Checks that a seed ends on one hash: alone, in a batch on one worker and on two, and after a restore.')
  .option('--runs <n>', 'seeds of each shipped scene, and of the generated buildings between them', positive, 2000)
  .option('--seed <n>', 'the first of them', positive, 1)
  .option('--buildings <n>', 'how many to generate', positive, 20)
  .parse()
  .opts<{ runs: number; seed: number; buildings: number }>();

function generated(building: number, folder: string): Subject {
  const kind = building % 2 ? 'heist' : 'skirmish';
  const text = JSON.stringify(generateScene(building, { kind, storeys: 1 + (building % 3) }));
  const scene = join(folder, `building-${building}.json`);
  writeFileSync(scene, text);
  return { scene, text, firstSeed: seed, runs: Math.ceil(runs / buildings) };
}

// Inside the project, where the build finds the packages that it leaves out.
mkdirSync(join(ROOT, 'node_modules/.cache'), { recursive: true });
const folder = mkdtempSync(join(ROOT, 'node_modules/.cache/heistlab-replays-'));
try {
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts', '--out', folder, 'code'], {
    cwd: ROOT,
    stdio: 'inherit',
  });
  const shipped = SHIPPED_NAMES.map(async (scene) => ({
    scene,
    text: await shippedSceneText(scene),
    firstSeed: seed,
    runs,
  }));
  const subjects = [
    ...(await Promise.all(shipped)),
    ...Array.from({ length: buildings }, (_, i) => generated(i + 1, folder)),
  ];
  let failed = 0;
  for (const subject of subjects) {
    const differing = await findDiffering(join(folder, 'code'), folder, subject);
    for (const line of differing) console.log(`FAILED ${basename(subject.scene)}, ${line}`);
    console.log(`${basename(subject.scene)}: ${subject.runs - differing.length} of ${subject.runs} seeds agree`);
    failed += differing.length;
  }
  console.log(`${failed} failures`);
  process.exitCode = failed > 0 ? 1 : 0;
} finally {
  rmSync(folder, { recursive: true });
}
