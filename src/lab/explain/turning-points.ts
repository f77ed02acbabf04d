import { MAX_SEED, mix } from '../../core/random.ts';
import type { Relation } from '../../core/relations.ts';
import { TICKS_PER_SECOND } from '../../core/units.ts';
import type { Scene } from '../../scene/index.ts';
import type { Moment } from '../ask/watch.ts';
import { rateOf } from '../intervals.ts';
import { lowest, sum, times } from '../numbers.ts';
import { isFailure } from '../runner.ts';
import { type Study, teamNames } from '../study.ts';
import type { Rate } from '../types.ts';
import type { TurningPoint } from './types.ts';

const STRETCHES = 6;
const HALVINGS = 3;
const FUTURES = { toSearch: 24, toMeasure: 60 };
export const RUNS_FOR_A_TURNING_POINT = (STRETCHES - 1 + HALVINGS) * FUTURES.toSearch + 2 * FUTURES.toMeasure + 1;
/** A stretch is halved only while one half has this much of its fall. */
const MOST_OF_IT = 0.6;
/** Stretches measured, in search of one whose fall is more than noise. */
const TRIES = 3;
const EVENTS_TOLD = 6;
const MOST_EVENTS = 2000;
const TELLING = ['fall', 'alarm', 'wave', 'vault', 'revive', 'bag', 'stuck', 'tactic'];

function eventText({ event, agent, team, room, schedule, fields = {} }: Moment): string | null {
  const where = room ? ` in ${room}` : '';
  if (event === 'fall')
    return `${agent} falls${fields.by ? ` to ${fields.by}` : ''}${where}${schedule ? `, while running ${schedule}` : ''}`;
  if (event === 'alarm') return agent ? `${agent} raises the alarm` : 'the alarm goes off';
  if (event === 'wave') return `wave ${Number(fields.wave) + 1} of ${team} arrives`;
  if (event === 'vault') return `the vault "${fields.id}" opens`;
  if (event === 'revive') return `${agent} revives ${fields.target}`;
  if (event === 'bag') return `a bag is ${fields.action} by ${agent}`;
  if (event === 'stuck') return `${agent} is stuck${where}`;
  const [[from], [to]] = [fields.from, fields.to] as string[][];
  return to === from || to === 'formation' || to === 'firefight' ? null : `${team} begins the tactic ${to}`;
}

/** The member who lost the most health without falling: a stretch can be decided with no fall in it. */
function worstWound(moments: Moment[], { agents }: Scene, team: string): TurningPoint['events'] {
  const fallen = moments.filter(({ event }) => event === 'fall').map(({ agent }) => agent);
  const wounds = agents
    .filter((agent) => agent.team === team && !fallen.includes(agent.id))
    .map(({ id }) => {
      const blows = moments.filter(
        ({ event, fields }) => fields?.[event === 'shot' ? 'struck' : 'target'] === id && fields.damage,
      );
      return { id, tick: blows[0]?.tick, lost: sum(blows.map(({ fields }) => Number(fields?.damage))) };
    })
    .filter(({ lost }) => lost > 0);
  if (wounds.length === 0) return [];
  const { id, tick, lost } = lowest(wounds, (wound) => -wound.lost);
  return [{ tick, agent: id, text: `${id} is hit, and loses ${Math.round(lost)} health in all` }];
}

/** The member whose shots did no harm most often: a chance that is wasted can decide a stretch in which nobody is hurt. */
function worstShooting(shots: Moment[], team: string): TurningPoint['events'] {
  const own = shots.filter((shot) => shot.team === team);
  const missesBy = (id: Moment['agent']): Moment[] =>
    own.filter(({ agent, fields }) => agent === id && !fields?.damage);
  if (own.every(({ fields }) => fields?.damage)) return [];
  const agent = lowest([...new Set(own.map((shot) => shot.agent))], (id) => -missesBy(id).length);
  const [misses, fired] = [missesBy(agent), own.filter((shot) => shot.agent === agent)];
  return [
    { tick: misses[0].tick, agent, text: `${agent} does no harm with ${misses.length} of ${fired.length} shots` },
  ];
}

/** -1 for what hurts the team, 1 for what helps it, and 0 for what may do either. */
function bearingOf({ event, fields }: Moment, doer: Relation | undefined): number {
  if (event === 'tactic' || doer === 'neutral') return 0;
  const isMishap = event === 'fall' || event === 'stuck' || fields?.action === 'dropped';
  return (doer === 'allied') === isMishap ? -1 : 1;
}

