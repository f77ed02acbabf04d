import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { MachineDefinition, Rule } from '../../../hfsm/index.ts';
import type { Glossary } from '../../session/meanings.ts';
import { describeRule } from '../../session/reasons.ts';
import { Needs } from './needs.tsx';

export type Definition = Pick<MachineDefinition<never>, 'states' | 'rules'>;

/** A machine as it stands: its rules, the conditions that hold, and what they mean. */
export interface Standing {
  definition: Definition;
  held: readonly string[];
  glossary: Glossary;
}

/** A rule's id is its state and its place there, from 1. */
export function ruleById({ states, rules }: Definition, id: string): Rule | undefined {
  const dot = id.lastIndexOf('.');
  const owner = id.slice(0, dot);
  const owned = Object.hasOwn(states, owner) ? states[owner].rules : owner === 'global' ? rules : undefined;
  return owned?.[Number(id.slice(dot + 1)) - 1];
}

/** The states that an agent is in, outermost first, hidden ones included. */
export function lineageOf({ states }: Definition, path: readonly string[]): string[] {
  const lineage: string[] = [];
  for (let name = path.at(-1); name !== undefined && Object.hasOwn(states, name); name = states[name].parent)
    lineage.unshift(name);
  return lineage;
}

export function RuleCard({ id, definition, held, glossary }: Standing & { id: string }): JSX.Element | null {
  const rule = ruleById(definition, id);
  if (!rule) return null;
  return (
    <div class="rule">
      <code>{id}</code>
      <div>
        <p>{describeRule(rule, glossary)}</p>
        <Needs rule={rule} held={held} glossary={glossary} />
      </div>
    </div>
  );
}

/** `Rule idle.10`, as it may be copied from a cause, is `IDLE.10`. */
function idFor({ states }: Definition, typed: string): string {
  const text = typed.trim().replace(/^rule\s+/i, '');
  const dot = text.lastIndexOf('.');
  const owner = text.slice(0, dot);
  const isLike = (name: string): boolean => name.toLowerCase() === owner.toLowerCase();
  const name = Object.hasOwn(states, owner) ? owner : [...Object.keys(states), 'global'].find(isLike);
  return name === undefined ? text : name + text.slice(dot);
}

export function RuleFinder({ label, ...standing }: Standing & { label: string }): JSX.Element {
  const typed = useSignal('');
  const { definition } = standing;
  const id = idFor(definition, typed.value);
  const example = Object.keys(definition.states).find((name) => definition.states[name].rules?.length);
  return (
    <>
      <input
        type="search"
        aria-label={label}
        placeholder={`Look up a rule, such as ${example}.1`}
        value={typed.value}
        onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
      />
      <RuleCard id={id} {...standing} />
      {/\.\d+$/.test(id) && !ruleById(definition, id) && <p class="hint">This machine has no rule {id}.</p>}
    </>
  );
}
