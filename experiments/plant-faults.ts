// Plants each fault alone, and asks whether `explain` names it in its first three findings.
// Usage: tsx experiments/plant-faults.ts [FAULT...]
import { unknownName } from '../src/core/errors.ts';
import { explain } from '../src/lab/index.ts';
import { loadScene, withOverrides } from '../src/scene/index.ts';
import { shippedSceneText } from '../src/scene/shipped.ts';
import { FAULTS } from './faults.ts';

const RUNS = 200;

function mergeInto(data: Record<string, unknown>, edit: object): object {
  for (const [key, value] of Object.entries(edit)) {
    if (typeof data[key] === 'object' && !Array.isArray(value)) mergeInto(data[key] as typeof data, value);
    else data[key] = value;
  }
  return data;
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(FAULTS);
const unknown = names.find((name) => !Object.hasOwn(FAULTS, name));
if (unknown !== undefined) {
  console.error(unknownName('fault', unknown, Object.keys(FAULTS)));
  process.exit(2);
}
let score = 0;
for (const name of names) {
  const { scene, team, edit = {}, set = {}, named, words } = FAULTS[name];
  const { source } = await loadScene(await shippedSceneText(scene));
  const edited = await loadScene(JSON.stringify(mergeInto(structuredClone(source), edit)));
  const { findings, rate } = await explain(withOverrides(edited, set), { team, runs: RUNS });
  const first = findings.slice(0, 3).map(({ text }) => text);
  const isNamed = first.some((text) => words.test(text));
  score += +isNamed;
  console.log(
    `${isNamed ? 'Named' : 'MISSED'}: ${name}. Team ${team} wins ${rate.wins} of ${RUNS}. To count: ${named}.`,
  );
  for (const [index, text] of first.entries()) console.log(`  ${index + 1}. ${text}`);
}
console.log(`${score} of ${names.length} named.`);
