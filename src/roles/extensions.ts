import type { World } from '../components/world.ts';
import type { Kit, Station, Traits, Weapon } from '../core/definitions.ts';
import { InputError } from '../core/errors.ts';
import type { Rule, Schedule, State, Task } from '../hfsm/index.ts';

/** A schedule as data. Tasks are written as they are shown: `"walkTo(door)"`, `"wait(1.5)"`, `"fireBurst"`. */
export type ScheduleData = Omit<Schedule<World>, 'tasks'> & { tasks?: readonly string[] };

/** What a role changes. A new role `extends` another (the rifleman unless given); its rules come before inherited ones. */
export interface RoleData extends Partial<Kit> {
  about?: string;
  extends?: string;
  traits?: Partial<Traits>;
  weapon?: string;
  station?: Station;
  rules?: Readonly<Record<string, readonly Rule[] | undefined>>;
}

/** Behaviour as data, as a scene writes it. A known name changes that definition, and any other name adds one. */
export interface Extensions {
  /** A new weapon `extends` another (the rifle unless given). */
  weapons?: Readonly<Record<string, Partial<Weapon> & { extends?: string }>>;
  /** A known schedule keeps the fields that are not given. */
  schedules?: Readonly<Record<string, ScheduleData>>;
  /** A new state needs a `parent`. Rules given for a known state come before its own. */
  states?: Readonly<Record<string, Omit<State, 'hidden' | 'redirects'>>>;
  roles?: Readonly<Record<string, Omit<RoleData, 'traits'> & Partial<Traits>>>;
}

/** The world as a plugin's code gets it, to hand on to `kit`. */
export type PluginWorld = World;
export type PluginTask = Omit<Task<World>, 'name'>;

/** Behaviour as code. It must keep no state of its own outside the world, or restores and workers will disagree. */
export interface Plugin extends Extensions {
  name: string;
  /** The names of the numbers and timers that it keeps for each agent. Each starts at 0. */
  numbers?: readonly string[];
  conditions?: Readonly<Record<string, (world: World, agent: number) => boolean>>;
  /** Each makes a task from the text between the brackets, which is empty if there are none. */
  tasks?: Readonly<Record<string, (argument: string) => PluginTask>>;
  actions?: Readonly<Record<string, (world: World, agent: number) => void>>;
}

export type Path = readonly (string | number)[];

/** A fault in an extension, with its path from the root of the scene. */
export class ExtensionError extends InputError {
  readonly path: Path;

  constructor(path: Path, message: string) {
    super(message);
    this.path = path;
  }
}
