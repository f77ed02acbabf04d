import { ACTIONS } from '../../src/behaviour/actions.ts';
import { BRAIN_DEFINITIONS } from '../../src/behaviour/brains.ts';
import { CONDITIONS } from '../../src/behaviour/conditions.ts';
import { SCHEDULES } from '../../src/behaviour/schedules/index.ts';
import { squadDefinition } from '../../src/behaviour/tactics/squad-machine.ts';
import { DESTINATIONS } from '../../src/behaviour/tasks/destinations.ts';
import { TASKS, type TaskWord } from '../../src/behaviour/tasks/index.ts';
import { SIGNALS } from '../../src/components/signals.ts';
import { HIGH_STATES } from '../../src/core/definitions.ts';
import { toMermaid } from '../../src/hfsm/tools.ts';
import { ROLES } from '../../src/roles/index.ts';
import { WEAPONS } from '../../src/roles/weapons.ts';
import { ACTION_MEANINGS, PLACE_MEANINGS, TASK_MEANINGS } from './meanings.ts';

const RIFLEMAN = BRAIN_DEFINITIONS.squad;

const code = (name: string): string => `\`${name}\``;
const list = (names: readonly string[] = []): string => names.map(code).join(', ');
const mermaid = (diagram: string): string => `\`\`\`mermaid\n${diagram}\`\`\``;

/** A row for each entry, led by its name. */
function table<Value>(
  header: string[],
  entries: Readonly<Record<string, Value>>,
  cellsOf: (value: Value, name: string) => (string | number)[],
): string {
  const rows = Object.entries(entries).map(([name, value]) => [code(name), ...cellsOf(value, name)]);
  return [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

function meaningsOf(things: object, meanings: Record<string, string>): Record<string, string> {
  const odd = Object.keys({ ...things, ...meanings }).filter((name) => name in things !== name in meanings);
  if (odd.length > 0) throw new Error(`Add or remove these in scripts/docs/meanings.ts: ${odd.join(', ')}`);
  return meanings;
}

function argumentOf({ takes }: TaskWord): string {
  if (takes === null || typeof takes === 'string') return takes ?? '';
  return String(takes) === String(Object.keys(DESTINATIONS)) ? 'a place' : list(takes);
}

/** The rifleman's machine with each high state drawn as one box. */
function highStates(): string {
  const isHigh = (name?: string): boolean => ['previous', ...HIGH_STATES].includes(name as never);
  const states = Object.entries(RIFLEMAN.states)
    .filter(([name, { hidden }]) => hidden || isHigh(name))
    .map(([name, { parent, rules = [] }]) => [name, { parent, rules: rules.filter(({ go }) => isHigh(go)) }]);
  return mermaid(toMermaid({ ...RIFLEMAN, states: Object.fromEntries(states) }));
}

const SECTIONS: Record<string, () => string> = {
  'high-states': highStates,
  'squad-machine': () => mermaid(toMermaid(squadDefinition)),
  conditions: () =>
    table(['Condition', 'Holds when'], CONDITIONS, (meaning, name) => [
      name in SIGNALS ? `${meaning} (event)` : meaning,
    ]),
  tasks: () =>
    table(['Task', 'Takes', 'Does'], meaningsOf(TASKS, TASK_MEANINGS), (does, name) => [argumentOf(TASKS[name]), does]),
  places: () => table(['Place', 'Is'], meaningsOf(DESTINATIONS, PLACE_MEANINGS), (meaning) => [meaning]),
  actions: () => table(['Action', 'Does'], meaningsOf(ACTIONS, ACTION_MEANINGS), (meaning) => [meaning]),
  schedules: () =>
    table(['Schedule', 'Tasks', 'Interrupts', 'On failure', 'Cooldown'], SCHEDULES, (schedule) => [
      list(schedule.tasks.map(({ name }) => name)),
      list(schedule.interrupts),
      list(Object.entries(schedule.onFail ?? {}).map((pair) => pair.join(': '))),
      schedule.cooldown ?? '',
    ]),
  states: () =>
    table(['State', 'Parent', 'Runs'], RIFLEMAN.states, ({ parent, rules = [] }) => [
      parent ? code(parent) : '',
      list([...new Set(rules.flatMap(({ run }) => run ?? []))]),
    ]),
  roles: () =>
    table(['Role', 'Is', 'Aggressiveness', 'Agility', 'Endurance', 'Weapon', 'Station'], ROLES, (role) => [
      role.about,
      role.traits.aggressiveness,
      role.traits.agility,
      role.traits.endurance,
      code(role.weapon),
      role.station,
    ]),
  weapons: () => {
    const fields = Object.keys(WEAPONS.rifle) as (keyof typeof WEAPONS.rifle)[];
    return table(['Weapon', ...fields.map(code)], WEAPONS, (weapon) => fields.map((field) => weapon[field]));
  },
};

/** The page with whatever lies between `<!-- generated: NAME -->` and `<!-- /generated -->` written afresh. */
export function fillSections(page: string): string {
  return page.replace(/<!-- generated: (\S+) -->.*?<!-- \/generated -->/gs, (_, name: string) => {
    if (!Object.hasOwn(SECTIONS, name)) throw new Error(`No generated section is named ${name}.`);
    return `<!-- generated: ${name} -->\n\n${SECTIONS[name]()}\n\n<!-- /generated -->`;
  });
}
