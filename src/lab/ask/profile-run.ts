import type { SimEvent } from '../../core/events.ts';
import type { RunResult } from '../../core/views.ts';
import type { Follower } from './moments.ts';

export type Counts = Record<string, number>;

/** The agents of one team that share a role and a machine. */
export interface Cast {
  team: string;
  role: string;
  /** The role whose rules they follow, and their brain, which may be `external`. */
  tree: string;
  brain: string;
}

/** What they did in one run, added up. */
export interface RoleRun extends Cast {
  agents: number;
  /** Ticks: in each state path, joined by `/`, and in each schedule. */
  states: Counts;
  schedules: Counts;
  starts: Counts;
  /** By the rule's id. */
  rules: Counts;
  /** By `schedule reason`. */
  failures: Counts;
}

class Tallies {
  readonly members = new Set<number>();
  /** The kernel shares its paths, so none is joined until the end. */
  readonly states = new Map<readonly string[], number>();
  readonly schedules = new Map<string, number>();
  readonly starts = new Map<string, number>();
  readonly rules = new Map<string, number>();
  readonly failures = new Map<string, number>();
}

function add<Key>(counts: Map<Key, number>, key: Key | null, amount = 1): void {
  if (key !== null && amount > 0) counts.set(key, (counts.get(key) ?? 0) + amount);
}

/** Gathers the profile of one run from its events. */
export class ProfileRun {
  readonly #run: Follower;
  readonly #casts = new Map<string, Cast & { tallies: Tallies }>();
  /** By agent, from when it starts to think until it leaves. */
  readonly #clocks: ({ tallies: Tallies; since: number } | undefined)[] = [];

  constructor(run: Follower) {
    this.#run = run;
  }

  #talliesOf(agent: number): Tallies {
    const { roster, scene, components } = this.#run.world;
    const { team = '', role = '', tree = '' } = roster[agent] ?? {};
    const brain = components.role.external[agent] ? 'external' : scene.teams[components.role.team[agent]].brain;
    const key = JSON.stringify([team, role, tree, brain]);
    const cast = this.#casts.get(key) ?? { team, role, tree, brain, tallies: new Tallies() };
    this.#casts.set(key, cast);
    cast.tallies.members.add(agent);
    return cast.tallies;
  }

  /** Books the time up to now. What an agent takes up in a tick counts from that tick on. */
  #book(agent: number, now: number): void {
    const clock = this.#clocks[agent];
    if (!clock || clock.since === now) return;
    const { state, schedule } = this.#run.doing[agent];
    add(clock.tallies.states, state, now - clock.since);
    add(clock.tallies.schedules, schedule, now - clock.since);
    clock.since = now;
  }

  see(event: SimEvent, agent: number): void {
    if (event.type === 'state' || event.type === 'schedule') {
      this.#book(agent, event.tick);
      if (event.type === 'state' && event.from.length === 0) this.#clocks[agent] = undefined;
      this.#clocks[agent] ??= { tallies: this.#talliesOf(agent), since: event.tick };
      const { tallies } = this.#clocks[agent];
      add(tallies.rules, event.rule);
      if (event.type === 'state') return;
      add(tallies.starts, event.to);
      if (event.failure !== null) add(tallies.failures, `${event.from} ${event.failure}`);
    } else if (event.type === 'escape') this.#leave(agent, event.tick);
    else if (event.type === 'command' && event.command.type === 'remove' && !event.refused) {
      this.#leave(this.#run.entityOf(event.command.agent), event.tick);
    }
  }

  #leave(agent: number, now: number): void {
    this.#book(agent, now);
    this.#clocks[agent] = undefined;
  }

  finish({ ticks }: RunResult): RoleRun[] {
    for (const agent of this.#clocks.keys()) this.#book(agent, ticks + 1);
    return [...this.#casts.values()].map(({ tallies, ...cast }) => {
      const states = new Map<string, number>();
      for (const [path, time] of tallies.states) add(states, path.join('/'), time);
      return {
        ...cast,
        agents: tallies.members.size,
        states: Object.fromEntries(states),
        schedules: Object.fromEntries(tallies.schedules),
        starts: Object.fromEntries(tallies.starts),
        rules: Object.fromEntries(tallies.rules),
        failures: Object.fromEntries(tallies.failures),
      };
    });
  }
}
