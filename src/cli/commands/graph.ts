import { squadDefinition } from '../../behaviour/tactics/squad-machine.ts';
import { BRAINS, type Brain, TACTICS } from '../../core/definitions.ts';
import { InputError, unknownName } from '../../core/errors.ts';
import { matchName } from '../../core/names.ts';
import { toMermaid } from '../../hfsm/tools.ts';
import { createCatalogue } from '../../roles/catalogue.ts';
import { print } from '../messages.ts';
import type { GraphOptions } from '../options.ts';
import { loadPlugins } from '../plugins.ts';
import { readScene } from '../scenes.ts';

/** The squad's machine without the other tactics. */
function tacticDefinition(tactic: string): typeof squadDefinition {
  const { states } = squadDefinition;
  const others = Object.keys(states).filter((name) => name !== tactic && states[name].parent === states[tactic].parent);
  const isKept = (name?: string): boolean => !name || (!others.includes(name) && isKept(states[name]?.parent));
  const kept = Object.entries(states)
    .filter(([name]) => isKept(name))
    .map(([name, state]) => [name, { ...state, rules: state.rules?.filter(({ go }) => isKept(go)) }]);
  return { ...squadDefinition, states: Object.fromEntries(kept) };
}

export async function graph(written: string, options: GraphOptions): Promise<void> {
  const plugins = await loadPlugins(options.plugin);
  const scene = options.scene === undefined ? null : await readScene(options.scene, options, plugins);
  const catalogue = createCatalogue(scene?.extensions ?? {}, plugins);
  const roles = Object.keys(catalogue.roles);
  const known = [...roles, ...BRAINS, ...TACTICS, 'tactics'];
  const name = matchName(written, known);
  if (name === undefined) throw new InputError(unknownName('role, brain or tactic', written, known));
  if (roles.includes(name)) print(toMermaid(catalogue.definitionFor(name, 'squad')));
  else if (BRAINS.includes(name as Brain)) print(toMermaid(catalogue.definitionFor('rifleman', name as Brain)));
  else print(toMermaid(name === 'tactics' ? squadDefinition : tacticDefinition(name)));
}
