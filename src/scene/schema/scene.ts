import * as z from 'zod/mini';
import { ACTIVITIES } from '../../core/definitions.ts';
import { LIMITS } from '../limits.ts';
import {
  about,
  defaulted,
  listOf,
  metres,
  name,
  named,
  oneOf,
  optional,
  point,
  seconds,
  sentence,
  whole,
} from './fields.ts';
import { levelSchema } from './level.ts';
import { roleSchema, scheduleSchema, stateSchema, weaponSchema } from './roles.ts';
import { teamSchema } from './teams.ts';

export const FORMAT = 1;

const markedPoint = optional(point, 'Leave it out if the mesh marks it.');

export const vaultSchema = z.strictObject({
  id: name,
  at: markedPoint,
  crackTime: defaulted(seconds(), 15, 'Time to open it.'),
  bags: z.prefault(whole(0, 100, 'bags'), 1),
});

export const exitSchema = z.strictObject({ id: name, at: markedPoint, radius: z.prefault(metres(0.5), 2) });

const script = z.strictObject({
  id: name,
  agent: about('The id of the agent that plays it.', name),
  trigger: oneOf({
    time: seconds(),
    zone: z.strictObject({ at: point, radius: metres(0.1), team: optional(name, 'Only this team sets it off.') }),
    alarm: z.literal(true),
    vaultOpened: name,
  }),
  interruptible: defaulted(z.boolean(), true, 'Whether damage ends it.'),
  steps: z
    .array(
      oneOf({
        walkTo: point,
        runTo: point,
        face: point,
        wait: seconds(),
        say: sentence,
        play: z.enum(ACTIVITIES),
        use: about('The id of a door, vault or alarm panel.', z.string()),
      }),
    )
    .check(z.minLength(1), z.maxLength(1000)),
});

/** All but the level, which is checked apart so that an override of a trait need not look at it again. */
export const setupSchema = z.strictObject({
  $schema: z.optional(z.string()),
  format: z.optional(z.literal(FORMAT)),
  name: z.prefault(name, 'Untitled'),
  timeLimit: defaulted(seconds(0.05), 600, 'A run that lasts this long has no winner.'),
  endless: defaulted(z.boolean(), false, 'Turns endings off, for a host game.'),
  spawnCapacity: defaulted(whole(0, LIMITS.agents, 'agents'), 0, 'Free slots for the `spawn` command.'),
  bleedOutTime: defaulted(seconds(), 30, 'How long a knocked agent lives unaided.'),
  lockTime: defaulted(seconds(), 4, 'Time to pick a lock.'),
  labels: listOf(z.strictObject({ text: name, at: point }), LIMITS.shapes, 'Names of places, for display.'),
  vaults: listOf(vaultSchema, LIMITS.objects, 'Each `at` is where an agent stands to crack it.'),
  exits: listOf(exitSchema, LIMITS.objects, 'Where bags and escaping agents leave.'),
  alarms: listOf(z.strictObject({ id: name, at: point }), LIMITS.objects, 'Panels that raise the alarm.'),
  ammo: listOf(
    z.strictObject({ id: name, at: point, magazines: z.prefault(whole(0, 10_000, 'magazines'), 4) }),
    LIMITS.objects,
    'Boxes of spare magazines.',
  ),
  scripts: listOf(script, LIMITS.objects, 'Scripted sequences.'),
  weapons: defaulted(named(weaponSchema), {}, 'Changes to shipped weapons, and new ones.'),
  schedules: defaulted(named(scheduleSchema), {}, 'New schedules.'),
  states: defaulted(named(stateSchema), {}, 'New states.'),
  roles: defaulted(named(roleSchema), {}, 'Changes to shipped roles, and new ones.'),
  teams: about('Teams are hostile to each other.', named(teamSchema)),
});

export const sceneSchema = z.strictObject({ ...setupSchema.shape, level: levelSchema });

/** A scene as a person writes it. */
export type SceneSource = z.input<typeof sceneSchema>;
/** A checked scene, its level aside, with the defaults that depend on nothing else filled in. */
export type Setup = z.output<typeof setupSchema>;
