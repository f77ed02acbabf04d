import type { ProfileResult, RoleProfile } from './profile.ts';
import type { BehaviourChange } from './types.ts';
import { columns, count, percent, rounded } from './wording.ts';

const CHANGES_LISTED = 10;
const FIGURES: Record<string, string> = {
  shots: 'shots',
  hits: 'hits',
  damageDealt: 'damage dealt',
  damageTaken: 'damage taken',
  coverChanges: 'changes of cover',
  healed: 'health restored',
  revives: 'revives',
  distance: 'metres walked',
};

export function castText({ team, role, tree, brain }: RoleProfile): string {
  const machine = brain === 'squad' ? (tree === role ? '' : `, with the rules of ${tree}`) : `, ${brain} brain`;
  return `${team} ${role}${machine}`;
}

export function failuresText(failures: Record<string, number>): string {
  return Object.entries(failures)
    .map(([reason, times]) => `${reason} ${rounded(times, 2)}`)
    .join(', ');
}

/** What is measured, and its value before and after. */
export function changeCells({ team, role, kind, name, base, variant }: BehaviourChange): string[] {
  const what = {
    state: `time in ${name}`,
    schedule: `time on ${name}`,
    rule: `firings of rule ${name}`,
    failure: `failures of ${name.replace(' ', ': ')}`,
    figure: FIGURES[name],
  }[kind];
  const shown = (value: number): string => (kind === 'state' || kind === 'schedule' ? percent(value) : rounded(value));
  return [`${team} ${role}`, what, shown(base), shown(variant)];
}

/** A few of each role, so that one role's many changes do not hide another's. */
export function mainChanges(changes: BehaviourChange[], most = CHANGES_LISTED): BehaviourChange[] {
  const placeInRole = (change: BehaviourChange): number =>
    changes.filter(({ team, role }) => team === change.team && role === change.role).indexOf(change) +
    (change.kind === 'rule' ? 2 : 0);
  return changes
    .toSorted((a, b) => placeInRole(a) - placeInRole(b))
    .slice(0, most)
    .sort((a, b) => changes.indexOf(a) - changes.indexOf(b));
}

export function changeLines(changes: BehaviourChange[]): string[] {
  if (changes.length === 0) return ['No clear change in behaviour.'];
  const more = changes.length > CHANGES_LISTED ? ` (${CHANGES_LISTED} of ${changes.length}; --json has all)` : '';
  return [
    `Clear changes in behaviour, for one agent in one run${more}:`,
    columns([['', '', 'base', 'variant'], ...mainChanges(changes).map(changeCells)], '  '),
  ];
}

function roleLines(role: RoleProfile): string[] {
  const { states, schedules, rules } = role;
  const time = ({ seconds, share }: { seconds: number; share: number }): string[] => [
    `${seconds.toFixed(1)} s`,
    percent(share),
  ];
  const fired = rules.filter(({ fires }) => fires > 0).sort((a, b) => b.fires - a.fires);
  const idle = rules.filter(({ fires }) => fires === 0);
  const rest = idle.filter(({ own, addedBy }) => !own && !addedBy).map(({ id }) => id);
  return [
    '',
    castText(role),
    columns(
      [['state', 'time', 'share'], ...Object.entries(states).map(([name, spent]) => [name, ...time(spent)])],
      '  ',
    ),
    '',
    columns(
      [
        ['schedule', 'time', 'share', 'starts', 'failures'],
        ...Object.entries(schedules).map(([name, each]) => [
          name,
          ...time(each),
          rounded(each.starts, 2),
          failuresText(each.failures),
        ]),
      ],
      '  ',
    ),
    '',
    columns([['rule', 'fires', ''], ...fired.map(({ id, fires, text }) => [id, rounded(fires, 2), text])], '  '),
    '',
    ...idle.filter(({ own }) => own).map(({ id, text }) => `  Its own rule ${id} never fired: ${text}`),
    ...idle
      .filter(({ own, addedBy }) => !own && addedBy)
      .map(({ id, text, addedBy }) => `  The ${addedBy}'s rule ${id} never fired: ${text}`),
    ...(rest.length > 0 ? [`  Other rules that never fired: ${rest.join(', ')}`] : []),
  ];
}

export function profileLines({ scene, runs, seed, roles }: ProfileResult): string[] {
  return [
    `${scene}: ${count(runs, 'run')} from seed ${seed}. Each figure is for one agent in one run.`,
    ...roles.flatMap(roleLines),
  ];
}
