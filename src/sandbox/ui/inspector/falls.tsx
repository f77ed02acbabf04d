import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { TICKS_PER_SECOND } from '../../../core/units.ts';
import { findKnockDowns, type KnockDown, REVIVE, reasonsThrough, type Spell } from '../../session/knock-downs.ts';
import { shortName } from '../../session/names.ts';
import type { Session } from '../../session/session.ts';
import { inspect, question, report } from '../../state.ts';
import { clock } from '../../wording.ts';
import { AgentName, Bar, type Props } from '../controls.tsx';

const seconds = (ticks: number): string => `${(ticks / TICKS_PER_SECOND).toFixed(1)} s`;

/** Opens the medic's head during a fall. */
export function askAbout(session: Session, fall: KnockDown): void {
  const now = session.run.tick;
  // The medic's conditions take a moment to catch up with the fall.
  const soon = Math.min(fall.from + TICKS_PER_SECOND / 2, Math.max(fall.from, fall.to - 1));
  session.visit(now >= soon && now < fall.to ? now : soon);
  question.value = { agent: fall.medic, schedule: REVIVE, fall };
  inspect(fall.medic);
}

/** Each fall once, with the first medic that passes `only`. A recording has nobody to ask. */
export function useFalls(
  { live, horizon, commands }: Session,
  only: (fall: KnockDown) => boolean = () => true,
): KnockDown[] {
  const all = useMemo(() => (live ? findKnockDowns(live) : []), [live, horizon.value, commands.value]);
  return all
    .filter(only)
    .filter(({ agent, from }, i, falls) => agent !== falls[i - 1]?.agent || from !== falls[i - 1].from);
}

/** Knock-downs that a medic might have mended, each with its question. */
export function Falls({
  session,
  only,
  most = 8,
}: Props & { only?: (fall: KnockDown) => boolean; most?: number }): JSX.Element | null {
  const { run } = session;
  const falls = useFalls(session, only).slice(0, most);
  if (falls.length === 0) return null;
  return (
    <ul class="falls" aria-label="Knock-downs">
      {falls.map((fall) => (
        <li key={`${fall.agent} ${fall.from}`}>
          <time>{clock(fall.from)}</time>
          <span class="grow">
            <AgentName scene={run.scene} id={fall.agent} />{' '}
            <small>{fall.outcome === 'left down' ? 'stays down' : `down, ${fall.outcome}`}</small>
          </span>
          <button type="button" title={`Ask ${fall.medic}`} onClick={() => askAbout(session, fall)}>
            {fall.outcome === 'revived' ? 'Why not sooner?' : 'Why no revive?'}
          </button>
        </li>
      ))}
    </ul>
  );
}

/** How the medic spent the time that a teammate lay on the floor. */
export function FallReasons({ session, fall: asked }: Props & { fall: KnockDown }): JSX.Element | null {
  const { run, live, commands } = session;
  const spells = useSignal<Spell[]>([]);
  // A change to the run may end the fall otherwise, or prevent it.
  const fall = useMemo(
    () =>
      live &&
      findKnockDowns(live).find(
        ({ agent, medic, from }) => agent === asked.agent && medic === asked.medic && from === asked.from,
      ),
    [asked, commands.value, run.complete, session.horizon.value >= asked.to],
  );
  useEffect(() => {
    const stop = new AbortController();
    spells.value = [];
    if (live && fall) reasonsThrough(live, fall, stop.signal).then((found) => (spells.value = found), report);
    return () => stop.abort();
  }, [fall]);
  if (!fall) return null;
  const total = Math.max(1, fall.to - fall.from);
  const ending = { revived: 'was revived', died: 'died', 'left down': 'was left there' }[fall.outcome];
  return (
    <section class="answer" aria-label="Through the fall">
      <p>
        <b>{shortName(run.scene, fall.agent)}</b> was down for {seconds(total)} from {clock(fall.from)}, and {ending}.
        How <b>{shortName(run.scene, fall.medic)}</b> spent that time:
      </p>
      <ol class="spells">
        {spells.value.slice(0, 4).map(({ reason, tick, ticks }) => (
          <li key={reason}>
            <button
              type="button"
              class="quiet"
              title={`Go to ${clock(tick, true)}`}
              onClick={() => session.visit(tick)}
            >
              <span>
                <time>{seconds(ticks)}</time>
                <Bar share={ticks / total} label={`${seconds(ticks)} of ${seconds(total)}`} />
              </span>
              {reason}
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
