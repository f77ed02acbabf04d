import type { World } from '../components/world.ts';
import { checkMachine, type Finding } from '../hfsm/check.ts';
import type { MachineDefinition, Rule } from '../hfsm/index.ts';
import { schedulesUsedBy } from './agent-machines.ts';
import type { Catalogue } from './catalogue.ts';
import { shippedName } from './make-way.ts';
import { vocabularyOf } from './read-extensions.ts';
import type { Source, Vocabulary } from './vocabulary.ts';

interface BehaviourFault extends Source {
  message: string;
}

type Definition = MachineDefinition<World>;

/** Each rule by its id, which is `STATE.n`. */
function rulesOf({ states }: Definition): Map<string, Rule> {
  return new Map(
    Object.entries(states).flatMap(([name, { rules = [] }]) =>
      rules.map((rule, place): [string, Rule] => [`${name}.${place + 1}`, rule]),
    ),
  );
}

/** The rule or state to show for a finding. For a cycle, that is an added rule that leads into it. */
function subjectOf({ kind, where, message }: Finding, rules: Map<string, Rule>, words: Vocabulary): object | undefined {
  if (kind === 'unreachable') return words.states.get(where);
  const rule = rules.get(where);
  if (kind !== 'cycle' || (rule && words.sources.has(rule))) return rule;
  const added = [...rules.values()].filter((other) => other.go && words.sources.has(other));
  return added.find(({ go }) => message.includes(`-> ${go}`)) ?? added[0];
}

function findFaultsOfTactics({ words, tactics }: Catalogue): BehaviourFault[] {
  const { definition } = tactics();
  const rules = rulesOf(definition);
  const phases = new Map([...words.tactics.values()].flatMap(({ phases: own = {} }) => Object.entries(own)));
  return checkMachine(definition).flatMap((finding) => {
    const subject = finding.kind === 'unreachable' ? phases.get(finding.where) : subjectOf(finding, rules, words);
    const written = subject && words.sources.get(subject);
    return written ? { ...written, message: finding.message } : [];
  });
}

/** Unreachable states, rules that can never fire, cycles and unused schedules, each at the place where it was written. */
export function findFaults(catalogue: Catalogue): BehaviourFault[] {
  const { words, definitionFor } = catalogue;
  const faults = new Map<string, BehaviourFault & { roles: string[]; deadRule?: object }>();
  const firing = new Set<object | undefined>();
  const run = new Set([...vocabularyOf().schedules.keys()].map((name) => shippedName(words.aside, 'schedules', name)));
  for (const [name, role] of words.roles) {
    const definition = definitionFor(name, 'squad');
    const rules = rulesOf(definition);
    const live = new Set<object | undefined>(rules.values());
    for (const finding of checkMachine(definition)) {
      const subject = subjectOf(finding, rules, words);
      const written = subject && words.sources.get(subject);
      const deadRule = finding.kind === 'neverFires' || finding.kind === 'shadowed' ? subject : undefined;
      live.delete(deadRule);
      // Hiding a rule is how one replaces it, so that is a fault only in an added rule, and only if no role can use it.
      if (deadRule && !written) continue;
      const source = written ?? words.sources.get(role) ?? { path: ['states'] };
      const key = JSON.stringify([source, deadRule ? '' : finding.message]);
      const fault = faults.get(key) ?? { ...source, message: finding.message, roles: [], deadRule };
      fault.roles.push(name);
      faults.set(key, fault);
    }
    for (const rule of live) firing.add(rule);
    for (const schedule of schedulesUsedBy(definition)) run.add(schedule);
  }
  const inMachines = [...faults.values()]
    .filter(({ deadRule }) => !firing.has(deadRule))
    .map(({ plugin, path, message, roles }) => {
      const whose = roles.length < words.roles.size ? ` (in ${roles.join(', ')})` : '';
      return { plugin, path, message: message + whose };
    });
  // A plugin may offer schedules that this scene has no use for.
  const unused = [...words.schedules].flatMap(([name, schedule]) => {
    const source = words.sources.get(schedule);
    return source && !source.plugin && !run.has(name) ? { ...source, message: `no rule runs schedule ${name}` } : [];
  });
  return [...inMachines, ...findFaultsOfTactics(catalogue), ...unused];
}
