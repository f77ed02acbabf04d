import type { Order, TimedCommand } from './commands.ts';
import type { Point } from './vec3.ts';

export type EndReason = 'looted' | 'escaped' | 'eliminated' | 'timeout' | 'draw';

/** What lay behind a change: the rule's id in its machine, if a rule chose, and every condition that held. */
interface Explained {
  agent: string;
  because: string;
  rule: string | null;
  conditions: string[];
}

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
  | { type: 'heal' | 'revive'; agent: string; target: string }
  | { type: 'door' | 'vault'; agent: string | null; id: string; open: boolean }
  | { type: 'bag'; agent: string; action: 'taken' | 'dropped' | 'secured' }
  | { type: 'noise'; agent: string | null; at: Point; radius: number }
  | { type: 'alarm'; agent: string | null }
  | { type: 'wave'; team: string; wave: number }
  | { type: 'escape'; agent: string }
  | { type: 'callout'; agent: string; text: string }
  | { type: 'order'; agent: string; order: Order }
  | { type: 'tactic'; team: string; from: readonly string[]; to: readonly string[]; because: string }
  /** Faults of behaviour, reported as they happen. */
  | { type: 'stuck' | 'dithering' | 'cycle'; agent: string; because: string }
  /** `refused` says why a command could not apply when its tick came. */
  | { type: 'command'; command: TimedCommand; refused?: string }
  | { type: 'end'; winner: string | null; reason: EndReason };

/** An event's tick is the world's tick once the step that produced it has ended. */
export type SimEvent = EventBody & { tick: number };
