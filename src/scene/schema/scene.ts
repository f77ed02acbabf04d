import * as z from 'zod/mini';
import { ACTIVITIES, TRAITS } from '../../core/definitions.ts';
import { InputError } from '../../core/errors.ts';
import type { ThingLists } from '../../core/things.ts';
import { perPlugins } from '../../plugins/per-plugins.ts';
import { declarationsOf } from '../../plugins/read-extensions.ts';
import type { Declarations, KnownKind } from '../../plugins/vocabulary.ts';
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
  type Schema,
  seconds,
  sentence,
  whole,
} from './fields.ts';
import { levelSchema } from './level.ts';
import { KIT_FIELDS, roleSchema, scheduleSchema, stateSchema, weaponSchema } from './roles.ts';
import { settingFields, settingGroups } from './settings.ts';
import { tacticSchema } from './tactics.ts';
import { teamSchema } from './teams.ts';

export const FORMAT = 1;

/** An entry of a list of things. Its `at` may be left out where a mesh can mark it. */
interface ThingEntry {
  id: string;
  at?: [number, number, number];
  [field: string]: unknown;
}
type ThingList = z.ZodMiniPrefault<z.ZodMiniType<ThingEntry[], ThingEntry[]>>;

export function thingSchema({ fields = {}, marker, placedBy }: KnownKind): Schema {
  const unless = marker ? 'the mesh marks it' : placedBy && `\`${placedBy}\` is given`;
  const at = unless ? optional(point, `Leave it out if ${unless}.`) : point;
  return z.strictObject({ id: name, at, ...settingFields(Object.entries(fields), true) });
}

function scriptSchema({ triggers }: Declarations) {
  const added = [...triggers].map(([key, trigger]) => [
    key,
    about(trigger.about ?? '', trigger.takes ? name : z.literal(true)),
  ]);
  return z.strictObject({
    id: name,
    agent: about('The id of the agent that plays it.', name),
    trigger: oneOf({
      time: seconds(),
      zone: z.strictObject({ at: point, radius: metres(0.1), team: optional(name, 'Only this team sets it off.') }),
      ...(Object.fromEntries(added) as { alarm: z.ZodMiniLiteral<true>; vaultOpened: typeof name }),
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
          use: about('The id of a thing, such as a door or a vault.', z.string()),
        }),
      )
      .check(z.minLength(1), z.maxLength(1000)),
  });
}

function ownFields(declared: Declarations) {
  return {
    $schema: z.optional(z.string()),
    format: z.optional(z.literal(FORMAT)),
    name: z.prefault(name, 'Untitled'),
    timeLimit: defaulted(seconds(0.05), 600, 'A run that lasts this long has no winner.'),
    endless: defaulted(z.boolean(), false, 'Turns endings off, for a host game.'),
    spawnCapacity: defaulted(whole(0, LIMITS.agents, 'agents'), 0, 'Free slots for the `spawn` command.'),
    bleedOutTime: defaulted(seconds(), 30, 'How long a knocked agent lives unaided.'),
    lockTime: defaulted(seconds(), 4, 'Time to pick a lock.'),
    labels: listOf(z.strictObject({ text: name, at: point }), LIMITS.shapes, 'Names of places, for display.'),
    scripts: listOf(scriptSchema(declared), LIMITS.objects, 'Scripted sequences.'),
    tuning: optional(settingGroups(declared.tuning), 'The numbers of the rules, by group and name.'),
    plugins: optional(settingGroups(declared.params), "Each plugin's parameters, under its name."),
    weapons: defaulted(named(weaponSchema), {}, 'Changes to shipped weapons, and new ones.'),
    schedules: defaulted(named(scheduleSchema), {}, 'Changes to shipped schedules, and new ones.'),
    states: defaulted(named(stateSchema), {}, 'New states.'),
    tactics: defaulted(named(tacticSchema), {}, 'New tactics.'),
    roles: defaulted(named(roleSchema(declared)), {}, 'Changes to shipped roles, and new ones.'),
    teams: about('Teams are hostile to each other, unless allied or neutral.', named(teamSchema(declared))),
  };
}

/** The keys under which a scene writes its own, which no plugin can take for a list. */
const RESOLVED_KEYS = [
  'level',
  'agents',
  'rooms',
  'params',
  'kinds',
  'eventTypes',
  'file',
  'text',
  'source',
  'hash',
  'overrides',
  'extensions',
  'markers',
];

function createFormat(declared: Declarations) {
  const own = ownFields(declared);
  const listed = [...declared.things].filter(([, kind]) => !kind.listFrom);
  for (const [kind, { list }] of listed) {
    if (!Object.hasOwn(own, list) && !RESOLVED_KEYS.includes(list)) continue;
    const owner = declared.plugins.find(({ things }) => things?.[kind])?.name;
    throw new InputError(`plugin ${owner}: things.${kind}.list: scenes have another use for "${list}".`);
  }
  const lists = listed.map(([, kind]) => [kind.list, listOf(thingSchema(kind), LIMITS.objects, kind.about)]);
  /** All but the level, which is checked apart so that an override of a trait need not look at it again. */
  const setup = z.strictObject({
    ...own,
    ...(Object.fromEntries(lists) as Record<'vaults' | 'exits' | keyof ThingLists, ThingList>),
  });
  const kitFields = [...Object.keys(KIT_FIELDS), ...declared.stats.keys()];
  return {
    setup,
    scene: z.strictObject({ ...setup.shape, level: levelSchema }),
    kitFields,
    bodyFields: [...TRAITS, ...kitFields],
  };
}

/** What a scene may say, which depends on its plugins. */
export type Format = ReturnType<typeof createFormat>;
export const formatOf = perPlugins((plugins): Format => createFormat(declarationsOf(plugins)));

/** A scene as a person writes it. */
export type SceneSource = z.input<Format['scene']>;
/** A checked scene, its level aside, with the defaults that depend on nothing else filled in. */
export type Setup = z.output<Format['setup']>;
