import { InputError, unknownName } from '../core/errors.ts';

export const SHIPPED_NAMES: readonly string[] = ['bank', 'skirmish', 'ambush', 'getaway', 'museum', 'casino', 'depot'];

export async function shippedSceneText(name: string): Promise<string> {
  if (!SHIPPED_NAMES.includes(name)) throw new InputError(unknownName('scene', name, SHIPPED_NAMES));
  const path = `../../scenes/${name}.jsonc`;
  // Vite, which builds every bundle, inlines the files. A script run straight from the source reads them.
  if (import.meta.env)
    return import.meta.glob<string>('../../scenes/*.jsonc', { query: '?raw', import: 'default' })[path]();
  return process.getBuiltinModule('fs').readFileSync(new URL(path, import.meta.url), 'utf8');
}
