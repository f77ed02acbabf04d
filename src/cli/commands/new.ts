import { InputError } from '../../core/errors.ts';
import { quote } from '../../lab/wording.ts';
import { type GenerateOptions, generatedSceneText, starterSceneText } from '../../scene/generate/index.ts';
import { say } from '../messages.ts';
import type { NewOptions } from '../options.ts';
import { assertOutputs, writeOutput } from '../output.ts';

export function writeScene(file: string, { force, generate, ...building }: NewOptions): void {
  if (!generate && Object.keys(building).length > 0) {
    throw new InputError('A seed, kind or size describes a random building: add --generate.');
  }
  assertOutputs([{ file, force }]);
  const { seed = 1, ...shape } = building;
  writeOutput(file, generate ? generatedSceneText(seed, shape as GenerateOptions) : starterSceneText());
  say(`Wrote ${file}. Watch it with \`heistlab open ${quote(file)}\`, which reloads it as you edit.`);
}
