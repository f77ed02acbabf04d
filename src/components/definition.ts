import type { ColumnsOf, Fields, Membership } from '../ecs/component.ts';

export const OWNERS = ['agent', 'squad', 'any'] as const;

export interface Component {
  about?: string;
  /** The entities that can have it. `any` unless given. */
  of?: (typeof OWNERS)[number];
  /** Every agent, or every squad, has it from the start. */
  all?: boolean;
  /** With none, it is a tag. */
  fields?: Fields;
  /** Frames, and so traces and the sandbox, show its values. True unless it is shipped. */
  shown?: boolean;
  /** `kit.applyEffect` gives it for a time. It gains the field `until`, the tick at which it is taken away. */
  timed?: boolean;
}
export type ComponentTable = Readonly<Record<string, Component>>;

type FieldsOf<Given> = (Given extends { fields: infer Own } ? Own : unknown) &
  (Given extends { timed: true } ? { until: 'int' } : unknown);

/** The type of these components' stores, as they stand in `world.components`. */
export type StoresOf<Table> = { readonly [Name in keyof Table]: ColumnsOf<FieldsOf<Table[Name]>> & Membership };
/** The type of these resources, as they stand in `world.resources`. */
export type ResourcesOf<Table> = { readonly [Name in keyof Table]: ColumnsOf<Table[Name]> };

export const ofEveryAgent = <const Given extends Fields>(fields: Given): { of: 'agent'; all: true; fields: Given } => ({
  of: 'agent',
  all: true,
  fields,
});
