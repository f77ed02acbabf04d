import type { SimEvent } from '../../core/events.ts';
import type { RunResult } from '../../core/views.ts';
import { onEvent, runToEnd, type World } from '../../sim/index.ts';
import { noteEnding } from '../explain/ending.ts';
import { StoryRun } from '../explain/story.ts';
import { EventExpression } from './event-expression.ts';
import { Expression, Source } from './expression.ts';
import { Metric } from './metric.ts';
import { COMMON_FIELDS, Follower, readerOf, type Situation } from './moments.ts';
import { ProfileRun } from './profile-run.ts';
import type { EventSearch, Found, Moment, Seen, Watch } from './watch.ts';

interface CompiledSearch extends Omit<EventSearch, 'where' | 'by'> {
  where: EventExpression;
  by: EventExpression[];
}

const READERS = Object.keys(COMMON_FIELDS).map((field) => [field, readerOf(field)] as const);
const [agentOf, teamOf, roomOf, scheduleOf] = ['agent', 'team', 'room', 'schedule'].map(readerOf);

/** An object that gains its many keys one by one is slow. */
const NO_FIELDS = Object.fromEntries(READERS.map(([field]) => [field, null]));

function momentOf(situation: Situation, run: Follower, whole = false): Moment {
  const { event, at } = situation;
  const text = (read: typeof agentOf): string | null => read(situation, run) as string | null;
  const moment: Moment = {
    seed: run.world.seed,
    tick: event.tick,
    agent: text(agentOf),
    event: event.type,
    team: text(teamOf),
    room: text(roomOf),
    schedule: text(scheduleOf),
    at,
  };
  if (!whole) return moment;
  const { type: _type, ...own } = event;
  // Through JSON, as in a trace, so that a plugin's odd values travel the same way to any thread or machine.
  const copy = JSON.parse(JSON.stringify(own));
  const fields: Record<string, unknown> = { ...NO_FIELDS };
  for (const [field, read] of READERS) fields[field] = read(situation, run);
  for (const field in own) if (field !== 'event' && field !== 'seed') fields[field] = copy[field] ?? null;
  moment.fields = fields;
  return moment;
}

/** Plays runs, and reports on each what a watch asks. */
export class Observer {
  readonly metrics: [name: string, metric: Metric][];
  readonly searches: CompiledSearch[];
  readonly #watch: Watch;
  /** The types of event that something may match; null for all. */
  readonly #types: Set<string> | null;
  readonly #waitsForEnd: boolean;

  constructor(watch: Watch) {
    const compile = (text: string): EventExpression => new EventExpression(new Expression(new Source(text)));
    this.#watch = watch;
    this.metrics = Object.entries(watch.metrics ?? {}).map(([name, text]) => [name, new Metric(text)]);
    this.searches = (watch.searches ?? []).map(({ where, by = [], ...rest }) => ({
      ...rest,
      where: compile(where),
      by: by.map(compile),
    }));
    const folds = this.metrics.flatMap(([, metric]) => metric.folds);
    const tests = [...folds, ...this.searches].map(({ where }) => where);
    const values = [...folds.flatMap(({ value }) => value ?? []), ...this.searches.flatMap(({ by }) => by)];
    this.#types = tests.every(({ types }) => types) ? new Set(tests.flatMap(({ types }) => [...(types ?? [])])) : null;
    this.#waitsForEnd =
      [...tests, ...values].some(({ waitsForEnd }) => waitsForEnd) || this.searches.some(({ whole }) => whole);
  }

  play(world: World): RunResult & { seen: Seen } {
    const run = new Follower(world);
    const profile = this.#watch.profile ? new ProfileRun(run) : null;
    const story = this.#watch.story === undefined ? null : new StoryRun(run, this.#watch.story);
    const totals = this.metrics.map(([, metric]) => metric.begin());
    const found = this.searches.map(() => ({ matches: 0, moments: [] as Moment[], groups: new Map<string, number>() }));
    const waiting: Situation[] = [];
    const addedFields = new Set<string>();

    const consider = (situation: Situation): void => {
      for (let i = 0; i < totals.length; i++) this.metrics[i][1].see(totals[i], situation, run);
      for (let i = 0; i < found.length; i++) {
        const { where, by, keep, whole } = this.searches[i];
        if (!where.matches(situation, run)) continue;
        if (found[i].matches++ < keep) found[i].moments.push(momentOf(situation, run, whole));
        if (by.length === 0) continue;
        const values = JSON.stringify(by.map((value) => value.valueAt(situation, run)));
        found[i].groups.set(values, (found[i].groups.get(values) ?? 0) + 1);
      }
    };
    const see = (event: SimEvent): void => {
      const agent = 'agent' in event ? run.entityOf(event.agent) : 0;
      if (this.#types?.has(event.type) !== false) {
        const situation = run.situationOf(event, agent);
        if (this.#waitsForEnd) waiting.push(situation);
        else consider(situation);
        if (world.game.eventTexts.has(event.type)) for (const field in event) addedFields.add(field);
      }
      profile?.see(event, agent);
      story?.see(event, agent);
      run.pass(event, agent);
    };

    const stop = profile || story || this.#types?.size !== 0 ? onEvent(world, see) : null;
    const result = runToEnd(world);
    stop?.();
    run.result = result;
    waiting.forEach(consider);

    const seen: Seen = {};
    if (totals.length > 0) {
      seen.metrics = Object.fromEntries(
        this.metrics.map(([name, metric], i) => [name, metric.valueOf(totals[i], result)]),
      );
    }
    if (found.length > 0) seen.found = found.map(({ groups, ...rest }): Found => ({ ...rest, groups: [...groups] }));
    if (profile) seen.profile = profile.finish(result);
    if (story) {
      noteEnding(story, result);
      seen.story = story.finish();
    }
    if (addedFields.size > 0) seen.addedFields = [...addedFields];
    return { ...result, seen };
  }
}
