import * as z from 'zod/mini';
import { isRecord } from '../../core/records.ts';
import { LIMITS } from '../limits.ts';

export type Schema = z.core.$ZodType;

export interface FieldNote {
  about?: string;
  unit?: string;
  range?: [min: number, max: number];
}

/** What editors and `params` say of each field. */
export const NOTES = new Map<Schema, FieldNote>();

function noted<S extends Schema>(note: FieldNote, schema: S): S {
  NOTES.set(schema, note);
  return schema;
}

/** Describes a copy, as a schema such as `point` serves many fields. */
export function about<S extends Schema>(text: string, schema: S): S {
  return noted({ about: text }, z.clone(schema, schema._zod.def));
}

function ranged<S extends z.ZodMiniNumber<number>>(base: S, min: number, max: number, unit: string): S {
  return noted({ unit, range: [min, max] }, base.check(z.gte(min), z.lte(max)));
}

export function amount(min: number, max: number, unit = ''): z.ZodMiniNumber<number> {
  return ranged(z.number(), min, max, unit);
}

export function whole(min: number, max: number, unit = ''): z.ZodMiniNumber<number> {
  return ranged(z.int(), min, max, unit);
}

export function metres(min: number): z.ZodMiniNumber<number> {
  return amount(min, LIMITS.extent, 'm');
}

export function seconds(min = 0): z.ZodMiniNumber<number> {
  return amount(min, LIMITS.seconds, 's');
}

export function optional<S extends Schema>(schema: S, text: string): z.ZodMiniOptional<S> {
  return noted({ about: text }, z.optional(schema));
}

export function defaulted<S extends Schema>(schema: S, value: z.input<S>, text: string): z.ZodMiniPrefault<S> {
  return noted({ about: text }, z.prefault(schema, value));
}

export function listOf<S extends Schema>(item: S, max: number, text: string): z.ZodMiniPrefault<z.ZodMiniArray<S>> {
  return defaulted(z.array(item).check(z.maxLength(max)), [], text);
}

export const name = z.string().check(z.minLength(1), z.maxLength(LIMITS.nameLength));
export const sentence = z.string().check(z.maxLength(500));
export const coordinate = amount(-LIMITS.coordinate, LIMITS.coordinate, 'm');
export const point = z.tuple([coordinate, coordinate, coordinate]);
/** A place on the plan, as [x, z]. */
export const spot = z.tuple([coordinate, coordinate]);

/** An object whose keys the user chooses. It is read into a Map, as a zod record would drop the key `__proto__`. */
export function named<S extends Schema>(
  value: S,
  key: z.ZodMiniString<string> = name,
): z.ZodMiniType<Map<string, z.output<S>>, Record<string, z.input<S>>> {
  const toMap = z.transform((input: Record<string, z.input<S>>) =>
    isRecord(input) ? new Map(Object.entries(input)) : input,
  );
  return z.pipe(
    toMap as z.ZodMiniTransform<Map<string, z.input<S>>, Record<string, z.input<S>>>,
    z.map(key, value).check(z.maxSize(LIMITS.objects)),
  );
}

/** An object with exactly one of these keys. Unlike a union, it can name the nearest key to a misspelt one. */
export function oneOf<Shape extends Record<string, Schema>>(
  shape: Shape,
): z.ZodMiniObject<{ -readonly [Key in keyof Shape]: z.ZodMiniOptional<Shape[Key]> }, z.core.$strict> {
  return z
    .partial(z.strictObject(shape))
    .check(
      z.refine((value) => Object.keys(value).length === 1, `give exactly one of ${Object.keys(shape).join(', ')}.`),
    );
}
