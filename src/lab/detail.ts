import type { Plugin } from '../api/plugin.ts';
import type { Overrides } from '../core/commands.ts';
import { HIGH_STATES, isFallen } from '../core/definitions.ts';
import { randomStream } from '../core/random.ts';
import type { Point } from '../core/vec3.ts';
import type { AgentResult, RunResult } from '../core/views.ts';
import type { Scene } from '../scene/index.ts';
import { mergeOverrides } from '../scene/overrides.ts';
import { sum } from './numbers.ts';
import { PerScene } from './per-scene.ts';
import { isFailure, type Row } from './runner.ts';

const FALLS_KEPT = 2500;

export const AGENT_FIGURES = [
  'shots',
  'hits',
  'damageDealt',
  'damageTaken',
  'hitsTaken',
  'coverChanges',
  'healed',
  'revives',
  'distance',
] as const;

/** Sums over every agent of one role on one team, in every run that it entered. */
export interface RoleSums {
  team: string;
  role: string;
  agents: number;
  standing: number;
  figures: Record<(typeof AGENT_FIGURES)[number], number>;
  /** In the order of the high states. */
  seconds: number[];
}

interface NotableRun {
  seed: number;
  winner: string | null;
  seconds: number;
  values: Overrides;
  score: number;
}

function isStanding(agent: AgentResult): boolean {
  return !isFallen(agent.state);
}

/** Why a run may be worth watching, with a score: the highest for each reason is kept. */
function claimsToFame(run: RunResult): [why: string, score: number][] {
  const claims: [string, number][] = [];
  if (run.winner !== null) {
    const winners = run.agents.filter((agent) => run.winners.includes(agent.team));
    const fallen = winners.filter((agent) => !isStanding(agent)).length;
    const damage = sum(winners.map((agent) => agent.damageTaken));
    claims.push([`Quickest win for ${run.winner}`, -run.ticks]);
    if (damage > 0) claims.push([`Costliest win for ${run.winner}`, fallen + damage / (damage + 1)]);
  } else claims.push([run.reason === 'timeout' ? 'Ran out of time' : 'A draw', 0]);
  if (run.reason !== 'timeout') claims.push(['Longest to finish', run.ticks]);
  if (run.reason === 'looted' && !run.alarm) claims.push(['Looted with no alarm', -run.ticks]);
  const revives = sum(run.agents.map((agent) => agent.revives));
  if (revives > 0) claims.push(['Most revives', revives]);
  if (run.bystandersHurt > 0) claims.push(['Most bystanders hurt', run.bystandersHurt]);
  if (run.stuck > 0) claims.push(['Agents stuck most often', run.stuck]);
  return claims;
}

/** What a report shows of one scene's runs, gathered in bounded memory. */
export class SceneDetail {
  readonly scene: Scene;
  readonly label: string;
  readonly title: string;
  runs = 0;
  /** For each winner, how many runs lasted each number of ticks. */
  readonly lengths = new Map<string | null, Map<number, number>>();
  readonly roles = new Map<string, RoleSums>();
  readonly notable = new Map<string, NotableRun>();
  /** An even sample of all `fallCount` falls. */
  readonly falls: { team: string; at: Point }[] = [];
  fallCount = 0;
  readonly #random = randomStream(0, 'falls');
  readonly #plugins: Plugin[];

  constructor(scene: Scene, label: string, plugins: Plugin[], part?: string) {
    this.scene = scene;
    this.label = label;
    this.title = part ? `${label}, ${part}` : label;
    this.#plugins = plugins;
  }

  /** What to set on the scene's file to repeat a run that had these varied values. */
  overridesFor(values: Overrides): Overrides {
    return mergeOverrides(this.scene, values, this.#plugins);
  }

  add({ outcome: run, values }: Row): void {
    const { seed } = run;
    if (isFailure(run)) {
      const why = 'Stopped by an error';
      if (!this.notable.has(why)) this.notable.set(why, { seed, winner: null, seconds: 0, values, score: 0 });
      return;
    }
    this.runs++;
    const lengths = this.lengths.get(run.winner) ?? new Map<number, number>();
    this.lengths.set(run.winner, lengths.set(run.ticks, (lengths.get(run.ticks) ?? 0) + 1));
    for (const agent of run.agents) if (agent.state !== null) this.#addAgent(agent);
    for (const [why, score] of claimsToFame(run)) {
      if (score > (this.notable.get(why)?.score ?? -Infinity)) {
        this.notable.set(why, { seed, winner: run.winner, seconds: run.seconds, values, score });
      }
    }
  }

  #addAgent(agent: AgentResult): void {
    const { team, role, fellAt } = agent;
    const key = JSON.stringify([team, role]);
    const sums = this.roles.get(key) ?? {
      team,
      role,
      agents: 0,
      standing: 0,
      figures: Object.fromEntries(AGENT_FIGURES.map((name) => [name, 0])) as RoleSums['figures'],
      seconds: HIGH_STATES.map(() => 0),
    };
    this.roles.set(key, sums);
    sums.agents++;
    if (isStanding(agent)) sums.standing++;
    for (const name of AGENT_FIGURES) sums.figures[name] += agent[name];
    for (const [index, state] of HIGH_STATES.entries()) sums.seconds[index] += agent.seconds[state] ?? 0;

    if (!fellAt) return;
    // Reservoir sampling: every fall so far is as likely to be kept.
    const slot = this.fallCount < FALLS_KEPT ? this.fallCount : Math.floor(this.#random() * (this.fallCount + 1));
    if (slot < FALLS_KEPT) this.falls[slot] = { team, at: fellAt };
    this.fallCount++;
  }
}

export function detailsFor(
  study: { scenes: Scene[]; plugins: Plugin[]; label(scene: Scene): string },
  part?: string,
): PerScene<SceneDetail> {
  return new PerScene(study.scenes, (scene) => new SceneDetail(scene, study.label(scene), study.plugins, part));
}
