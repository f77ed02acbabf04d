import type { ParameterValue, Vitals } from './commands.ts';
import type { LevelGeometry } from './geometry.ts';
import type { Relation } from './relations.ts';
import type { Room } from './rooms.ts';
import type { KindDescription, ThingLists } from './things.ts';
import type { Heading, Point } from './vec3.ts';

export const TRAITS = ['aggressiveness', 'agility', 'endurance'] as const;
export type Traits = Record<(typeof TRAITS)[number], number>;

/** Where a role keeps itself, seen from the squad toward the threat. */
export const STATIONS = ['point', 'front', 'middle', 'rear', 'overwatch'] as const;
export type Station = (typeof STATIONS)[number];

export const ACTIVITIES = [
  'idle',
  'walk',
  'run',
  'turn',
  'crouch',
  'aim',
  'fire',
  'reload',
  'punch',
  'heavyPunch',
  'kick',
  'use',
  'heal',
  'cheer',
  'down',
  'climb',
  'drop',
  'mantle',
] as const;
export type Activity = (typeof ACTIVITIES)[number];

export const HIGH_STATES = [
  'IDLE',
  'ALERT',
  'COMBAT',
  'GUARD',
  'STANDBY',
  'INTERACTING',
  'SCRIPT',
  'KNOCK',
  'DEAD',
] as const;
export type HighState = (typeof HIGH_STATES)[number];

/** An agent's health alone puts it in these states, and takes it out. */
export const isFallen = (state: string | null): boolean => state === 'KNOCK' || state === 'DEAD';

export interface Weapon {
  /** Health a hit takes, before endurance. */
  damage: number;
  shotsPerSecond: number;
  /** The largest error of a standing, settled shot, in degrees. */
  spread: number;
  /** Metres. */
  range: number;
  /** Rounds. */
  magazine: number;
  /** Seconds. */
  reloadTime: number;
  /** Seconds on a new target before the first shot. */
  aimTime: number;
  /** Metres at which a shot is heard in the open. */
  loudness: number;
}

/** A role's body and kit, before traits. */
export interface Kit {
  health: number;
  /** Running speed in metres a second. */
  speed: number;
  /** Metres. */
  sightRange: number;
  /** Seconds from recognising an enemy to being able to fire. */
  reactionTime: number;
  /** 0 to 1: how much more slowly it is noticed, and how much less far its steps carry. */
  stealth: number;
  /** Degrees that it sees, at ease and when wary. */
  fieldOfView: number;
  waryFieldOfView: number;
  /** How far it hears, and how fast it notices, as multiples of the usual. */
  hearing: number;
  noticing: number;
  /** Seconds for which it remembers an enemy out of sight. */
  memory: number;
  /** Spare magazines. */
  magazines: number;
}

export interface AgentSpec extends Kit, Traits {
  id: string;
  team: string;
  role: string;
  /** The role whose rules and station it follows: its own, unless an experiment swaps it. */
  tree: string;
  weapon: Weapon & { name: string };
  /** Agents of one `count` share this point; the world spreads them around it. */
  at: Point;
  facing: Heading | null;
  leader: boolean;
  control: 'ai' | 'external';
  vitals: Vitals;
  patrol: Point[];
  /** Index into its team's waves, or -1 when present from the start. */
  wave: number;
  /** The plugins' `stats`, such as `shield` and `medkits`. */
  [stat: string]: unknown;
}

export interface Wave {
  /** The wave is on its way from this moment ... */
  trigger: string;
  /** ... and arrives this many seconds later. */
  delay: number;
}

export interface Team {
  name: string;
  goal: string;
  /** Its goal is one that never wins, such as a crowd's. */
  bystands: boolean;
  brain: string;
  tactics: Record<string, boolean>;
  /** Bags that a heist must get out. */
  bags: number;
  /** Breaching charges. */
  charges: number;
  /** Opens locked doors without picking them. */
  keys: boolean;
  /** How it stands to each team at the start, in the order of the scene. */
  relations: Relation[];
  /** Ways in, each a list of points to pass before the goal. The seed picks one. */
  approaches: Point[][];
  waves: Wave[];
  /** The plugins' `teamFields`. */
  [field: string]: unknown;
}

export interface Vault {
  id: string;
  at: Point;
  crackTime: number;
  bags: number;
  key?: string;
  unattended: boolean;
  jams: number;
  setUpTime: number;
  fixTime: number;
}

export interface Exit {
  id: string;
  at: Point;
  radius: number;
}

export interface Zone {
  at: Point;
  radius: number;
  team?: string;
}

export type ScriptTrigger =
  | { time: number }
  | { zone: Zone }
  /** One of the plugins' `triggers`, with `true` or the id of the thing that it takes. */
  | Readonly<Record<string, string | true>>;

export type ScriptStep =
  | { walkTo: Point }
  | { runTo: Point }
  | { face: Point }
  | { wait: number }
  | { say: string }
  | { play: Activity }
  /** The id of a thing. */
  | { use: string };

export interface Script {
  id: string;
  agent: string;
  trigger: ScriptTrigger;
  interruptible: boolean;
  steps: ScriptStep[];
}

/** A scene with every shorthand expanded and every default filled in: all that a world needs. */
export interface ResolvedScene extends ThingLists {
  name: string;
  timeLimit: number;
  endless: boolean;
  /** Free slots for the `spawn` command. */
  spawnCapacity: number;
  /** Seconds that a knocked agent lives unaided. */
  bleedOutTime: number;
  /** Seconds to pick a lock. */
  lockTime: number;
  /** Every number of the rules, by group and name, and every parameter, by plugin and name. */
  tuning: Readonly<Record<string, Readonly<Record<string, number>>>>;
  params: Readonly<Record<string, Readonly<Record<string, ParameterValue>>>>;
  level: LevelGeometry;
  rooms: Room[];
  /** The kinds of thing that it can list. Each list lies in the scene under the kind's `list`: read it with `thingsIn`. */
  kinds: KindDescription[];
  /** The types of event that its plugins add. */
  eventTypes: string[];
  /** Names of places, for display. */
  labels: { text: string; at: Point }[];
  vaults: Vault[];
  exits: Exit[];
  scripts: Script[];
  teams: Team[];
  agents: AgentSpec[];
}
