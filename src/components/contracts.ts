// The parts of a plugin that the engine calls. docs/plugins.md explains each.

import type { Activity, AgentSpec } from '../core/definitions.ts';
import type { LinkKind } from '../core/geometry.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { AgentInsight, AgentView, Frame, RunResult } from '../core/views.ts';
import type { State } from '../hfsm/index.ts';
import type { Path } from '../level/path.ts';
import type { Bullet } from './bullet.ts';
import type { Phase } from './phases.ts';
import type { Spot } from './spot.ts';
import type { World } from './world.ts';

export interface System {
  phase: Phase;
  /** The system of that phase to run ahead of. Otherwise it runs after those defined before it. */
  before?: string;
  /** Components that an entity must have or, with `!`, lack. The system is skipped while no entity matches. */
  query?: readonly string[];
  /** Called once, with the matches in id order. */
  run?(world: World, entities: readonly number[]): void;
  /** Called for each match, in id order. */
  each?(world: World, entity: number): void;
}

/** A sentence may hold `{group.name}`, which stands for that number of the scene's tuning. */
export interface Meaning {
  /** What it says when it holds: "its target is in view". */
  about?: string;
  /** What it says when it does not. */
  not?: string;
}

export interface Condition extends Meaning {
  test?(world: World, agent: number): boolean;
  /** While it holds, this is asked instead of `test`, so that it does not flicker at its edge. */
  staysWhile?(world: World, agent: number): boolean;
  /** In place of `test`: it holds when `of` gives `is`. Conditions with the same `of` share one call. */
  of?(world: World, agent: number): number;
  is?: number;
  /** In place of `test`: `signal` raises it, and it holds until the agent has thought about it. */
  event?: boolean;
  /** `tick`, the default, or `news`: only when the agent takes stock, which costs far less. */
  refresh?: 'tick' | 'news';
  /** It is tested only while this other condition holds, which must have the same `refresh`. */
  given?: string;
  /** It is tested only for agents with this component. */
  needs?: string;
  /** It is tested for the fallen too. */
  evenDown?: boolean;
}

export interface SquadCondition extends Meaning {
  test(world: World, squad: number): boolean;
}

/** Somewhere that tasks can go to and face. */
export interface Place {
  about?: string;
  /** Sets `out` to the place. False if the agent has none of this kind. */
  read(world: World, agent: number, out: Spot): boolean;
  /** Metres short of it that count as arriving. */
  within: number;
  /** It may move while the agent is on its way. */
  moves?: boolean;
  /** Whether the agent must go right up to it this time, whatever `within` is. */
  isExact?(world: World, agent: number): boolean;
}

/** What an agent can do to a thing, or to another agent. */
export interface Use {
  /** Whether there is anything to do. Always, unless given. */
  isUsable?(world: World, agent: number, entity: number): boolean;
  /** Seconds of work, from the start. */
  time(world: World, agent: number, entity: number): number;
  /** Ticks of that work already done, for a thing that stays as it was left. */
  progress?(world: World, entity: number): number;
  /** Called in each tick of the work. */
  during?(world: World, agent: number, entity: number): void;
  finish(world: World, agent: number, entity: number): void;
  /** For a thing that is itself in the way: sets `out` to where the agent stands, and gives the metres of reach. */
  standAt?(world: World, agent: number, entity: number, out: Spot): boolean;
  reach?(world: World): number;
  /** In place of `reach`, for a thing too wide to be measured from its middle. `slack` is extra metres. */
  isNear?(world: World, agent: number, entity: number, slack: number): boolean;
  /** As a job, it is kept even under fire. */
  isVital?(world: World, agent: number): boolean;
  crouch?: boolean;
  /** Others wait their turn. */
  oneAtATime?: boolean;
  activity?: Activity;
  /** A front-liner guards whoever does it, and this is what the leader says. */
  escort?: string;
  /** What the sandbox says that the team is doing. */
  doing?(world: World, agent: number, entity: number): string | null;
}

export interface PlanState extends State {
  /** What the sandbox says that the team is doing. */
  doing?(world: World, squad: number): string;
}

