import * as z from 'zod/mini';
import { HOOK_NAMES } from '../../components/contracts.ts';
import { OWNERS } from '../../components/definition.ts';
import { PHASES } from '../../components/phases.ts';
import { ACTIVITIES } from '../../core/definitions.ts';
import { SETTING_TYPES, type Setting } from '../../core/settings.ts';
import { THING_SHAPES } from '../../core/things.ts';
import { FIELD_TYPES, RESERVED_FIELDS } from '../../ecs/component.ts';
import { MARKER_KINDS } from '../../level/mesh/markers.ts';
import { MOST_OPTIONS } from '../../plugins/own-brain.ts';
import { coordinate, metres, name, named, type Schema, seconds, sentence, whole } from './fields.ts';
import { stateSchema } from './roles.ts';
import { settingFields } from './settings.ts';
import { tacticSchema } from './tactics.ts';

const maybe = z.optional;
const call = z.custom((value) => typeof value === 'function', 'expected a function.');
const maybeCall = maybe(call);
const flag = maybe(z.boolean());
const words = maybe(sentence);
const names = maybe(z.array(name));
const WORD = /^[^\s(!:.]+$/;

/** Names that rules, paths and expressions must be able to spell. */
function table<S extends Schema>(value: S, pattern = WORD): Schema {
  const isWord = z.refine<string>((key) => pattern.test(key), 'a name cannot hold a space, "(", "!", ":" or ".".');
  return maybe(named(value, name.check(isWord)));
}

const fieldType = z.enum(FIELD_TYPES);
const field = z.custom(
  (value) => z.safeParse(z.union([fieldType, z.tuple([fieldType, whole(1, 10_000)])]), value).success,
  `expected one of ${FIELD_TYPES.join(', ')}, or one with a count, as in ["int", 8].`,
);
const fields = named(
  field,
  name.check(z.refine((key) => !RESERVED_FIELDS.includes(key), 'every component has a use for this name.')),
);

const settingShape = {
  about: sentence,
  default: maybe(z.unknown()),
  type: maybe(z.enum(SETTING_TYPES)),
  unit: words,
  range: maybe(
    z.array(z.number()).check(z.refine((ends) => ends.length === 2 && ends[0] <= ends[1], 'expected [least, most].')),
  ),
  whole: flag,
  choices: names,
  optional: flag,
  fixed: flag,
};

function fitsItself(given: object): boolean {
  const setting = given as Setting;
  return (
    setting.default === undefined ||
    z.safeParse(settingFields([['value', setting]], false).value, setting.default).success
  );
}

const UNFIT = 'its default is not of its type, or is out of its range or choices.';
const setting = z.strictObject(settingShape).check(z.refine(fitsItself, UNFIT));
const single = z.custom(
  (value) => ['number', 'boolean', 'string'].includes(typeof value),
  'expected a number, text, true or false.',
);
const parameter = z.strictObject({ ...settingShape, default: single }).check(z.refine(fitsItself, UNFIT));
const number = z.strictObject({ ...settingShape, default: z.number() }).check(z.refine(fitsItself, UNFIT));

const squadCondition = z.strictObject({ about: words, not: words, test: call });
const colour = z.string().check(z.refine((text) => /^#[\da-f]{6}$/i.test(text), 'expected a colour as "#rrggbb".'));
const size = metres(0.001);

const use = z.strictObject({
  ...Object.fromEntries(
    ['isUsable', 'progress', 'during', 'standAt', 'reach', 'isNear', 'isVital', 'doing'].map((key) => [key, maybeCall]),
  ),
  time: call,
  finish: call,
  crouch: flag,
  oneAtATime: flag,
  activity: maybe(z.enum(ACTIVITIES)),
  escort: words,
});

const thing = z.strictObject({
  about: sentence,
  noun: maybe(name),
  list: maybe(name),
  listFrom: maybeCall,
  fields: table(setting),
  look: maybe(
    z.strictObject({
      shape: z.enum(THING_SHAPES),
      size: z.tuple([size, size, size]),
      colour,
      lit: maybe(z.strictObject({ field: name, colour })),
      lift: maybe(coordinate),
    }),
  ),
  marker: maybe(z.enum(MARKER_KINDS)),
  placedBy: maybe(name),
  mounted: flag,
  guarded: flag,
  setUp: maybeCall,
  use: maybe(use),
});

const goal = z.strictObject({
  about: sentence,
  reaches: names,
  ...Object.fromEntries(['intrudes', 'sneaks', 'keepsPosts', 'hunts', 'flees', 'bystands'].map((key) => [key, flag])),
  plan: maybe(
    z.strictObject({
      conditions: table(squadCondition),
      actions: table(call),
      states: named(z.strictObject({ ...stateSchema.shape, doing: maybeCall })),
    }),
  ),
  endings: z.array(name),
  hasWon: call,
});

const condition = z.strictObject({
  about: words,
  not: words,
  test: maybeCall,
  staysWhile: maybeCall,
  of: maybeCall,
  is: maybe(whole(0, 10_000)),
  event: flag,
  refresh: maybe(z.enum(['tick', 'news'])),
  given: maybe(name),
  needs: maybe(name),
  evenDown: flag,
});

const takes = z.custom(
  (value) =>
    ['seconds', 'text', 'place'].includes(value as string) ||
    (Array.isArray(value) && value.every((each) => typeof each === 'string')),
  'expected "seconds", "text", "place" or a list of words.',
);

/** The code of a plugin. Its weapons, schedules, states and roles are held to the rules of a scene. */
export const createPluginSchema = (): Schema =>
  z.strictObject({
    name: z.string(),
    about: words,
    numbers: names,
    blackboard: names,
    components: table(
      z.strictObject({
        about: words,
        of: maybe(z.enum(OWNERS)),
        all: flag,
        fields: maybe(fields),
        shown: flag,
        timed: flag,
      }),
    ),
    resources: table(fields),
    spares: maybeCall,
    systems: table(
      z.strictObject({
        phase: z.enum(Object.keys(PHASES)),
        before: maybe(name),
        query: names,
        run: maybeCall,
        each: maybeCall,
      }),
    ),
    hooks: maybe(z.strictObject(Object.fromEntries(HOOK_NAMES.map((key) => [key, maybeCall])))),
    params: table(parameter),
    tuning: table(table(number)),
    stats: table(number),
    teamFields: table(setting),
    things: table(thing),
    agentUses: table(use),
    prepare: maybeCall,
    check: maybeCall,
    events: table(z.strictObject({ about: words, text: sentence })),
    commands: table(z.strictObject({ about: words, fields: table(setting), plan: call })),
    triggers: table(z.strictObject({ about: words, takes: maybe(name), hasFired: call })),
    conditions: table(condition, /^[^\s(!]+$/),
    squadConditions: table(squadCondition),
    tasks: table(z.strictObject({ about: words, takes: maybe(takes), make: call }), /^[^\s(!]+(\([^\s()]+\))?$/),
    places: table(z.strictObject({ about: words, read: call, within: metres(0), moves: flag })),
    actions: table(z.strictObject({ about: words, run: call }), /^[^\s(!]+$/),
    tactics: table(
      z.strictObject({
        ...tacticSchema.shape,
        applies: maybe(squadCondition),
        conditions: table(squadCondition),
        actions: table(call),
      }),
    ),
    goals: table(goal),
    brains: table(
      z.strictObject({
        about: words,
        options: maybe(z.array(name).check(z.minLength(1), z.maxLength(MOST_OPTIONS))),
        borrows: maybe(z.array(name).check(z.maxLength(MOST_OPTIONS))),
        every: maybe(seconds()),
        think: call,
      }),
    ),
    ...Object.fromEntries(['weapons', 'schedules', 'states', 'roles'].map((key) => [key, maybe(z.unknown())])),
  });
