import { InputError } from '../../core/errors.ts';
import { quote } from '../../lab/wording.ts';
import { type GenerateOptions, generatedSceneText, starterSceneText } from '../../scene/generate/index.ts';
import { formatScene, type SceneSource } from '../../scene/index.ts';
import { parseText } from '../../scene/read-text.ts';
import { say } from '../messages.ts';
import type { NewOptions } from '../options.ts';
import { writeOutput } from '../output.ts';
import { claimOutputs } from '../own-files.ts';

export function writeScene(file: string, { force, generate, ...building }: NewOptions): void {
  if (!generate && Object.keys(building).length > 0) {
    throw new InputError('A seed, kind or size describes a random building: add --generate.');
  }
  claimOutputs([{ file, force }]);
  const { seed = 1, ...shape } = building;
  const text = generate ? generatedSceneText(seed, shape as GenerateOptions) : starterSceneText();
  // Editors and other programs refuse comments in a .json file.
  writeOutput(file, /\.json$/i.test(file) ? formatScene(parseText(text, file) as SceneSource) : text);
  say(`Wrote ${file}. Watch it with \`heistlab open ${quote(file)}\`, which reloads it as you edit.`);
}
