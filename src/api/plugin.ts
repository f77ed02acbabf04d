import type { ActionWord } from '../behaviour/actions.ts';
import type { ScheduleTable } from '../behaviour/schedules/schedule.ts';
import type { TaskWord } from '../behaviour/tasks/index.ts';
import type { TaskSteps } from '../behaviour/tasks/task.ts';
import type {
  Condition,
  Goal,
  Hooks,
  Place,
  SquadCondition,
  System,
  TriggerKind,
  Use,
} from '../components/contracts.ts';
import type { ComponentTable } from '../components/definition.ts';
import type { World } from '../components/world.ts';
import type { Path } from '../core/data-path.ts';
import type { Kit, ResolvedScene, Station, Traits, Weapon } from '../core/definitions.ts';
import type { Amount, Settings, TuningGroups } from '../core/settings.ts';
import type { Thing, ThingLook } from '../core/things.ts';
import type { Point } from '../core/vec3.ts';
import type { Fields } from '../ecs/component.ts';
import type { Rule, State } from '../hfsm/index.ts';
import type { Marker } from '../level/mesh/markers.ts';
import type { Tactic, TacticData } from '../squad/tactic.ts';
import type { Brain } from './brain.ts';

/** What a role changes. Any other key is one of the plugins' `stats`, such as `shield`. */
export interface RoleData extends Partial<Kit>, Partial<Traits> {
  about?: string;
  /** The role that a new one starts from: the rifleman unless given. Its own rules come before the inherited ones. */
  extends?: string;
  weapon?: string;
  station?: Station;
  /** It has none of the shared tree's ways of fighting or obeying, but only its `rules`, and takes no part in a squad's work. */
  ownTree?: boolean;
  rules?: Readonly<Record<string, readonly Rule[] | undefined>>;
  [stat: string]: unknown;
}

/** Behaviour as data, as a scene writes it. A known name changes that definition, and any other name adds one. */
export interface Extensions {
  /** A new weapon `extends` another (the rifle unless given). */
  weapons?: Readonly<Record<string, Partial<Weapon> & { extends?: string }>>;
  /** A known schedule keeps the fields that are not given. */
  schedules?: ScheduleTable;
  /** A new state needs a `parent`. Rules given for a known state come before its own. */
  states?: Readonly<Record<string, Omit<State, 'hidden' | 'redirects'>>>;
  roles?: Readonly<Record<string, RoleData>>;
  tactics?: Readonly<Record<string, TacticData>>;
}

/** The world as a plugin's code gets it. */
export type PluginWorld = World;
export type PluginTask = TaskSteps;

/** A kind of thing. Each is an entity with `position`, and with the component of the kind's name, or a tag of it. */
export interface ThingKind {
  about: string;
  /** As people call one. The kind's name unless given. */
  noun?: string;
  /** The key under which scenes list them: the kind's name and an `s`, unless given. */
  list?: string;
  /** In place of a list: the things that follow from the rest of the scene. Those with no id have an empty one. */
  listFrom?(scene: ResolvedScene): readonly Thing[];
  /** What an entry can give beside `id` and `at`. */
  fields?: Settings;
  look?: ThingLook;
  /** The kind of marker in a mesh that places one. */
  marker?: Marker['kind'];
  /** A field that can take the place of `at`, which the plugin's `prepare` then fills in. */
  placedBy?: string;
  /** It stays exactly at `at`, and need not be near the ground. */
  mounted?: boolean;
  /** Defenders look in on it. */
  guarded?: boolean;
  setUp?(world: World, entity: number, thing: Thing): void;
  use?: Use;
}

/** What a plugin's `check` can ask of a level, with its obstacles out of the way. */
export interface LevelSurvey {
  isInSolid(at: Point): boolean;
  /** The head of someone on the ground within 1 m of `feet`, if there is any ground and `eye` would see it. */
  findHeadInView(eye: Point, feet: Point): Point | null;
  /** The doors, by index, on a way that uses none marked in `barred`. Null if there is no such way. */
  findDoors(from: Point, to: Point, barred: Uint8Array | null): number[] | null;
  /** Reads "`what` at [x, y, z] `fault`", after the file and line of `path`. A scene with an error cannot run. */
  report(severity: 'error' | 'warning', site: { what: string; at: Point; path: Path }, fault: string): void;
}

export interface EventKind {
  about?: string;
  /** Its line in a log. `{name}` stands for that field of the event. */
  text: string;
}

export interface CommandKind {
  about?: string;
  fields?: Settings;
  /**
   * Checks the command, changing nothing, and throws an `InputError` if it is wrong. What it returns carries it out, or
   * says why it would have no effect.
   */
  plan(world: World, command: never): () => string | undefined;
}

/** Behaviour as code. It must keep no state of its own outside the world, or restores and workers will disagree. */
export interface Plugin extends Extensions {
  name: string;
  about?: string;
  /** The names of the numbers and timers that it keeps for each agent. Each starts at 0. */
  numbers?: readonly string[];
  /** The names of the notes that it keeps for each squad. */
  blackboard?: readonly string[];
  components?: ComponentTable;
  /** State that belongs to no entity: one value of each field. */
  resources?: Readonly<Record<string, Fields>>;
  /** How many entities it may have from `kit.spawn` at once. */
  spares?(scene: ResolvedScene): number;
  systems?: Readonly<Record<string, System>>;
  hooks?: Partial<Hooks>;
  /** With the paths `plugins.NAME.PARAM`, and read as `world.params.NAME.PARAM`. */
  params?: Settings;
  /** More rules of the game, with the paths `tuning.GROUP.NAME`. */
  tuning?: TuningGroups;
  /** More that a role, or one agent, can be given. `hooks.equip` reads them from the agent's spec. */
  stats?: Readonly<Record<string, Amount>>;
  /** More that a team can be given. */
  teamFields?: Settings;
  things?: Readonly<Record<string, ThingKind>>;
  /** What one agent can do to another. */
  agentUses?: Readonly<Record<string, Use>>;
  /** Fills in what depends on the rest of a scene, and refuses what cannot work. */
  prepare?(
    scene: ResolvedScene,
    refuse: (path: Path, message: string) => never,
    /** Each trigger, with the ids that it can take in this scene, or null if it takes none. */
    listTriggers: () => ReadonlyMap<string, readonly string[] | null>,
  ): void;
  /** Reports what is wrong with a scene in the light of its baked level. */
  check?(scene: ResolvedScene, survey: LevelSurvey): void;
  events?: Readonly<Record<string, EventKind>>;
  commands?: Readonly<Record<string, CommandKind>>;
  triggers?: Readonly<Record<string, TriggerKind>>;
  conditions?: Readonly<Record<string, Condition | ((world: World, agent: number) => boolean)>>;
  squadConditions?: Readonly<Record<string, SquadCondition>>;
  /** A function makes a task from the text between the brackets, which is empty if there are none. */
  tasks?: Readonly<Record<string, TaskWord | ((argument: string) => TaskSteps)>>;
  places?: Readonly<Record<string, Place>>;
  actions?: Readonly<Record<string, ActionWord | ((world: World, agent: number) => void)>>;
  tactics?: Readonly<Record<string, Tactic>>;
  goals?: Readonly<Record<string, Goal>>;
  brains?: Readonly<Record<string, Brain>>;
}

/** Gives a plugin written in JavaScript or TypeScript its types. It does nothing else. */
export const definePlugin = (plugin: Plugin): Plugin => plugin;
