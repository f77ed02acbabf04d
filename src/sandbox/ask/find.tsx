import { signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { DEFAULT_RUNS, teamNames } from '../../lab/study.ts';
import { failedText, matchesText, valueText } from '../../lab/summary.ts';
import type { FindResult } from '../../lab/types.ts';
import { percent } from '../../lab/wording.ts';
import { RanWith } from '../lab/ran-with.tsx';
import { linkToQuestion } from '../sharing.ts';
import { attempt, linkedQuestion, session, tell } from '../state.ts';
import { Select } from '../ui/controls.tsx';
import { clock } from '../wording.ts';
import type { Answered } from '../work/types.ts';
import type { Work } from '../work/work.ts';
import { askFind } from './asking.ts';
import { commonQuestions, narrowed } from './common-questions.ts';
import { onSubmit, Problem, RunRow } from './run-row.tsx';
import { showMoment, useLevelMap } from './watching.ts';

const PAGE = 8;
const GROUPS_SHOWN = 6;
const OWN = 'Your own expression';

/** `typed` takes the place of the picked question once the user writes in the field. */
const form = signal({
  question: '',
  team: '',
  role: '',
  typed: null as string | null,
  by: null as string[] | null,
  runs: String(DEFAULT_RUNS),
});
/** The moment on show, which outlives a look at another panel. */
const shown = signal<{ of: FindResult; index: number } | null>(null);

function change(patch: Partial<typeof form.value>): void {
  form.value = { ...form.peek(), ...patch };
}

function Counts({ result: { by, counts, matches } }: { result: FindResult }): JSX.Element | null {
  const most = useSignal(GROUPS_SHOWN);
  if (counts.length === 0) return null;
  return (
    <section class="card" aria-label="Counts">
      <h3>By {by.join(' and ')}</h3>
      {counts.slice(0, most.value).map((group) => (
        <div key={group} class="ask-share" style={{ '--share': `${(100 * group.matches) / counts[0].matches}%` }}>
          <span>{group.values.map(valueText).join(' · ')}</span>
          <b>{group.matches.toLocaleString('en')}</b>
          <small>{percent(group.matches / matches)}</small>
        </div>
      ))}
      {counts.length > most.value && (
        <button type="button" onClick={() => (most.value *= 4)}>
          {counts.length - most.value} more
        </button>
      )}
    </section>
  );
}

function Moments({ answer }: { answer: Answered<FindResult> }): JSX.Element | null {
  const { moments, matches } = answer.result;
  const index = shown.value?.of === answer.result ? shown.value.index : -1;
  const first = Math.max(0, index - (index % PAGE));
  if (moments.length === 0) return null;
  function show(next: number): void {
    shown.value = { of: answer.result, index: next };
    void showMoment(answer, moments[next]);
  }
  const nextRun = moments.findIndex(({ seed }, at) => at > index && seed !== moments[index]?.seed);
  return (
    <section class="card lab-runs" aria-label="Moments">
      <div class="lab-line">
        <h3>
          {index >= 0 && `${index + 1} of `}
          {moments.length < matches && 'the first '}
          {moments.length.toLocaleString('en')}
        </h3>
        <button type="button" disabled={index <= 0} onClick={() => show(index - 1)}>
          Previous
        </button>
        <button type="button" disabled={index === moments.length - 1} onClick={() => show(index + 1)}>
          Next
        </button>
        <button type="button" disabled={nextRun < 0} onClick={() => show(nextRun)}>
          Next run
        </button>
      </div>
      {moments.slice(first, first + PAGE).map(({ seed, tick, event, agent, team, room, schedule }, at) => (
        <button key={first + at} type="button" aria-current={first + at === index} onClick={() => show(first + at)}>
          <span>▶ Seed {seed}</span>
          <span>{[agent ?? team, event, room, schedule].filter(Boolean).join(' · ')}</span>
          <time>{clock(tick, true)}</time>
        </button>
      ))}
    </section>
  );
}

function Found({ work, answer }: { work: Work; answer: Answered<FindResult> }): JSX.Element {
  const { result } = answer;
  const isMapped = useSignal(true);
  const points = useMemo(() => result.moments.flatMap(({ at }) => (at ? [at] : [])), [result]);
  const isOnShow = session.value?.run.scene.hash === answer.sceneHash;
  useLevelMap(isMapped.value && isOnShow ? points : null);
  return (
    <section aria-label="Found" class="ask-answer">
      <p role="status">
        <b>{matchesText(result)}</b> <code>{result.where}</code>
      </p>
      <RanWith work={work} result={answer} />
      {result.failed > 0 && <p role="alert">{failedText(result.failed)}.</p>}
      {points.length > 0 && (
        <label class="ask-check">
          <input type="checkbox" checked={isMapped.value} onChange={() => (isMapped.value = !isMapped.value)} />
          Map them over the level, from yellow for few to red for most
        </label>
      )}
      <Counts result={result} />
      <Moments answer={answer} />
    </section>
  );
}

export function Find({ work }: { work: Work }): JSX.Element {
  const scene = work.scene.value;
  if (linkedQuestion.value) {
    change({ typed: linkedQuestion.value.where, by: linkedQuestion.value.by });
    linkedQuestion.value = null;
  }
  const questions = commonQuestions(scene);
  const question = questions.find(({ label }) => label === form.value.question) ?? questions[0];
  const team = teamNames(scene).includes(form.value.team) ? form.value.team : '';
  const roles = [...new Set(scene.agents.filter((agent) => !team || agent.team === team).map(({ role }) => role))];
  const role = roles.includes(form.value.role) ? form.value.role : '';
  const where = form.value.typed ?? narrowed(question, team, role);
  const by = form.value.by ?? question.by;
  const answer = work.data.value.answers?.find;
  const groupings = new Set([
    by.join(' and '),
    '',
    'room',
    'agent',
    'role',
    'team',
    'schedule',
    'state',
    'event',
    'won',
  ]);
  async function copyLink(): Promise<void> {
    await navigator.clipboard.writeText(linkToQuestion(work, { where, by }));
    tell('A link to this scene and this question is on the clipboard.');
  }
  return (
    <>
      <form onSubmit={onSubmit(() => askFind(work, Number(form.value.runs), where, by))}>
        <div>
          <Select
            label="Question"
            value={form.value.typed === null ? question.label : OWN}
            options={[...questions.map(({ label }) => label), OWN]}
            onChange={(label) =>
              change(label === OWN ? { typed: where, by } : { question: label, typed: null, by: null })
            }
          />
        </div>
        <div class="lab-fields">
          {form.value.typed === null && (
            <>
              <Select
                label="Team"
                value={team}
                options={[['', 'any'], ...teamNames(scene)]}
                onChange={(next) => change({ team: next })}
              />
              <Select
                label="Role"
                value={role}
                options={[['', 'any'], ...roles]}
                onChange={(next) => change({ role: next })}
              />
            </>
          )}
          <Select
            label="Count by"
            value={by.join(' and ')}
            options={[...groupings].map((field) => [field, field || 'nothing'] as const)}
            onChange={(field) => change({ by: field ? [field] : [] })}
          />
        </div>
        <div class="lab-change ask-expression">
          <label>
            Expression
            <input
              required
              spellcheck={false}
              value={where}
              onInput={({ currentTarget }) => change({ typed: currentTarget.value, by })}
            />
          </label>
          <button type="button" onClick={() => attempt(copyLink)}>
            Copy link
          </button>
        </div>
        <RunRow mode="find" verb="Find" runs={form.value.runs} onRuns={(runs) => change({ runs })} />
      </form>
      <Problem />
      {answer && <Found key={answer.result} work={work} answer={answer} />}
    </>
  );
}
