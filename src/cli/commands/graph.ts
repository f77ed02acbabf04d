import type { World as GameWorld } from '../../components/world.ts';
import { InputError, unknownName } from '../../core/errors.ts';
import { matchName } from '../../core/names.ts';
import type { MachineDefinition } from '../../hfsm/index.ts';
import { toMermaid } from '../../hfsm/tools.ts';
import { createCatalogue } from '../../plugins/catalogue.ts';
import { print } from '../messages.ts';
import type { GraphOptions } from '../options.ts';
import { loadPlugins } from '../plugins.ts';
import { readScene } from '../scenes.ts';

/** The squad's machine without the other tactics. */
function tacticDefinition(all: MachineDefinition<GameWorld>, tactic: string): MachineDefinition<GameWorld> {
  const { states } = all;
  const others = Object.keys(states).filter((name) => name !== tactic && states[name].parent === states[tactic].parent);
  const isKept = (name?: string): boolean => !name || (!others.includes(name) && isKept(states[name]?.parent));
  const kept = Object.entries(states)
    .filter(([name]) => isKept(name))
    .map(([name, state]) => [name, { ...state, rules: state.rules?.filter(({ go }) => isKept(go)) }]);
  return { ...all, states: Object.fromEntries(kept) };
}

export async function graph(written: string, options: GraphOptions): Promise<void> {
  const plugins = await loadPlugins(options.plugin);
  const scene = options.scene === undefined ? null : await readScene(options.scene, options, plugins);
  const catalogue = createCatalogue(scene?.extensions ?? {}, plugins);
  const { words, brains, definitionFor, tactics, game } = catalogue;
  const drawings = new Map<string, () => MachineDefinition<GameWorld>>([
    ['tactics', () => tactics().definition],
    ...game().goals.map(({ name, plan }) => [name, () => plan.definition] as const),
    ...[...words.tactics.keys()].map((name) => [name, () => tacticDefinition(tactics().definition, name)] as const),
    ...brains.map((name) => [name, () => definitionFor('rifleman', name)] as const),
    ...[...words.roles.keys()].map((name) => [name, () => definitionFor(name, 'squad')] as const),
  ]);
  const known = [...drawings.keys()];
  const draw = drawings.get(matchName(written, known) ?? '');
  if (!draw) throw new InputError(unknownName('role, brain or tactic', written, known));
  print(toMermaid(draw()));
}
