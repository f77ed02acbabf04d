import { PHASES, SQUAD_PHASES } from '../../src/components/phases.ts';
import { HIGH_STATES } from '../../src/core/definitions.ts';
import { describeConditions } from '../../src/hfsm/cause.ts';
import { toMermaid } from '../../src/hfsm/tools.ts';
import { createCatalogue } from '../../src/plugins/catalogue.ts';
import { glossariesOf } from '../../src/plugins/glossary.ts';
import { choicesOf } from '../../src/plugins/task-text.ts';
import { orderSystems } from '../../src/sim/program.ts';

const catalogue = createCatalogue();
const { words } = catalogue;
const glossaries = glossariesOf(catalogue);
const RIFLEMAN = catalogue.definitionFor('rifleman', 'squad');

const code = (name: string): string => `\`${name}\``;
const list = (names: readonly string[] = []): string => names.map(code).join(', ');
const mermaid = (diagram: string): string => `\`\`\`mermaid\n${diagram}\`\`\``;

/** A row for each entry, led by its name. */
function table<Value>(
  header: string[],
  entries: Iterable<readonly [string, Value]>,
  cellsOf: (value: Value, name: string) => (string | number)[],
): string {
  const rows = [...entries].map(([name, value]) => [code(name), ...cellsOf(value, name)]);
  return [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

function argumentOf(name: string): string {
  const takes = words.tasks.get(name)?.takes;
  return takes === 'place' ? 'a place' : typeof takes === 'string' ? takes : list(choicesOf(words, name));
}

/** The rifleman's machine with each high state drawn as one box. */
function highStates(): string {
  const isHigh = (name?: string): boolean => ['previous', ...HIGH_STATES].includes(name as never);
  const states = Object.entries(RIFLEMAN.states)
    .filter(([name, { hidden }]) => hidden || isHigh(name))
    .map(([name, { parent, rules = [] }]) => [name, { parent, rules: rules.filter(({ go }) => isHigh(go)) }]);
  return mermaid(toMermaid({ ...RIFLEMAN, states: Object.fromEntries(states) }));
}

/** A line for each state, with its `run` rules numbered as events and why not give them. */
function runRules(): string {
  const lines = Object.entries(RIFLEMAN.states).flatMap(([state, { rules = [] }]) => {
    const runs = rules.flatMap((rule, place) => {
      const conditions = describeConditions(rule);
      const line = `  - ${code(`${state}.${place + 1}`)} **${rule.run}**${rule.urgent ? '!' : ''}`;
      return rule.run ? (conditions ? `${line}: ${conditions}` : line) : [];
    });
    return runs.length > 0 ? [`- ${state}`, ...runs] : [];
  });
  return lines.join('\n');
}

/** A row for each state that has children. */
function childStates(): string {
  const states = Object.entries(RIFLEMAN.states);
  const families = states
    .map(([name]) => [name, states.filter(([, { parent }]) => parent === name).map(([child]) => child)] as const)
    .filter(([, children]) => children.length > 0);
  return table(['State', 'Holds'], families, (children) => [list(children)]);
}

/** A column for each role, and a row for each number that is not 0 in them all. */
function roleNumbers(): string {
  const defaults = Object.fromEntries([...words.stats].map(([name, stat]) => [name, stat.default]));
  const roles = [...words.roles.values()].map((role): Record<string, unknown> => ({ ...defaults, ...role }));
  const names = new Set([...Object.keys(catalogue.roles.rifleman), ...words.stats.keys()]);
  const rows = [...names]
    .map((name) => [name, roles.map((role) => role[name]).filter((value) => typeof value === 'number')] as const)
    .filter(([, values]) => values.some(Boolean));
  const weapons = ['weapon', [...words.roles.values()].map(({ weapon }) => code(weapon))] as const;
  return table<(string | number)[]>(['Number', ...words.roles.keys()], [...rows, weapons], (values) => values);
}

const SECTIONS: Record<string, () => string> = {
  'high-states': highStates,
  'heist-plan': () =>
    mermaid(toMermaid(catalogue.game().goals[[...words.goals.keys()].indexOf('heist')].plan.definition)),
  conditions: () =>
    table(['Condition', 'Holds when'], words.conditions, ({ event }, name) => [
      glossaries.agents[name].about + (event ? ' (event)' : ''),
    ]),
  'squad-conditions': () =>
    table(['Condition', 'Holds when'], words.squadConditions, (_, name) => [glossaries.squads[name].about]),
  tasks: () =>
    table(
      ['Task', 'Takes', 'Does'],
      [...words.tasks].filter(([name]) => !name.includes('(')),
      ({ about = '' }, name) => [argumentOf(name), about],
    ),
  places: () => table(['Place', 'Is'], words.places, ({ about = '' }) => [about]),
  actions: () => table(['Action', 'Does'], words.actions, ({ about = '' }) => [about]),
  schedules: () =>
    table(['Schedule', 'Tasks', 'Interrupts', 'On failure'], words.schedules, (schedule) => [
      list(schedule.tasks.map(({ name }) => name.replace(/^(say|shout)\(.*/, '$1(…)'))),
      list(schedule.interrupts),
      list(Object.entries(schedule.onFail ?? {}).map((pair) => pair.join(': '))),
    ]),
  states: childStates,
  'run-rules': runRules,
  phases: () =>
    table(['Phase', 'Is for', 'Shipped systems'], Object.entries(PHASES), (about, phase) => [
      SQUAD_PHASES.includes(phase as never) ? `${about}. Every fourth tick` : about,
      list(
        orderSystems(words).flatMap(([name, system]) =>
          system.phase === phase && words.systems.has(name) ? name : [],
        ),
      ),
    ]),
  'role-numbers': roleNumbers,
  weapons: () => {
    const fields = Object.keys(catalogue.weapons.rifle) as (keyof typeof catalogue.weapons.rifle)[];
    return table(['Weapon', ...fields.map(code)], words.weapons, (weapon) => fields.map((field) => weapon[field]));
  },
};

/** The page with whatever lies between `<!-- generated: NAME -->` and `<!-- /generated -->` written afresh. */
export function fillSections(page: string): string {
  return page.replace(/<!-- generated: (\S+) -->.*?<!-- \/generated -->/gs, (_, name: string) => {
    if (!Object.hasOwn(SECTIONS, name)) throw new Error(`No generated section is named ${name}.`);
    return `<!-- generated: ${name} -->\n\n${SECTIONS[name]()}\n\n<!-- /generated -->`;
  });
}