/** What happened after tick `from` and up to `to`. What hurt the team is told first, and what helped it says so. */
async function eventsBetween(
  study: Study,
  team: string,
  { seed, from, to }: { seed: number; from: number; to: number },
): Promise<TurningPoint['events']> {
  const [scene] = study.scenes;
  const names = teamNames(scene);
  const relationOf = ({ team: other }: Moment): Relation | undefined =>
    scene.teams[names.indexOf(team)].relations[names.indexOf(other as string)];
  const searches = [
    `(event in ${JSON.stringify(TELLING)} || damage > 0) && tick > ${from} && tick <= ${to}`,
    `event == "state" && "COMBAT" in to && !("COMBAT" in from) && tick <= ${to}`,
    `event == "shot" && tick > ${from} && tick <= ${to}`,
  ].map((where) => ({ where, keep: MOST_EVENTS, whole: true }));
  const told: (TurningPoint['events'][number] & { bearing: number })[] = [];
  for await (const [, { outcome }] of study.rows([
    { scene, overrides: {}, firstSeed: seed, count: 1, watch: { searches } },
  ])) {
    const [moments = [], engaged = [], shots = []] = (isFailure(outcome) ? [] : (outcome.seen?.found ?? [])).map(
      (found) => found.moments,
    );
    // A quiet approach is lost when it is noticed, though nobody may be hurt until much later.
    const first = engaged.find((moment) => relationOf(moment) === 'hostile');
    if (first && first.tick > from)
      told.push({
        tick: first.tick,
        agent: first.agent,
        text: `${first.agent} is the first enemy to start fighting`,
        bearing: -1,
      });
    told.push(...worstWound(moments, scene, team).map((wound) => ({ ...wound, bearing: -1 })));
    for (const moment of moments) {
      const text = TELLING.includes(moment.event) && eventText(moment);
      const bearing = bearingOf(moment, relationOf(moment));
      if (text)
        told.push({
          tick: moment.tick,
          agent: moment.agent,
          text: bearing > 0 ? `in its favour, ${text}` : text,
          bearing,
        });
    }
    if (!told.some(({ bearing }) => bearing < 0))
      told.push(...worstShooting(shots, team).map((misses) => ({ ...misses, bearing: -1 })));
  }
  return told
    .sort((a, b) => a.bearing - b.bearing)
    .slice(0, EVENTS_TOLD)
    .map(({ bearing: _, ...event }) => event)
    .sort((a, b) => a.tick - b.tick);
}

/** Finds where a lost run's odds fell most, by playing it on from several moments with fresh luck. */
export async function findTurningPoint(
  study: Study,
  team: string,
  loss: { seed: number; ticks: number },
  start: number,
): Promise<TurningPoint> {
  const { seed, ticks } = loss;
  const base = { scene: study.scenes[0], overrides: {}, watch: undefined };
  async function oddsAt(moments: number[], count: number): Promise<Rate[]> {
    // Seeds of its own for each moment and size, so that the last measure owes nothing to the search.
    const seedsFor = (tick: number): number => (mix(mix(seed, tick), count) >>> 0) % (MAX_SEED - count);
    const jobs = moments.map((tick) => ({
      ...base,
      fork: { seed, tick },
      firstSeed: seedsFor(tick),
      count,
      tally: { wins: 0, runs: 0 },
    }));
    for await (const [{ tally }, { outcome }] of study.rows(jobs)) {
      if (isFailure(outcome)) continue;
      tally.runs++;
      if (outcome.winners.includes(team)) tally.wins++;
    }
    return jobs.map(({ tally }) => rateOf(tally.wins, tally.runs));
  }

  const marks = times(STRETCHES + 1, (index) => Math.round((ticks * index) / STRETCHES));
  const odds = [start, ...(await oddsAt(marks.slice(1, -1), FUTURES.toSearch)).map(({ winRate }) => winRate), 0];
  const steepest = (among: number[]): number => lowest(among, (index) => odds[index + 1] - odds[index]);
  let untried = times(STRETCHES, (index) => index);
  let stretch = steepest(untried);
  let [from, to] = [stretch, stretch + 1].map((index) => ({ tick: marks[index], odds: odds[index] }));
  for (let halving = 0; halving < HALVINGS && to.tick - from.tick > 2 * TICKS_PER_SECOND; halving++) {
    const tick = Math.round((from.tick + to.tick) / 2);
    const middle = { tick, odds: (await oddsAt([tick], FUTURES.toSearch))[0].winRate };
    const enough = MOST_OF_IT * (from.odds - to.odds);
    if (from.odds - middle.odds >= enough) to = middle;
    else if (middle.odds - to.odds >= enough) from = middle;
    else break;
  }

  const measured = new Map<number, TurningPoint['before']>();
  async function measure(ticks: number[]): Promise<Omit<TurningPoint, 'events'>> {
    const fresh = [...new Set(ticks)].filter((tick) => !measured.has(tick));
    for (const [index, rate] of (await oddsAt(fresh, FUTURES.toMeasure)).entries())
      measured.set(fresh[index], { ...rate, tick: fresh[index] });
    const [before, after] = ticks.map((tick) => measured.get(tick) as TurningPoint['before']);
    return { seed, before, after, clear: before.interval[0] > after.interval[1] };
  }

  let turn = await measure([from.tick, to.tick]);
  // Noise may have led the halving astray, or picked the wrong stretch. What is measured on the way mends the search.
  for (let tries = 0; !turn.clear && tries < TRIES; tries++) {
    turn = await measure(marks.slice(stretch, stretch + 2));
    [odds[stretch], odds[stretch + 1]] = [turn.before.winRate, turn.after.winRate];
    untried = untried.filter((index) => index !== stretch);
    stretch = steepest(untried);
  }
  if (!turn.clear) return { ...turn, events: [] };
  return { ...turn, events: await eventsBetween(study, team, { seed, from: turn.before.tick, to: turn.after.tick }) };
}
