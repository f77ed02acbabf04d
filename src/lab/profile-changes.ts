import type { AgentResult } from '../core/views.ts';
import type { RoleRun } from './ask/profile-run.ts';
import { zAmong } from './intervals.ts';
import { PairedMeans } from './means.ts';
import { sum } from './numbers.ts';
import { ticksByState } from './profile.ts';
import type { Ended } from './runner.ts';
import type { BehaviourChange } from './types.ts';

type Subject = Pick<BehaviourChange, 'team' | 'role' | 'kind' | 'name'>;

const FIGURES = [
  'shots',
  'hits',
  'damageDealt',
  'damageTaken',
  'coverChanges',
  'healed',
  'revives',
  'distance',
] as const;
const MOST_CHANGES = 60;
/** A change that is sure but smaller than this tells a designer nothing: of the larger value, and in its own unit. */
const LEAST_RELATIVE = 0.03;
const LEAST = { state: 0.003, schedule: 0.003, rule: 0.05, failure: 0.05, figure: 0.02 };

function measuresOf(cast: RoleRun, agents: AgentResult[], withRules: boolean): Map<string, number> {
  const measures = new Map<string, number>();
  const put = (kind: Subject['kind'], counts: Iterable<[string, number]>, per: number): void => {
    for (const [name, amount] of counts) measures.set(`${kind} ${name}`, amount / per);
  };
  const ticks = sum(Object.values(cast.states)) || 1;
  const own = agents.filter(({ team, role, state }) => team === cast.team && role === cast.role && state !== null);
  put('state', ticksByState(Object.entries(cast.states)), ticks);
  put('schedule', Object.entries(cast.schedules), ticks);
  if (withRules) put('rule', Object.entries(cast.rules), cast.agents);
  put('failure', Object.entries(cast.failures), cast.agents);
  const figures = FIGURES.map((name): [string, number] => [name, sum(own.map((agent) => agent[name]))]);
  put('figure', figures, own.length || 1);
  return measures;
}

/** What each role did on the same seeds, both ways. A role counts on the seeds where it took part in both. */
export class ProfilePairs {
  readonly #roles = new Map<string, { team: string; role: string; pairs: number; means: Map<string, PairedMeans> }>();

  add(base: Ended, variant: Ended): void {
    const seen = new Set<string>();
    for (const was of base.seen?.profile ?? []) {
      const { team, role } = was;
      const is = variant.seen?.profile?.find((each) => each.team === team && each.role === role);
      const key = JSON.stringify([team, role]);
      if (!is || seen.has(key)) continue;
      seen.add(key);
      const sums = this.#roles.get(key) ?? { team, role, pairs: 0, means: new Map<string, PairedMeans>() };
      this.#roles.set(key, sums);
      sums.pairs++;
      // Rules go by their place, which means nothing in another machine.
      const withRules = was.tree === is.tree && was.brain === is.brain;
      const [before, after] = [measuresOf(was, base.agents, withRules), measuresOf(is, variant.agents, withRules)];
      for (const name of new Set([...before.keys(), ...after.keys()])) {
        const means = sums.means.get(name) ?? new PairedMeans();
        sums.means.set(name, means);
        means.add(before.get(name) ?? 0, after.get(name) ?? 0);
      }
    }
  }

  /** The clear changes, the surest first. `looks` is how many times they will have been read as they grew. */
  changes(looks = 1): BehaviourChange[] {
    const all = [...this.#roles.values()].flatMap(({ team, role, pairs, means }) =>
      [...means].map(([key, paired]) => {
        paired.addZeros(pairs - paired.base.count);
        const [kind, ...name] = key.split(' ');
        return { subject: { team, role, kind, name: name.join(' ') } as Subject, paired };
      }),
    );
    const z = zAmong(all.length * looks);
    const clear = all.flatMap(({ subject, paired }) => {
      const [base, variant, interval] = [paired.base.value, paired.variant.value, paired.interval(z)];
      const [size, larger] = [Math.abs(variant - base), Math.max(base, variant)];
      const least = Math.min(...interval.map(Math.abs));
      const isClear = interval[0] * interval[1] > 0 && size >= Math.max(LEAST[subject.kind], LEAST_RELATIVE * larger);
      return isClear ? { change: { ...subject, base, variant, interval }, sureness: least / size } : [];
    });
    return clear
      .sort((a, b) => b.sureness - a.sureness)
      .slice(0, MOST_CHANGES)
      .map(({ change }) => change);
  }
}
