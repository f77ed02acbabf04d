import type { World } from '../components/world.ts';
import type { Kit, Station, Traits, Weapon } from '../core/definitions.ts';
import { InputError } from '../core/errors.ts';
import type { Rule, Schedule, State, Task } from '../hfsm/index.ts';

/** A schedule as data. Tasks are written as they are shown: `"walkTo(door)"`, `"wait(1.5)"`, `"fireBurst"`. */
export type ScheduleData = Omit<Schedule<World>, 'tasks'> & { tasks: readonly string[] };

/** What a role changes. A new role `extends` another (the rifleman unless given); its rules come before inherited ones. */
export interface RoleData extends Partial<Kit> {
  about?: string;
  extends?: string;
  traits?: Partial<Traits>;
  weapon?: string;
  station?: Station;
  rules?: Readonly<Record<string, readonly Rule[] | undefined>>;
}

/** Behaviour as data. A shipped name changes that definition, and any other name adds one. */
export interface Extensions {
  /** A new weapon `extends` another (the rifle unless given). */
  weapons?: Readonly<Record<string, Partial<Weapon> & { extends?: string }>>;
  schedules?: Readonly<Record<string, ScheduleData>>;
  /** Rules given for a shipped state come before its own. */
  states?: Readonly<Record<string, State>>;
  roles?: Readonly<Record<string, RoleData>>;
}

/** Behaviour as code. It must keep no state of its own outside the world, or restores and workers will disagree. */
export interface Plugin extends Extensions {
  name: string;
  conditions?: Readonly<Record<string, (world: World, agent: number) => boolean>>;
  /** Each makes a task from the text between the brackets, which is empty if there are none. */
  tasks?: Readonly<Record<string, (argument: string) => Omit<Task<World>, 'name'>>>;
}

/** A fault in an extension, with its path from the root of the scene. */
export class ExtensionError extends InputError {
  readonly path: (string | number)[];

  constructor(path: (string | number)[], message: string) {
    super(message);
    this.path = path;
  }
}
