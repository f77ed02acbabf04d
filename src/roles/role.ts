import type { GameRule, StateName } from '../behaviour/rules.ts';
import type { Kit, Station, Traits } from '../core/definitions.ts';
import type { Rule } from '../hfsm/index.ts';
import type { RoleData } from './extensions.ts';
import type { WEAPONS } from './weapons.ts';

export interface Role extends Kit {
  about: string;
  traits: Traits;
  weapon: string;
  station: Station;
  /** For each state, the rules that come before the shared tree's. */
  rules: Readonly<Record<string, readonly Rule[]>>;
}

/** `base` with `changes` laid over it. */
export function extendRole(base: Role, changes: Omit<RoleData, 'extends'>): Role {
  const rules = new Map(Object.entries(base.rules));
  for (const [state, own = []] of Object.entries(changes.rules ?? {})) {
    rules.set(state, [...own, ...(rules.get(state) ?? [])]);
  }
  return { ...base, ...changes, traits: { ...base.traits, ...changes.traits }, rules: Object.fromEntries(rules) };
}

interface RoleSource extends Omit<RoleData, 'extends'> {
  extends: Role;
  about: string;
  weapon?: keyof typeof WEAPONS;
  rules?: Partial<Record<StateName, readonly GameRule[]>>;
}

/** Defines a shipped role, with a misspelt name a type error. */
export function role({ extends: base, ...changes }: RoleSource): Role {
  return extendRole(base, changes);
}
