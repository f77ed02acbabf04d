import type { Path } from '../core/data-path.ts';
import { capitalised, matchName } from '../core/names.ts';
import { mapValues } from '../core/records.ts';
import { BETWEEN_TACTICS, type PhaseData, type Tactic } from '../squad/tactic.ts';
import { ExtensionError } from './fault.ts';
import { noted, RESERVED_STATES, type Reading, readConditions, readName, readRules } from './reading.ts';
import { spell } from './vocabulary.ts';

/** `mover:inCover` gives the part, or `any` or `all`, and the agents' condition. */
export function splitLifted(name: string): [whom: string, condition: string] | null {
  const at = name.indexOf(':');
  return at < 0 ? null : [name.slice(0, at), name.slice(at + 1)];
}

/** Every name that a tactic's rules test. */
export function conditionsNamedBy({ when, unless, rules = [], phases = {} }: Tactic): string[] {
  const all = [{ when, unless }, ...rules, ...Object.values(phases).flatMap((phase) => phase.rules ?? [])];
  return all.flatMap((rule) => [...(rule.when ?? []), ...(rule.unless ?? [])]);
}

/** The same as for an agent's rules, over the squad's names. */
function squadReading(reading: Reading, name: string, tactic: Tactic): Reading {
  const { words, names } = reading;
  const whoms = ['any', 'all', ...Object.keys(tactic.parts ?? {})];
  const lifted = conditionsNamedBy(tactic).some(splitLifted) ? whoms : [];
  const condition = [
    ...words.squadConditions.keys(),
    ...Object.keys(tactic.conditions ?? {}),
    ...lifted.flatMap((whom) => names.condition.map((own) => `${whom}:${own}`)),
  ];
  const state = [...BETWEEN_TACTICS, name, ...Object.keys(tactic.phases ?? {})];
  return { ...reading, names: { condition, state, schedule: [], action: Object.keys(tactic.actions ?? {}) } };
}

function refuseAgentsNames(reading: Reading, squad: Reading, tactic: Tactic, path: Path): void {
  const isAgents = (name: string): boolean =>
    reading.names.condition.includes(name) && !squad.names.condition.includes(name);
  const name = conditionsNamedBy(tactic).find(isAgents);
  if (name) {
    throw new ExtensionError(
      path,
      `${name} is a condition of one agent. Write any:${name}, all:${name} or PART:${name}.`,
    );
  }
}

function readPhase(squad: Reading, parts: string[], { enter, moving, say, rules }: PhaseData, path: Path): PhaseData {
  for (const [i, rule] of rules?.entries() ?? []) {
    const at = [...path, 'rules', i];
    if (rule.run !== undefined)
      throw new ExtensionError([...at, 'run'], "a squad runs no schedule: put this in a part's rules.");
    if (rule.go === 'previous') throw new ExtensionError([...at, 'go'], 'name the phase, "formation" or "firefight".');
  }
  return noted(squad, path, {
    enter: readName(squad, 'action', enter, [...path, 'enter']),
    moving: moving?.map((part, i) => spell('part', part, parts, [...path, 'moving', i])),
    say,
    rules: readRules(squad, '', rules, [...path, 'rules']),
  });
}

/** Tactics, phases, and their conditions and actions all lie in one machine. */
function refuseTakenNames({ words }: Reading, name: string, tactic: Tactic): void {
  const path = ['tactics', name];
  const others = [...words.tactics];
  const namesOf = (key: 'phases' | 'conditions' | 'actions'): string[] =>
    others.flatMap(([, other]) => Object.keys(other[key] ?? {}));
  const states = [...BETWEEN_TACTICS, ...RESERVED_STATES, 'tactic', ...words.tactics.keys(), ...namesOf('phases')];
  if (matchName(name, states)) throw new ExtensionError(path, `"${name}" exists already.`);
  const generated = [name, ...words.tactics.keys()].flatMap((each) => [`${each}IsOn`, `can${capitalised(each)}`]);
  const taken = {
    phases: [...states, name],
    conditions: [...words.squadConditions.keys(), ...generated, ...namesOf('conditions')],
    actions: ['endTactic', ...namesOf('actions')],
  };
  for (const key of ['phases', 'conditions', 'actions'] as const) {
    const twin = Object.keys(tactic[key] ?? {}).find((own) => matchName(own, taken[key]));
    if (twin) throw new ExtensionError([...path, key, twin], `"${twin}" exists already.`);
  }
}

/** Call once the roles are known, since a part may ask for some. */
export function addTactic(reading: Reading, name: string, tactic: Tactic): void {
  const path = ['tactics', name];
  const squad = squadReading(reading, name, tactic);
  const partNames = Object.keys(tactic.parts ?? {});
  refuseTakenNames(reading, name, tactic);
  refuseAgentsNames(reading, squad, tactic, path);
  const own = readPhase(squad, partNames, tactic, path);
  const phases = mapValues(tactic.phases ?? {}, (phase, key) =>
    readPhase(squad, partNames, phase, [...path, 'phases', key]),
  );
  const rules = [own, ...Object.values(phases)].flatMap((phase) => phase.rules ?? []);
  if (!rules.some(({ go }) => go === 'formation' || go === 'firefight')) {
    throw new ExtensionError(
      path,
      'it would never end: give it, or a phase, a rule that goes to "formation" or "firefight".',
    );
  }
  const roles = [...reading.words.roles.keys()];
  const parts = mapValues(tactic.parts ?? {}, (part, key) => {
    const at = [...path, 'parts', key, 'take', 'roles'];
    if (!part.take?.roles) return part;
    return {
      ...part,
      take: { ...part.take, roles: part.take.roles.map((role, i) => spell('role', role, roles, [...at, i])) },
    };
  });
  const [when, unless] = (['when', 'unless'] as const).map((key) => readConditions(squad, tactic, key, path));
  reading.words.tactics.set(name, noted(reading, path, { ...tactic, ...own, when, unless, parts, phases }));
}
