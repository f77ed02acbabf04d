import type { Meaning, SquadCondition } from '../components/contracts.ts';
import type { World } from '../components/world.ts';
import type { Rule } from '../hfsm/index.ts';
import type { Casting } from './casting.ts';

/** What one member does in a tactic. It gives every agent the condition `partName`. */
export interface PartData extends Meaning {
  /** Who gets it when the tactic begins. Leave it out if an action hands it out. */
  take?: Casting;
  /** What it does in a fight: the rules of a state in COMBAT that has the part's name. */
  rules?: readonly Rule[];
  /** What it does out of a fight: rules of a state in ALERT, which parts that name the same one share. */
  calm?: { state: string; rules?: readonly Rule[] };
  /** Whoever has it is not sent to work a thing. */
  takesNoJobs?: boolean;
}

export interface PhaseData {
  /** On entering: one of the tactic's actions, then the parts that `squadSaysGo` to, then the leader's words. */
  enter?: string;
  moving?: readonly string[];
  say?: string;
  /** Over the squad's conditions. They go to a phase, to the tactic itself, to `formation` or to `firefight`. */
  rules?: readonly Rule[];
}

export const BETWEEN_TACTICS = ['formation', 'firefight'] as const;

/** A tactic as a scene writes it. Its own `rules` apply in every phase. */
export interface TacticData extends PhaseData {
  about?: string;
  /** What the sandbox says that the team is doing. */
  doing?: string;
  /** The states from which it can begin. `firefight` unless given. */
  from?: readonly (typeof BETWEEN_TACTICS)[number][];
  when?: readonly string[];
  unless?: readonly string[];
  /** Of two that could begin, the higher does, or else the one defined later. 0 unless given. */
  priority?: number;
  /** It does not wait out the pause between tactics. */
  urgent?: boolean;
  /** It goes on when a member falls. */
  keepsOn?: boolean;
  /** Whether teams use it unless their `tactics` says otherwise. True unless given. */
  on?: boolean;
  parts?: Readonly<Record<string, PartData>>;
  /** It begins in the first. */
  phases?: Readonly<Record<string, PhaseData>>;
}

/** A tactic as a plugin writes it. */
export interface Tactic extends TacticData {
  /** Asked between tactics, while it is switched on and its parts can be filled. */
  applies?: SquadCondition;
  /** Tested only while it runs. */
  conditions?: Readonly<Record<string, SquadCondition>>;
  actions?: Readonly<Record<string, (world: World, squad: number) => void>>;
}
