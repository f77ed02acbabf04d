import type { Order, TimedCommand } from './commands.ts';
import type { Point } from './vec3.ts';

/** A plugin's goal may add others. */
export type EndReason = 'looted' | 'escaped' | 'eliminated' | 'timeout' | 'draw' | (string & {});

/** What chose a state or schedule, and what ended the one before. `because` says the same in a sentence. */
export interface EventCause {
  kind: 'start' | 'rule' | 'redirect' | 'onFail' | 'none';
  /** The conditions of the rule that chose, if one did. */
  when: readonly string[];
  unless: readonly string[];
  /** Its `after`, if it has one. */
  after?: number | string;
  /** How the old schedule ended; null for a change of state, or when there was none. */
  ended: 'done' | 'failed' | 'interrupted' | 'outranked' | 'stateChanged' | null;
  /** The reason for the failure, the interrupt (`!name` if it is a condition's end), or the action that redirected. */
  detail: string | null;
}

export interface Caused {
  because: string;
  /** Absent from the traces of 0.1.0. */
  cause?: EventCause;
}

/** A squadmate in need, or the medic itself, as a medic weighed it. */
export interface Casualty {
  agent: string;
  need: 'down' | 'hurt';
  verdict: 'chosen' | 'outranked' | 'lastMedkit' | 'claimed' | 'tooFar' | 'noWay';
  /** Metres, with a difference in height counted four times. */
  distance: number;
  /** How far the medic would go for it just then, in the same measure. */
  reach: number;
  /** The teammate who has it as its patient, if that is the verdict. */
  claimedBy: string | null;
  /** An enemy who could fire on it, and where the medic believes its eye to be. Only for `chosen` and `outranked`. */
  exposedTo: {
    agent: string;
    eye: Point;
    /** What that enemy could fire on, if not the casualty: this point of the way there. Or it is only `near`. */
    way?: Point;
    near?: boolean;
  } | null;
  /** It was exposed until a moment ago, and the medic waits to be sure. */
  waiting?: boolean;
}

/** What lay behind a change: the rule's id in its machine, if a rule chose, and every condition that held. */
interface Explained extends Caused {
  agent: string;
  rule: string | null;
  conditions: string[];
}

/** `command` is a host's `damage`, and `other` a plugin's `kit.hurt`. */
export type HitKind = 'shot' | 'blow' | 'blast' | 'command' | 'other';

export type EventBody =
  | ({ type: 'state'; from: readonly string[]; to: readonly string[] } & Explained)
  /** `failure` is the reason that `from` failed, if it did. */
  | ({ type: 'schedule'; from: string | null; to: string | null; failure: string | null } & Explained)
  | {
      type: 'shot';
      agent: string;
      target: string | null;
      struck: string | null;
      from: Point;
      to: Point;
      damage: number;
      /** The shield of `struck` stopped it. */
      shielded: boolean;
    }
  | { type: 'melee'; agent: string; target: string; move: string; damage: number }
  | { type: 'blast'; agent: string; at: Point; radius: number; hurt: { target: string; damage: number }[] }
  /** Its health has run out. `by` took the last of it. */
  | { type: 'fall'; agent: string; by: string | null; room: string | null; at: Point }
  /** It has come into another room. Null is outside every room. */
  | { type: 'enter'; agent: string; room: string | null; from: string | null }
  | { type: 'fail'; agent: string; schedule: string; reason: string }
  /** On an agent whose vitals are the host's, which it leaves as they were. `agent` is the attacker. */
  | { type: 'hit'; agent: string | null; target: string; amount: number; kind: HitKind }
  | { type: 'heal' | 'revive'; agent: string; target: string }
  /** A choice of patient, made a few times a second by whoever has a medkit while a squadmate is in need. */
  | { type: 'triage'; agent: string; patient: string | null; casualties: Casualty[] }
  | { type: 'door' | 'vault'; agent: string | null; id: string; open: boolean }
  | { type: 'bag'; agent: string; action: 'taken' | 'dropped' | 'secured' }
  | { type: 'noise'; agent: string | null; at: Point; radius: number }
  | { type: 'alarm'; agent: string | null }
  | { type: 'wave'; team: string; wave: number }
  | { type: 'escape'; agent: string }
  | { type: 'callout'; agent: string; text: string }
  | { type: 'order'; agent: string; order: Order }
  /** A step of a squad's tactics, or of its goal's plan. Squads are numbered from 1; 0.1.0's traces give no number. */
  | ({ type: 'tactic' | 'plan'; team: string; squad?: number; from: readonly string[]; to: readonly string[] } & Caused)
  /** What a brain of one's own decided, whenever it says why. */
  | { type: 'decision'; agent: string; doing: string; because: string }
  /** Faults of behaviour, reported as they happen. */
  | { type: 'stuck' | 'dithering' | 'cycle'; agent: string; because: string }
  /** `refused` says why a command had no effect when its tick came. */
  | { type: 'command'; command: TimedCommand; refused?: string }
  /** `winners` is absent from the traces of 0.1.0. */
  | { type: 'end'; winner: string | null; winners?: string[]; reason: EndReason };

/** An event's tick is the world's tick once the step that produced it has ended. */
export type SimEvent = (EventBody | AddedEvents[keyof AddedEvents]) & { tick: number };

/** A plugin in TypeScript adds its events here by declaration merging. Each also has `agent` and `text`. */
export interface AddedEvents extends Record<never, never> {}

// biome-ignore format: a list
export const EVENT_TYPES = [
  'state', 'schedule', 'shot', 'melee', 'blast', 'hit', 'heal', 'revive', 'triage', 'door', 'vault', 'bag', 'noise', 'alarm', 'wave',
  'escape', 'callout', 'order', 'tactic', 'plan', 'decision', 'stuck', 'dithering', 'cycle', 'command', 'end',
  'fall', 'enter', 'fail',
] as const satisfies readonly EventBody['type'][];
