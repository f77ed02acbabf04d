import { effect, signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Progress, Totals } from '../../../lab/types.ts';
import { count, percent } from '../../../lab/wording.ts';
import { snapshot } from '../../../sim/index.ts';
import { saveUnlessVisiting } from '../../launch.ts';
import { heroTeam } from '../../session/names.ts';
import { curve, type OddsPoint, startOfFutures, turningPoint } from '../../session/odds.ts';
import type { Session } from '../../session/session.ts';
import { type Simulation, SNAPSHOT_TICKS } from '../../session/simulation.ts';
import { exploreTo } from '../../session/slices.ts';
import { attempt, extras, session as onShow, work } from '../../state.ts';
import { clock, describeChanges, wholePercent } from '../../wording.ts';
import type { Work } from '../../work/work.ts';
import { Bar, type Props, Section, TeamMark } from '../controls.tsx';
import { OutOfDate } from '../out-of-date.tsx';

const FUTURES = 200;
const CURVE_POINTS = 24;
const KEPT_ANSWERS = 4;
const REASONS_SHOWN = 3;

const playing = signal<(Progress & { stop: AbortController }) | null>(null);

effect(() => {
  void onShow.value?.commands.value;
  playing.peek()?.stop.abort();
});

type Study = (run: Simulation, signal: AbortSignal, onProgress: (progress: Progress) => void) => Promise<void>;

async function begin(session: Session, study: Study): Promise<void> {
  session.rest();
  const stop = new AbortController();
  function onProgress(progress: Progress): void {
    if (!stop.signal.aborted) playing.value = { ...progress, stop };
  }
  onProgress({ done: 0, total: 1 });
  await attempt(() => study(session.live as Simulation, stop.signal, onProgress));
  playing.value = null;
}

const playOn: Study = async (run, signal, onProgress) => {
  const { scene, level, seed, tick, commands } = run;
  const asked = work.value as Work;
  const { conditions } = asked;
  const from = startOfFutures(run, snapshot(run.world), tick);
  const { playFutures } = await import('../../lab/futures.ts');
  const totals = await playFutures({ ...extras, scene, level, snapshot: from, runs: FUTURES, signal, onProgress });
  const fromStart = Object.entries(scene.overrides).map(([path, value]) => `${path}=${value} from the start`);
  const made = commands.filter((next) => next.tick <= tick);
  const answer = { ...conditions, seed, tick, totals, changes: [...fromStart, ...describeChanges(scene, made)] };
  saveUnlessVisiting(asked.update({ futures: [answer, ...(asked.data.value.futures ?? [])].slice(0, KEPT_ANSWERS) }));
};

const drawCurve: Study = async (run, signal, onProgress) => {
  const { scene, level, commands } = run;
  const { chanceCurve } = await import('../../lab/futures.ts');
  if (!scene.endless) await exploreTo(run, Number.POSITIVE_INFINITY, signal, () => onShow.value?.publish());
  const stride = Math.ceil((run.horizon + 1) / CURVE_POINTS / SNAPSHOT_TICKS) * SNAPSHOT_TICKS;
  const ticks = [...Array.from({ length: Math.ceil(run.horizon / stride) }, (_, i) => i * stride), run.horizon];
  const savedAt = (tick: number): ReturnType<typeof snapshot> =>
    tick === run.horizon ? snapshot(run.worldAt(tick)) : run.snapshotBefore(tick);
  const snapshots = ticks.map((tick) => ({ tick, snapshot: startOfFutures(run, savedAt(tick), tick) }));
  let points: OddsPoint[] = [];
  function onPoint(point: OddsPoint): void {
    points = [...points, point].sort((a, b) => a.tick - b.tick);
    curve.value = { commands, points };
    onProgress({ done: points.length, total: ticks.length });
  }
  await chanceCurve({ ...extras, scene, level, snapshots, signal, onPoint });
};

/** Futures that threw count in no rate, so the reader must know of them. */
function Failures({ totals }: { totals: Totals[] }): JSX.Element | null {
  const failed = totals.reduce((sum, each) => sum + each.failed, 0);
  if (failed === 0) return null;
  const reasons = [...new Set(totals.flatMap(({ failures }) => failures.map(({ error }) => error)))];
  return (
    <div class="failures">
      {count(failed, 'future')} failed, and {failed === 1 ? 'is' : 'are'} left out:
      {reasons.slice(0, REASONS_SHOWN).map((reason) => (
        <p key={reason}>{reason}</p>
      ))}
    </div>
  );
}

function Turn({ session }: Props): JSX.Element | null {
  const team = heroTeam(session.run.scene);
  const turn = curve.value?.commands === session.commands.value && turningPoint(curve.value.points, team);
  if (!turn) return null;
  const [[low, high], [nextLow, nextHigh]] = turn.map(({ totals }) => totals.teams[team].interval);
  const isClear = high < nextLow || nextHigh < low;
  const [from, to] = turn.map(({ tick, totals }) => `${wholePercent(totals.teams[team].winRate)} at ${clock(tick)}`);
  return (
    <div class="answer row">
      <p class="grow">
        <b>Turning point</b>: the chance of a win for {team} goes from {from} to {to}
        {isClear ? '.' : ', though the two intervals overlap.'}
      </p>
      <button type="button" onClick={() => session.visit(turn[0].tick)}>
        Go there
      </button>
    </div>
  );
}

export function Odds({ session }: Props): JSX.Element {
  const { scene } = session.run;
  const progress = playing.value;
  const shown = work.value as Work;
  return (
    <Section title="The odds">
      {progress ? (
        <div class="row">
          <progress class="grow" aria-label="Futures played" value={progress.done} max={progress.total} />
          <button type="button" onClick={() => progress.stop.abort()}>
            Stop
          </button>
        </div>
      ) : (
        <div class="chips">
          <button type="button" class="primary" onClick={() => begin(session, playOn)}>
            Play {FUTURES} futures from here
          </button>
          <button type="button" onClick={() => begin(session, drawCurve)}>
            Chart the chances
          </button>
        </div>
      )}
      <Turn session={session} />
      {curve.value?.commands === session.commands.value && (
        <Failures totals={curve.value.points.map(({ totals }) => totals)} />
      )}
      <div class="futures" role="status">
        {shown.data.value.futures?.map(({ seed, tick, totals, changes, ...conditions }, i) => (
          <div key={i} class="answer">
            <small>
              Seed {seed}, from {clock(tick, true)} · {count(totals.runs, 'future')}
            </small>
            <OutOfDate work={shown} result={conditions} />
            <ul aria-label="Changes">
              {(changes.length > 0 ? changes : ['Unchanged']).map((text, row) => (
                <li key={row}>{text}</li>
              ))}
            </ul>
            <Failures totals={[totals]} />
            {totals.runs > 0 &&
              Object.entries(totals.teams).map(([team, { winRate, interval }]) => (
                <div key={team} class="chance">
                  <span>
                    <TeamMark scene={scene} team={team} /> {team}
                  </span>
                  <Bar share={winRate} label={`Wins for ${team}`} />
                  <b>{percent(winRate)}</b>
                  <small title="95% interval">{interval.map(wholePercent).join('–')}</small>
                </div>
              ))}
          </div>
        ))}
      </div>
    </Section>
  );
}
