import type { World } from '../components/world.ts';
import type { Path } from '../core/data-path.ts';
import { capitalised, matchName } from '../core/names.ts';
import type { Rule, State } from '../hfsm/index.ts';
import type { Tactic } from '../squad/tactic.ts';
import { ExtensionError } from './fault.ts';
import { shippedName } from './make-way.ts';
import { noted, RESERVED_STATES, type Reading, readRules } from './reading.ts';
import { addNew, type Vocabulary } from './vocabulary.ts';

/** Self-preservation outranks a part, and so does a direct order. */
const OUTRANKS_A_PART = ['stanceFlee', 'enemyInReach', 'ordered'];
/** As the start of a lifted condition, these mean something else. */
const RESERVED_PARTS = ['any', 'all'];

const partCodeOf = (world: World, agent: number): number => world.components.part.code[agent];
const conditionOf = (part: string): string => `part${capitalised(part)}`;

/** Gives each part of a tactic its code and its condition, and returns the names of the states that they will add. */
export function declareParts(words: Vocabulary, tactic: string, parts: Tactic['parts'] = {}): string[] {
  return Object.entries(parts).flatMap(([name, part]) => {
    const path = ['tactics', tactic, 'parts', name];
    if (RESERVED_PARTS.includes(name)) throw new ExtensionError(path, `"${name}" is reserved, and cannot name a part.`);
    addNew(words.parts, name, part, path);
    const { about = `it has the part ${name}`, not = `it does not have the part ${name}` } = part;
    const given = shippedName(words.aside, 'conditions', 'hasPart');
    const condition = { about, not, refresh: 'news', given, of: partCodeOf, is: words.parts.size } as const;
    addNew(words.conditions, conditionOf(name), condition, path);
    return [...(part.rules ? [name] : []), ...(part.calm ? [part.calm.state] : [])];
  });
}

function addPartState(reading: Reading, name: string, state: State, path: Path): void {
  if (RESERVED_STATES.includes(name.toLowerCase())) throw new ExtensionError(path, `"${name}" is reserved.`);
  const taken = matchName(name, [...reading.words.states.keys()]);
  if (taken) throw new ExtensionError(path, `a state is named "${taken}" already.`);
  reading.words.states.set(name, noted(reading, path, state));
}

function leadInto({ words: { states } }: Reading, from: string, rule: Rule): void {
  const state = states.get(from) as State;
  states.set(from, { ...state, rules: [...(state.rules ?? []), rule] });
}

/** Adds to every agent's tree the states in which the parts are played, and the rules that lead in and out. */
export function addPartStates(reading: Reading, tactic: string, parts: Tactic['parts'] = {}): void {
  const calmStates = new Map<string, { conditions: string[]; rules: Rule[]; path: Path }>();
  for (const [name, { rules, calm }] of Object.entries(parts)) {
    const path = ['tactics', tactic, 'parts', name];
    const condition = conditionOf(name);
    if (rules) {
      const leave = [
        { unless: [condition], go: 'fight' },
        { when: ['ordered'], go: 'fight' },
      ];
      const own = readRules(reading, name, rules, [...path, 'rules']);
      addPartState(reading, name, { parent: 'COMBAT', rules: [...leave, ...own] }, path);
      leadInto(reading, 'COMBAT', { when: [condition], unless: OUTRANKS_A_PART, go: name });
    }
    if (!calm) continue;
    const shared = calmStates.get(calm.state) ?? { conditions: [], rules: [], path: [...path, 'calm', 'state'] };
    shared.conditions.push(condition);
    shared.rules.push(...readRules(reading, calm.state, calm.rules, [...path, 'calm', 'rules']));
    calmStates.set(calm.state, shared);
    leadInto(reading, 'watchful', { when: [condition], go: calm.state });
  }
  for (const [name, { conditions, rules, path }] of calmStates) {
    addPartState(reading, name, { parent: 'ALERT', rules: [{ unless: conditions, go: 'watchful' }, ...rules] }, path);
  }
}
