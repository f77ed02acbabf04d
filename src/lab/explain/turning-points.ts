import { MAX_SEED, mix } from '../../core/random.ts';
import { TICKS_PER_SECOND } from '../../core/units.ts';
import type { Scene } from '../../scene/index.ts';
import type { Moment } from '../ask/watch.ts';
import { rateOf } from '../intervals.ts';
import { lowest, sum, times } from '../numbers.ts';
import { isFailure } from '../runner.ts';
import type { Study } from '../study.ts';
import type { Rate } from '../types.ts';
import type { TurningPoint } from './types.ts';

const STRETCHES = 6;
const HALVINGS = 3;
const FUTURES = { toSearch: 24, toMeasure: 60 };
export const RUNS_FOR_A_TURNING_POINT = (STRETCHES - 1 + HALVINGS) * FUTURES.toSearch + 2 * FUTURES.toMeasure + 1;
/** A stretch is halved only while one half has this much of its fall. */
const MOST_OF_IT = 0.6;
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
  const steepest = lowest(
    times(STRETCHES, (index) => index),
    (index) => odds[index + 1] - odds[index],
  );
  const widest = [steepest, steepest + 1].map((index) => ({ tick: marks[index], odds: odds[index] }));
  let [from, to] = widest;
  for (let halving = 0; halving < HALVINGS && to.tick - from.tick > 2 * TICKS_PER_SECOND; halving++) {
    const tick = Math.round((from.tick + to.tick) / 2);
    const middle = { tick, odds: (await oddsAt([tick], FUTURES.toSearch))[0].winRate };
    const enough = MOST_OF_IT * (from.odds - to.odds);
    if (from.odds - middle.odds >= enough) to = middle;
    else if (middle.odds - to.odds >= enough) from = middle;
    else break;
  }

  let [before, after] = await oddsAt([from.tick, to.tick], FUTURES.toMeasure);
  const isClear = (): boolean => before.interval[0] > after.interval[1];
  // Noise may have led the halving astray, or the fall may be too gradual for so short a stretch.
  if (!isClear() && to.tick - from.tick < widest[1].tick - widest[0].tick) {
    [from, to] = widest;
    [before, after] = await oddsAt([from.tick, to.tick], FUTURES.toMeasure);
  }
  const where = `(event in ${JSON.stringify(TELLING)} || damage > 0) && tick > ${from.tick} && tick <= ${to.tick}`;
  const events: TurningPoint['events'] = [];
  for await (const [, { outcome }] of study.rows([
    { ...base, firstSeed: seed, count: 1, watch: { searches: [{ where, keep: MOST_EVENTS, whole: true }] } },
  ])) {
    const moments = (isFailure(outcome) ? null : outcome.seen?.found?.[0].moments) ?? [];
    const told = moments.flatMap((moment) => {
      const text = TELLING.includes(moment.event) && eventText(moment);
      return text ? { tick: moment.tick, agent: moment.agent, text } : [];
    });
    events.push(...told.slice(0, EVENTS_TOLD), ...worstWound(moments, base.scene, team));
    events.sort((a, b) => a.tick - b.tick);
  }
  return {
    seed,
    before: { ...before, tick: from.tick },
    after: { ...after, tick: to.tick },
    clear: isClear(),
    events,
  };
}
