import { describeConditions } from './cause.ts';
import { compile } from './compile.ts';
import type { MachineDefinition, Rule } from './definition.ts';

export interface GraphState {
  name: string;
  parent: string | null;
  hidden: boolean;
  /** Entered first, within its parent or, at the top, within the machine. */
  initial: boolean;
  /** What its own rules offer, in order. */
  schedules: string[];
  /** Its own rules that run a schedule or only act, in order, each with its id. */
  offers: { rule: string; label: string }[];
}

export interface GraphEdge {
  /** Null for a global rule, which applies in any state. */
  from: string | null;
  /** A state, or `previous`, which no state can be called. */
  to: string;
  label: string;
  /** The id of the rule; null for a redirect. */
  rule: string | null;
}

export interface Graph {
  /** Where the machine starts, at any depth. */
  initial: string;
  states: GraphState[];
  edges: GraphEdge[];
}

function describeEffect({ go, run, do: action, urgent }: Rule): string {
  const effects = [action && `do ${action}`, go && `go to ${go}`, run && `run ${run}${urgent ? ' (urgent)' : ''}`];
  return effects.filter(Boolean).join(', ');
}

const describeWhen = (rule: Rule): string => describeConditions(rule).replace(/^(?=.)/, 'when ');

export function toGraph<Context>(definition: MachineDefinition<Context>): Graph {
  const machine = compile(definition);
  const states = [...machine.statesByName.values()].map((state): GraphState => {
    const { parent = null, hidden = false, rules = [] } = definition.states[state.name];
    const first = parent === null ? machine.initial.lineage[1] : state.lineage[state.depth - 1].initial;
    const schedules = [...new Set(rules.flatMap((rule) => rule.run ?? []))];
    const offers = rules.flatMap((rule, place) =>
      rule.go === undefined
        ? { rule: `${state.name}.${place + 1}`, label: `${describeEffect(rule)} ${describeWhen(rule)}`.trim() }
        : [],
    );
    return { name: state.name, parent, hidden, initial: state === first, schedules, offers };
  });
  const edges = machine.states.flatMap(({ name, depth, goRules }): GraphEdge[] => {
    const from = depth ? name : null;
    const { redirects = [], enter } = depth ? definition.states[name] : {};
    return [
      ...goRules
        .filter((rule) => rule.depth === depth)
        .map(({ source, target }) => ({
          from,
          to: target?.name ?? 'previous',
          label: describeConditions(source) || 'always',
          rule: source.id,
        })),
      ...redirects.map((to) => ({ from, to, label: enter ? `on entering (${enter})` : 'on entering', rule: null })),
    ];
  });
  return { initial: definition.initial, states, edges };
}

/** Mermaid reads `direction LR` as a command even inside a label, hence the space after that word. */
function escapeLabel(text: string): string {
  return text.replace(/[^\p{L}\p{M}\p{N} ,()]|(?<=direction) /giu, (character) => `#${character.codePointAt(0)};`);
}

/** A Mermaid state diagram. Names appear only as escaped labels, so no name can change its structure. */
export function toMermaid<Context>(definition: MachineDefinition<Context>): string {
  const { initial, states, edges } = toGraph(definition);
  const ids = new Map<string | null, string>(states.map((state, place) => [state.name, `s${place + 1}`]));
  ids.set(null, 'any').set('previous', 'previous');

  // Mermaid misplaces the labels of edges from a state to its own children, so those start at a node inside it.
  const parents = new Map(states.map((state) => [state.name, state.parent]));
  function isInside(name: string, ancestor: string | null): boolean {
    const parent = parents.get(name) ?? null;
    return parent !== null && (parent === ancestor || isInside(parent, ancestor));
  }

  function declare(parent: string | null, indent: string): string[] {
    return states
      .filter((state) => state.parent === parent)
      .flatMap((state) => {
        const id = ids.get(state.name);
        const inner = declare(state.name, `${indent}  `);
        if (edges.some(({ from, to }) => from === state.name && isInside(to, from))) {
          inner.push(`${indent}  state "anywhere in ${escapeLabel(state.name)}" as ${id}any`);
        }
        const lines = [`${indent}state "${escapeLabel(state.name)}" as ${id}`];
        if (inner.length) lines.push(`${indent}state ${id} {`, ...inner, `${indent}}`);
        if (state.initial && parent !== null) lines.push(`${indent}[*] --> ${id}`);
        return lines;
      });
  }

  const lines = ['stateDiagram-v2', ...declare(null, '  ')];
  if (edges.some((edge) => edge.from === null)) lines.push('  state "any state" as any');
  if (edges.some((edge) => edge.to === 'previous')) lines.push('  state "previous state" as previous');
  lines.push(`  [*] --> ${ids.get(initial)}`);
  for (const { from, to, label } of edges) {
    lines.push(`  ${ids.get(from)}${isInside(to, from) ? 'any' : ''} --> ${ids.get(to)}: ${escapeLabel(label)}`);
  }
  for (const { name, offers } of states) {
    // Each line starts with its rule's number, so none can read as the end of the note.
    const rules = offers.map(({ rule, label }) => `    ${rule.slice(name.length + 1)}. ${escapeLabel(label)}`);
    if (rules.length) lines.push(`  note right of ${ids.get(name)}`, ...rules, '  end note');
  }
  return `${lines.join('\n')}\n`;
}
