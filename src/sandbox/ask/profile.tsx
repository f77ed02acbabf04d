import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { RoleProfile } from '../../lab/profile.ts';
import { castText, failuresText } from '../../lab/profile-text.ts';
import { DEFAULT_RUNS } from '../../lab/study.ts';
import { count, percent, rounded } from '../../lab/wording.ts';
import { RanWith } from '../lab/ran-with.tsx';
import { inspect, session } from '../state.ts';
import { Select } from '../ui/controls.tsx';
import type { Work } from '../work/work.ts';
import { askProfile } from './asking.ts';
import { onSubmit, Problem, RunRow } from './run-row.tsx';

const picked = signal('');
const runs = signal(String(DEFAULT_RUNS));

interface Line {
  name: string;
  /** 0 to 1. */
  share: number;
  figure: string;
  note: string;
}

function Shares({ title, lines }: { title: string; lines: Line[] }): JSX.Element {
  return (
    <section class="card" aria-label={title}>
      <h3>{title}</h3>
      {lines.map(({ name, share, figure, note }) => (
        <div key={name} class="ask-share" style={{ '--share': `${100 * share}%` }}>
          <span>
            {name} <small>{note}</small>
          </span>
          <b>{figure}</b>
        </div>
      ))}
    </section>
  );
}

function Role({ role: { states, schedules, rules } }: { role: RoleProfile }): JSX.Element {
  const fired = rules.filter(({ fires }) => fires > 0).sort((a, b) => b.fires - a.fires);
  const idle = rules.filter(({ fires }) => fires === 0).sort((a, b) => Number(b.own) - Number(a.own));
  const spent = (name: string, share: number, note: string): Line => ({ name, share, figure: percent(share), note });
  return (
    <>
      <Shares
        title="Time in each state"
        lines={Object.entries(states).map(([name, { share, seconds }]) =>
          spent(name, share, `${seconds.toFixed(1)} s`),
        )}
      />
      <Shares
        title="Time on each schedule"
        lines={Object.entries(schedules).map(([name, { share, starts, failures }]) =>
          spent(
            name,
            share,
            [`${rounded(starts, 2)} starts`, failuresText(failures)].filter(Boolean).join('; fails: '),
          ),
        )}
      />
      <Shares
        title="Firings of each rule"
        lines={fired.map(({ id, text, fires }) => ({
          name: id,
          share: fires / fired[0].fires,
          figure: rounded(fires, 2),
          note: text,
        }))}
      />
      <details class="card" open={idle.some(({ own }) => own)}>
        <summary>{count(idle.length, 'rule')} never fired</summary>
        {idle.map(({ id, text, own }) => (
          <p key={id} class="note">
            <code>{id}</code> {own && <b>Its own.</b>} {text}
          </p>
        ))}
      </details>
    </>
  );
}

export function Profile({ work }: { work: Work }): JSX.Element {
  const answer = work.data.value.answers?.profile;
  const roles = answer?.result.roles ?? [];
  const role = roles.find((each) => castText(each) === picked.value) ?? roles[0];
  const agent = session.value?.frame.value.agents.find(
    (each) => each.present && each.team === role?.team && each.role === role.role,
  );
  return (
    <>
      <form onSubmit={onSubmit(() => askProfile(work, Number(runs.value)))}>
        <RunRow mode="profile" verb="Measure" runs={runs.value} onRuns={(text) => (runs.value = text)} />
      </form>
      <Problem />
      {answer && role && (
        <section aria-label="Profile" class="ask-answer">
          <div class="lab-line ask-run">
            <Select
              label="Role"
              value={castText(role)}
              options={roles.map(castText)}
              onChange={(next) => (picked.value = next)}
            />
            <button type="button" disabled={!agent} onClick={() => inspect(agent?.id ?? null)}>
              Show on its diagram
            </button>
          </div>
          <p class="note">Each figure is for one agent in one run, over {count(answer.result.runs, 'run')}.</p>
          <RanWith work={work} result={answer} />
          <Role role={role} />
        </section>
      )}
    </>
  );
}
