import * as z from 'zod/mini';
import { type Kit, STATIONS, type Traits, type Weapon } from '../../core/definitions.ts';
import type { Declarations } from '../../plugins/vocabulary.ts';
import { amount, metres, name, named, optional, type Schema, seconds, sentence, whole } from './fields.ts';
import { settingFields } from './settings.ts';

const share = amount(0, 1);

export const traitFields = {
  aggressiveness: optional(share, 'Keeps trading fire on low health; longer bursts, closer range.'),
  agility: optional(share, 'Moves and turns faster, and changes cover more often.'),
  endurance: optional(share, 'More health, and less damage from each hit.'),
} satisfies Record<keyof Traits, Schema>;

export const weaponFields = {
  damage: optional(amount(0, 100_000, 'health'), 'Health a hit takes, before endurance.'),
  shotsPerSecond: optional(amount(0.01, 20, '1/s'), 'At most one a tick.'),
  spread: optional(amount(0, 45, 'degrees'), 'The largest error of a standing, settled shot.'),
  range: optional(metres(1), 'How far a shot carries.'),
  magazine: optional(whole(1, 10_000, 'rounds'), 'Rounds between reloads.'),
  reloadTime: optional(seconds(), 'Time to change a magazine.'),
  aimTime: optional(seconds(), 'Time on a new target before the first shot.'),
  loudness: optional(metres(0), 'How far a shot is heard in the open.'),
} satisfies Record<keyof Weapon, Schema>;

export const KIT_FIELDS = {
  health: optional(amount(1, 1_000_000, 'health'), 'Before endurance.'),
  speed: optional(amount(0.1, 20, 'm/s'), 'Running speed, before agility.'),
  sightRange: optional(metres(0), 'How far it sees.'),
  fieldOfView: optional(
    amount(0, 360, 'degrees'),
    'The angle that it sees at ease. As in `tuning.senses` unless given.',
  ),
  waryFieldOfView: optional(amount(0, 360, 'degrees'), 'The angle that it sees once it is wary.'),
  hearing: optional(amount(0, 10, 'times'), 'How far it hears, as a multiple of the usual.'),
  noticing: optional(amount(0, 10, 'times'), 'How fast it notices what it sees, as a multiple of the usual.'),
  memory: optional(seconds(), 'How long it remembers an enemy out of sight. As in `tuning.memory` unless given.'),
  reactionTime: optional(seconds(), 'From recognising an enemy to being able to fire.'),
  stealth: optional(share, 'How much more slowly it is noticed, and how much less far its steps carry.'),
  magazines: optional(whole(0, 10_000, 'magazines'), 'Spare magazines.'),
  tree: optional(name, 'The role whose rules and station it follows, if not its own.'),
  weapon: optional(
    z.union([name, z.strictObject({ name: z.optional(name), ...weaponFields })]),
    'The name of a weapon, or changes to the one it has.',
  ),
} satisfies Record<keyof Kit | 'tree' | 'weapon', Schema>;

/** With the plugins' stats. */
export function kitFieldsOf({ stats }: Declarations): typeof KIT_FIELDS {
  return { ...KIT_FIELDS, ...settingFields(stats, false) };
}

export const roleValues = (declared: Declarations) => z.strictObject({ ...traitFields, ...kitFieldsOf(declared) });

export const weaponSchema = z.strictObject({
  extends: optional(name, 'The weapon that a new one starts from.'),
  ...weaponFields,
});

const names = z.array(name);
export const rulesSchema = z.array(
  z.strictObject({
    when: optional(names, 'Conditions that must all hold.'),
    unless: optional(names, 'Conditions of which none may hold.'),
    after: optional(
      z.union([seconds(), name]),
      'Seconds for which its state must have been active, or the path of a parameter that gives them.',
    ),
    go: optional(name, 'The state to enter, or "previous".'),
    run: optional(name, 'The schedule to run.'),
    do: optional(name, 'An action.'),
    urgent: optional(z.boolean(), 'Replaces, at any time, a schedule that a later rule chose.'),
    reenter: optional(z.boolean(), 'Enters `go` again even if it is active.'),
  }),
);

export const roleSchema = (declared: Declarations) =>
  z.strictObject({
    extends: optional(name, 'The role that a new one starts from.'),
    about: z.optional(sentence),
    station: optional(z.enum(STATIONS), 'Where it keeps itself, from the squad toward the threat.'),
    ownTree: optional(
      z.boolean(),
      "It has none of the shared tree's rules, but only its own, and takes no part in a squad's work.",
    ),
    rules: optional(named(rulesSchema), 'For each state, rules that come before the inherited ones.'),
    ...roleValues(declared).shape,
  });

const thinks = whole(0, 1_000_000, 'ticks');

export const scheduleSchema = z.strictObject({
  tasks: optional(z.array(sentence).check(z.minLength(1)), 'In order. A shipped schedule keeps its own unless given.'),
  interrupts: optional(names, 'Conditions that end it when they become set, or with "!" clear.'),
  onFail: optional(named(name), 'The schedule to run for each reason of failure.'),
  retryAfter: optional(thinks, 'Rest after a failure.'),
  cooldown: optional(thinks, 'Rest after it is done.'),
});

export const stateSchema = z.strictObject({
  parent: z.optional(name),
  initial: optional(name, 'The child to enter.'),
  enter: z.optional(name),
  run: z.optional(name),
  exit: z.optional(name),
  rules: z.optional(rulesSchema),
});
