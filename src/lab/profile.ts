import type { Plugin } from '../api/plugin.ts';
import { InputError, unknownName } from '../core/errors.ts';
import { matchName } from '../core/names.ts';
import { mapValues } from '../core/records.ts';
import { TICKS_PER_SECOND } from '../core/units.ts';
import type { Rule } from '../hfsm/index.ts';
import type { Scene } from '../scene/index.ts';
import { catalogueFor } from '../scene/resolve/behaviour.ts';
import type { Cast, Counts, RoleRun } from './ask/profile-run.ts';
import { ruleText } from './explain/without-rule.ts';
import { sum } from './numbers.ts';
import { authorOf } from './rule-author.ts';
import { isFailure } from './runner.ts';
import { assertCount, DEFAULT_RUNS, Study, teamNames } from './study.ts';
import { Tally, totalsOf } from './tally.ts';
import type { Citation, LabOptions, Totals } from './types.ts';

interface TimeSpent {
  /** For one agent in one run. */
  seconds: number;
  /** Of the time that it is in the level. */
  share: number;
}

interface RuleUse {
  id: string;
  /** `allyDown and not underFire → reviveAlly` */
  text: string;
  /** The role brings it, and not the shared tree. */
  own: boolean;
  /** `scene`, or `NAME plugin`. Null if it is shipped. */
  addedBy: string | null;
  /** For one agent in one run. */
  fires: number;
}

export interface RoleProfile extends Cast {
  /** Agents of it that took part, over all runs. */
  agents: number;
  /** A state's time includes that of those inside it. */
  states: Record<string, TimeSpent>;
  /** `starts`, and `failures` by reason, are for one agent in one run. */
  schedules: Record<string, TimeSpent & { starts: number; failures: Counts }>;
  rules: RuleUse[];
  /** The ids of the rules that fired in no run. */
  neverFired: string[];
}

export interface ProfileResult extends Citation, Pick<Totals, 'runs' | 'failed' | 'failures'> {
  kind: 'profile';
  roles: RoleProfile[];
}

export interface ProfileOptions extends Omit<LabOptions, 'details' | 'metrics'> {
  runs?: number;
  /** Only this team, and only this role. */
  team?: string;
  role?: string;
}

const TABLES = ['states', 'schedules', 'starts', 'rules', 'failures'] as const;

/** Every rule of a cast's machine. One that only does an action makes no event, so its firing cannot be counted. */
export function rulesOf(
  scene: Scene,
  plugins: readonly Plugin[],
  { tree, brain }: Cast,
): (Omit<RuleUse, 'fires'> & { state: string; rule: Rule })[] {
  const catalogue = catalogueFor(scene.extensions, plugins);
  const { rules, states } = catalogue.machineFor(tree, brain).definition;
  const own = new Set(Object.values(catalogue.roles[tree].rules).flat());
  return [['global', { rules }] as const, ...Object.entries(states)].flatMap(([state, { rules = [] }]) =>
    rules.map((rule, place) => ({
      id: `${state}.${place + 1}`,
      state,
      text: ruleText(rule),
      own: own.has(rule),
      addedBy: authorOf(catalogue.words, state, rule),
      rule,
    })),
  );
}

/** Ticks by state, each with the time of those inside it. */
export function ticksByState(paths: Iterable<[string, number]>): Map<string, number> {
  const states = new Map<string, number>();
  for (const [path, ticks] of paths)
    for (const name of path.split('/')) states.set(name, (states.get(name) ?? 0) + ticks);
  return states;
}

type Sums = Cast & { agents: number } & Record<(typeof TABLES)[number], Map<string, number>>;

/** The profile of many runs of one scene. */
export class ProfileTally {
  readonly #casts = new Map<string, Sums>();

  add(roles: RoleRun[] = []): void {
    for (const run of roles) {
      const { team, role, tree, brain } = run;
      const key = JSON.stringify([team, role, tree, brain]);
      const tables = (): object => Object.fromEntries(TABLES.map((table) => [table, new Map()]));
      const sums = this.#casts.get(key) ?? ({ team, role, tree, brain, agents: 0, ...tables() } as Sums);
      this.#casts.set(key, sums);
      sums.agents += run.agents;
      for (const table of TABLES) {
        for (const name in run[table]) sums[table].set(name, (sums[table].get(name) ?? 0) + run[table][name]);
      }
    }
  }

  roles(scene: Scene, plugins: readonly Plugin[]): RoleProfile[] {
    const teams = teamNames(scene);
    const casts = [...this.#casts.values()].sort((a, b) => teams.indexOf(a.team) - teams.indexOf(b.team));
    return casts.map((sums) => {
      const { team, role, tree, brain, agents } = sums;
      const whole = sum([...sums.states.values()]);
      const spent = (ticks = 0): TimeSpent => ({
        seconds: ticks / TICKS_PER_SECOND / agents,
        share: ticks / (whole || 1),
      });
      const longestFirst = (ticks: Iterable<[string, number]>): Counts =>
        Object.fromEntries([...ticks].sort((a, b) => b[1] - a[1]));
      const failuresOf = (schedule: string): [string, number][] =>
        [...sums.failures]
          .filter(([key]) => key.startsWith(`${schedule} `))
          .map(([key, times]) => [key.slice(schedule.length + 1), times / agents]);
      const started = [...sums.starts.keys()].map((name): [string, number] => [name, sums.schedules.get(name) ?? 0]);
      const rules = rulesOf(scene, plugins, sums)
        .filter(({ rule }) => (rule.run ?? rule.go) !== undefined)
        .map(({ id, text, own, addedBy }) => ({ id, text, own, addedBy, fires: (sums.rules.get(id) ?? 0) / agents }));
      return {
        team,
        role,
        tree,
        brain,
        agents,
        states: mapValues(longestFirst(ticksByState(sums.states)), (ticks) => spent(ticks)),
        schedules: mapValues(longestFirst(started), (ticks, name) => ({
          ...spent(ticks),
          starts: (sums.starts.get(name) ?? 0) / agents,
          failures: longestFirst(failuresOf(name)),
        })),
        rules,
        neverFired: rules.filter(({ fires }) => fires === 0).map(({ id }) => id),
      };
    });
  }
}

/** What each role of each team does with its time, over consecutive seeds. */
export async function profile(scene: Scene, options: ProfileOptions = {}): Promise<ProfileResult> {
  const { runs = DEFAULT_RUNS } = options;
  const study = new Study(scene, options, { profile: true });
  assertCount('runs', runs);
  study.plan(runs, runs);
  study.check({});
  const team = options.team === undefined ? undefined : study.team(options.team);
  const known = Object.keys(catalogueFor(scene.extensions, study.plugins).roles);
  const role = options.role === undefined ? undefined : matchName(options.role, known);
  if (options.role !== undefined && role === undefined) throw new InputError(unknownName('role', options.role, known));
  const [tally, profiles] = [new Tally(study.contenders(scene), scene.name), new ProfileTally()];
  for await (const [, { outcome }] of study.rows([{ scene, overrides: {}, firstSeed: study.seed, count: runs }])) {
    tally.add(outcome);
    if (!isFailure(outcome)) profiles.add(outcome.seen?.profile);
  }
  const { runs: ended, failed, failures } = totalsOf([tally]);
  const roles = profiles
    .roles(scene, study.plugins)
    .filter((each) => each.team === (team ?? each.team) && each.role === (role ?? each.role));
  return { kind: 'profile', ...study.cite([scene]), runs: ended, roles, failed, failures };
}
