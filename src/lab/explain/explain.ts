import type { Scene } from '../../scene/index.ts';
import { rateOf } from '../intervals.ts';
import { ProfileTally } from '../profile.ts';
import { isFailure } from '../runner.ts';
import { assertCount, Study } from '../study.ts';
import { Tally, totalsOf } from '../tally.ts';
import { idleRules } from './idle-rules.ts';
import { PatternTally } from './patterns.ts';
import { type Evidence, suspectsOf, twinOf } from './suspects.ts';
import { LOOKS, Trials } from './trials.ts';
import { findTurningPoint, RUNS_FOR_A_TURNING_POINT } from './turning-points.ts';
import type { Cause, ExplainOptions, Explanation, Finding, Trial } from './types.ts';
import { causeText } from './wording.ts';

export const DEFAULT_EXPLAIN_RUNS = 500;
const MOST_TRIALS = 60;
const MOST_FINDINGS = 10;
const SAMPLE_LOSSES = 3;
const FALLS_KEPT = 1000;
/** What a cause scores for being shown at all. The rest is the share of the losses that go away without it. */
const SHOWN = { chosen: 0.4, routine: 0.1 };

function causeOf(trial: Trial, { team, rate }: Explanation, isRoutine = false): Cause {
  const score = SHOWN[isRoutine ? 'routine' : 'chosen'] + trial.difference / (1 - rate.winRate || 1);
  return { kind: 'cause', text: causeText(team, trial), score, ...trial };
}

function byScore<T extends Finding>(findings: T[]): T[] {
  return findings.toSorted((a, b) => b.score - a.score);
}

function ranked({ causes, signs, associations }: Explanation): Finding[] {
  const all = byScore([...causes, ...signs, ...associations]);
  return all
    .filter(({ text }, index) => all.findIndex((other) => other.text === text) === index)
    .slice(0, MOST_FINDINGS);
}

/** Plays the scene's own runs, and compares the losses with the wins. */
async function survey(
  study: Study,
  team: string,
  runs: number,
  trials: Trials,
): Promise<{ result: Explanation; evidence: Evidence; samples: { seed: number; ticks: number }[] }> {
  const [scene] = study.scenes;
  const [tally, patterns, profiles] = [
    new Tally(study.contenders(scene), scene.name),
    new PatternTally(),
    new ProfileTally(),
  ];
  const evidence: Evidence = { team, side: [], foes: [], roles: [], tactics: new Set(), fallRules: new Map() };
  const [endings, held] = [new Map<string, number>(), new Map<string, Set<string>>()];
  const samples: { seed: number; ticks: number }[] = [];
  const firstFalls: Explanation['firstFalls'] = [];
  const job = { scene, overrides: {}, firstSeed: study.seed, count: runs, watch: { profile: true, story: team } };
  for await (const [, { outcome }] of study.rows([job])) {
    tally.add(outcome);
    trials.addBase(outcome);
    if (isFailure(outcome) || !outcome.seen?.story) continue;
    const { seed, ticks, reason, winners, seen } = outcome;
    const { story } = outcome.seen;
    const won = winners.includes(team);
    patterns.add(seed, won, story.facts);
    profiles.add(seen.profile);
    [evidence.side, evidence.foes] = [story.side, story.foes];
    for (const tactic of story.tactics) evidence.tactics.add(tactic);
    for (const key of story.fallRules.map((pair) => pair.join(' ')))
      evidence.fallRules.set(key, (evidence.fallRules.get(key) ?? 0) + 1);
    for (const [role, conditions] of story.held) held.set(role, new Set([...(held.get(role) ?? []), ...conditions]));
    if (story.firstFallAt && firstFalls.length < FALLS_KEPT) firstFalls.push({ won, at: story.firstFallAt });
    if (won) continue;
    endings.set(String(reason), (endings.get(String(reason)) ?? 0) + 1);
    if (samples.length < SAMPLE_LOSSES) samples.push({ seed, ticks });
  }
  evidence.roles = profiles.roles(scene, study.plugins);

  const { runs: ended, failed, failures } = totalsOf([tally]);
  const watch = samples.map(({ seed }) => ({ seed }));
  const idle = patterns.losses > 0 ? idleRules(scene, study.plugins, evidence, held, patterns, watch) : [];
  const result: Explanation = {
    kind: 'explain',
    ...study.cite([scene]),
    team,
    twin: twinOf(scene, evidence),
    runs: ended,
    rate: rateOf(patterns.wins, ended),
    losses: patterns.losses,
    endings: Object.fromEntries([...endings].sort((a, b) => b[1] - a[1])),
    findings: [],
    causes: [],
    signs: byScore([...patterns.signs(), ...idle]),
    associations: patterns.associations(),
    outline: patterns.outline(),
    questions: { facts: patterns.questions, trials: 0 },
    trials: [],
    untested: [],
    turningPoints: [],
    firstFalls,
    failed,
    failures,
    complete: false,
  };
  return { result, evidence, samples };
}

/** Why a team loses when it does: what goes with its losses, and then which of those things cause them. */
export async function explain(scene: Scene, options: ExplainOptions = {}): Promise<Explanation> {
  const { runs = DEFAULT_EXPLAIN_RUNS, causes = true, allRules = false } = options;
  const study = new Study(scene, options);
  study.check({});
  const team = study.contender(options.team ?? study.contenders(scene)[0]);
  assertCount('runs', runs);
  const trials = new Trials(study, team, runs);
  study.plan(runs, Math.max(runs, trials.pairsAt(LOOKS.length - 1)));

  const { evidence, samples, ...surveyed } = await survey(study, team, runs, trials);
  let { result } = surveyed;
  function update(change: Partial<Explanation>): void {
    result = { ...result, ...change };
    result.findings = ranked(result);
    if (!result.complete) options.onUpdate?.(result);
  }

  const suspects = causes && result.losses > 0 ? suspectsOf(scene, study.plugins, evidence, allRules) : [];
  const untested = suspects.splice(allRules ? suspects.length : MOST_TRIALS).map(({ name }) => name);
  // Where it never wins, no moment of a run is any worse than the start.
  const losses = causes && result.rate.wins > 0 ? samples : [];
  study.total += suspects.length * trials.pairsAt(0) + losses.length * RUNS_FOR_A_TURNING_POINT;
  update({ untested, questions: { ...result.questions, trials: suspects.length } });

  for (const suspect of suspects) {
    const trial = await trials.test(suspect, suspects.length);
    if (!trial) continue;
    const isShared = result.twin !== null && trial.subject !== 'setting';
    const found = trial.clear && trial.difference > 0 && !isShared ? [causeOf(trial, result, suspect.isRoutine)] : [];
    update({ trials: [...result.trials, trial], causes: byScore([...result.causes, ...found]) });
  }
  for (const loss of losses) {
    update({
      turningPoints: [...result.turningPoints, await findTurningPoint(study, team, loss, result.rate.winRate)],
    });
  }
  study.total = 0;
  study.advance(0);
  update({ complete: true });
  return result;
}