export interface Goal {
  /** Completes "its team's goal is". */
  about: string;
  /** The lists of things that the team must be able to reach. */
  reaches?: readonly string[];
  /** Its teams have no keys unless the scene gives them some. */
  intrudes?: boolean;
  /** Its squads keep quiet until they are noticed. */
  sneaks?: boolean;
  /** Those present from the start are at ease, and keep their posts. */
  keepsPosts?: boolean;
  /** It seeks the enemy, and leaves its way in as soon as it knows of one. */
  hunts?: boolean;
  /** It only has to leave: it starts no fight, and each member may make its own way. */
  flees?: boolean;
  /** Its teams neither win nor keep a run going, and their members count as bystanders. */
  bystands?: boolean;
  /** The machine that picks each squad's objective once its way in is behind it. It starts in the first state. */
  plan?: {
    conditions?: Readonly<Record<string, SquadCondition>>;
    actions?: Readonly<Record<string, (world: World, squad: number) => void>>;
    states: Readonly<Record<string, PlanState>>;
  };
  /** The reasons that `hasWon` can give. */
  endings: readonly string[];
  /**
   * Why the team has won, or null. `teamsLeft` counts it and its rivals, if they have anyone standing, escaped or
   * on the way. Its allies share the win.
   */
  hasWon(world: World, team: number, teamsLeft: number): string | null;
}

/** Something that can set off a wave or a script. */
export interface TriggerKind {
  about?: string;
  /** The kind of thing whose id it takes. With none it takes `true`, and can call waves too. */
  takes?: string;
  hasFired(world: World, thing: number): boolean;
}

/** Where the engine asks every plugin that has an answer. */
export interface Hooks {
  /** The world is made, and everything is in its place. */
  setUp(world: World): void;
  /** The agent has joined, or a parameter has changed: then `before` is what it was. */
  equip(world: World, agent: number, before: AgentSpec | null): void;
  /** A few times a second, the agent weighs what is dear to work out. */
  review(world: World, agent: number): void;
  /** The agent has fallen, died or left. */
  standDown(world: World, agent: number): void;
  /** The agent, still on its feet, drops whatever it holds, as a civilian does in its fright. */
  letGo(world: World, agent: number): void;
  /** Everyone has been told that there is trouble, by this agent or by nobody. */
  uproar(world: World, by: number): void;
  /** A bullet passes near the agent. To stop it short of the body, set `bullet.meets` and return true. */
  intercept(world: World, agent: number, bullet: Bullet): boolean;
  /** A bullet that was intercepted has got as far as that. */
  absorb(world: World, agent: number, shooter: number): void;
  /** The tick until which, as anyone who sees the agent can tell, what intercepts shots for it is out of the way. */
  openUntil(world: World, agent: number): number;
  /** Metres by which the enemy in view in this slot is a worse target than its distance says. */
  targetCost(world: World, agent: number, slot: number): number;
  staysUpright(world: World, agent: number): boolean;
  forbidsTactic(world: World, squad: number, tactic: string): boolean;
  /** The agent lacks what it takes to pass this door, or to work this thing. Its routes go round such a door. */
  isShutOut(world: World, agent: number, thing: number): boolean;
  /** The squad is about to head for a thing. To send it to another first, set its objective and return true. */
  divert(world: World, squad: number, site: number, arrival: number): boolean;
  /** Whether something that is not solid, such as smoke, hides one point from the other. */
  veils(world: World, from: Vec3, to: Vec3): boolean;
  /** In a level with links or obstacles: a path is about to be searched for the agent. Changes only the path. */
  readyPath(world: World, agent: number, path: Path): void;
  /** It has been searched, and may be searched again otherwise. Gives whether it now holds a way. */
  revisePath(world: World, agent: number, path: Path, isFound: boolean): boolean;
  /** The agent sets out on it. */
  takePath(world: World, agent: number, path: Path): void;
  /** The share of its pace that the agent keeps on this kind of link. 0 bars it. */
  linkPace(world: World, agent: number, kind: LinkKind): number;
  /** The agent has come up against an obstacle that it could not see. */
  meetObstacle(world: World, agent: number, obstacle: number): void;
  /** A bullet has stopped in the obstacle with this index in the level. */
  shotAtObstacle(world: World, index: number, shooter: number): void;
  /** A blast has gone off, and hurt whom it hurts. */
  blasted(world: World, centre: Vec3, radius: number, damage: number, maker: number): void;
  /** These four add to what the readers give. They must change nothing in the world. */
  viewAgent(world: World, agent: number, view: AgentView): void;
  viewFrame(world: World, frame: Frame): void;
  inspect(world: World, agent: number, insight: AgentInsight): void;
  result(world: World, result: RunResult): void;
}

export const HOOK_NAMES = [
  'setUp',
  'equip',
  'review',
  'standDown',
  'letGo',
  'intercept',
  'absorb',
  'openUntil',
  'targetCost',
  'staysUpright',
  'uproar',
  'forbidsTactic',
  'isShutOut',
  'divert',
  'veils',
  'readyPath',
  'revisePath',
  'takePath',
  'linkPace',
  'meetObstacle',
  'shotAtObstacle',
  'blasted',
  'viewAgent',
  'viewFrame',
  'inspect',
  'result',
] as const satisfies readonly (keyof Hooks)[];
