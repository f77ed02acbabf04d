import { program } from 'commander';
import { bakeLevel, loadScene, shippedSceneText } from '../../src/index.ts';
import { positive } from '../options.ts';
import { auditFalls } from './audit.ts';

const { runs, seed } = program
  .name('npm run soak:falls --')
  .description('Holds every reason that the sandbox gives for a fall in `bank` against the frames of its run.')
  .option('--runs <n>', 'how many seeds', positive, 200)
  .option('--seed <n>', 'the first of them', positive, 1)
  .parse()
  .opts<{ runs: number; seed: number }>();

const scene = await loadScene(await shippedSceneText('bank'));
const level = bakeLevel(scene.level);
const totals = {};
let failed = 0;
for (let next = seed; next < seed + runs; next++) {
  const { counts, faults } = auditFalls(scene, level, next);
  for (const [what, count] of Object.entries(counts)) totals[what] = (totals[what] ?? 0) + count;
  for (const fault of faults) console.log(`FAILED ${fault}`);
  failed += faults.length;
}
for (const what of Object.keys(totals).sort()) console.log(`${totals[what].toLocaleString('en').padStart(12)} ${what}`);
console.log(`${failed} failures`);
process.exitCode = failed > 0 ? 1 : 0;
