import type { Order, Overrides } from './commands.ts';
import type { Activity, Traits } from './definitions.ts';
import type { EndReason } from './events.ts';
import type { Heading, Point } from './vec3.ts';

export interface OrderInForce {
  kind: Order;
  /** The teammate to guard. */
  target: string | null;
  /** Where a `goTo` leads. */
  at: Point | null;
  /** Whom a command gave it to; null if it is the leader's own. */
  commanded: 'agent' | 'team' | null;
  /** It has reached the place where it is to stay. */
  arrived: boolean;
}

export interface Care {
  medkits: number;
  /** Whom it has chosen to treat next, which may be itself. */
  patient: string | null;
  /** Whom it has its hands on. */
  treating: string | null;
}

export type FieldValue = number | string | null | readonly FieldValue[];
/** By component and field. An entity is given as its id, and a place as a point. */
export type ComponentValues = Record<string, Record<string, FieldValue>>;

/** A thing, or a spawned entity, that has a component to show. */
export interface ThingView {
  entity: number;
  id: string | null;
  kind: string | null;
  pos: Point;
  components: ComponentValues;
}

export interface AgentView {
  id: string;
  team: string;
  role: string;
  /** The feet: on the floor, unless it is on a link or a host has put it elsewhere. */
  pos: Point;
  facing: Heading;
  health: number;
  maxHealth: number;
  /** Rounds in the magazine. */
  ammo: number;
  /** Its path, high state first. */
  state: readonly string[];
  schedule: string | null;
  task: string | null;
  activity: Activity;
  /** False before its wave arrives and after it has left. */
  present: boolean;
  crouched: boolean;
  /** The share of its shield that is left; 0 with none. */
  shield: number;
  carrying: boolean;
  leader: boolean;
  external: boolean;
  /** 0 to 1: how near it is to recognising an enemy. */
  detection: number;
  /** 0 to 1 while it works an object or a patient. */
  progress: number;
  /** Its part in the squad's tactic. */
  part: string | null;
  order: OrderInForce | null;
  /** Those of its components that are `shown`, if it has any. */
  components?: ComponentValues;
}

/** Everything that is drawn at one tick. Plain data: a trace stores it. */
export interface Frame {
  tick: number;
  agents: AgentView[];
  doors: { id: string; open: boolean; locked: boolean }[];
  /** Only in a level that has any. `health` is null for one that nothing destroys, and 0 once it is broken. */
  obstacles?: { id: string; present: boolean; health: number | null }[];
  vaults: { id: string; open: boolean; progress: number; bags: number }[];
  /** Bags lying outside a vault. */
  bags: Point[];
  /** Magazines left in each ammo box. */
  ammo: number[];
  alarm: boolean;
  /** `doing` is a short sentence; `tactic` and `plan` the state paths of its first squad's two machines. */
  teams: { name: string; secured: number; doing: string; tactic: readonly string[]; plan: readonly string[] }[];
  things: ThingView[];
}

export interface Belief {
  agent: string;
  pos: Point;
  source: 'seen' | 'heard' | 'told';
  visible: boolean;
  /** Seconds since it was last confirmed. */
  age: number;
  /** 1 once recognised as an enemy. */
  awareness: number;
}

export interface CoverCandidate {
  pos: Point;
  low: boolean;
  score: number;
  /** What each factor added to the score. */
  factors: Record<string, number>;
  held: boolean;
}

/** The inside of one agent's head. */
export interface AgentInsight {
  conditions: string[];
  stance: string;
  traits: Traits;
  order: Order | null;
  target: string | null;
  beliefs: Belief[];
  /** The corners still ahead. */
  route: Point[];
  /** Best first. */
  cover: CoverCandidate[];
  /** Metres, and degrees to each side. */
  sight: { range: number; halfAngle: number };
  spareRounds: number;
  medkits: number;
  /** Its components, but for the engine's own. */
  components: ComponentValues;
}

export interface AgentResult {
  id: string;
  team: string;
  role: string;
  /** Its high state at the end; null if its wave never came. */
  state: string | null;
  maxHealth: number;
  shots: number;
  hits: number;
  damageDealt: number;
  damageTaken: number;
  /** The part of `damageDealt` that fell on bystanders. */
  bystanderDamage: number;
  hitsTaken: number;
  coverChanges: number;
  healed: number;
  revives: number;
  escaped: boolean;
  /** Metres walked. */
  distance: number;
  /** Where it was last knocked down. */
  fellAt: Point | null;
  /** Seconds in each high state. */
  seconds: Record<string, number>;
}

export interface RunResult {
  version: string;
  sceneHash: string;
  seed: number;
  overrides: Overrides;
  /** The first of `winners`. */
  winner: string | null;
  /** Allies win together. They are in the order of the scene. */
  winners: string[];
  /** Null while the run goes on. */
  reason: EndReason | null;
  ticks: number;
  seconds: number;
  agentTicks: number;
  hash: string;
  /** Whether the alarm went off. */
  alarm: boolean;
  /** How many times an agent was reported stuck, and dithering. */
  stuck: number;
  dithering: number;
  /** Members of teams with no goal, and anyone whom a neutral hurt; how many of them were hurt; and how many fell. */
  bystanders: number;
  bystandersHurt: number;
  bystandersDown: number;
  agents: AgentResult[];
}
