import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { TICKS_PER_SECOND } from '../../../core/units.ts';
import { findKnockDowns, type KnockDown, medicsFor, medicsOf } from '../../session/knock-downs.ts';
import { distinctName, heroTeam } from '../../session/names.ts';
import { REVIVE } from '../../session/revive-reasons.ts';
import type { Session } from '../../session/session.ts';
import { inspect, question } from '../../state.ts';
import { clock } from '../../wording.ts';
import { AgentName, type Props } from '../controls.tsx';

const LISTED_AT_ONCE = 50;
const OUTCOMES = { revived: 'is revived', died: 'dies', 'left down': 'stays down' };

/** Opens the head of a medic during a fall: of the likeliest unless one is named, and of the fallen if it has none. */
export function askAbout(session: Session, fall: KnockDown, medic?: string): void {
  const now = session.run.tick;
  // A medic takes a moment to notice a fall.
  const soon = Math.min(fall.from + (3 * TICKS_PER_SECOND) / 4, Math.max(fall.from, fall.to - 1));
  session.visit(now >= soon && now < fall.to ? now : soon);
  const agent = medic ?? (session.live && medicsFor(session.live, fall)[0]) ?? fall.agent;
  question.value = { agent, schedule: agent === fall.agent ? '' : REVIVE, fall };
  inspect(agent);
}

export function useFalls({ run, horizon, commands }: Session): KnockDown[] {
  return useMemo(() => findKnockDowns(run), [run, horizon.value, commands.value]);
}

/** Whether a fall is of the team whose story is told, or of one with a medic. Nobody expects the others to get up. */
export function useMatters({ run: { scene } }: Session): (fall: KnockDown) => boolean {
  const teams = useMemo(() => new Set([heroTeam(scene), ...medicsOf(scene).map(({ team }) => team)]), [scene]);
  return ({ team }) => teams.has(team);
}

export function AskButton({ session, fall }: Props & { fall: KnockDown }): JSX.Element {
  const asking = fall.outcome === 'revived' ? 'Why not sooner?' : 'Why no revive?';
  const title = `About ${distinctName(session.run.scene, fall.agent)}, down from ${clock(fall.from)}`;
  return (
    <button type="button" title={title} onClick={() => askAbout(session, fall)}>
      {/* A recording has nobody to ask. */}
      {session.live ? asking : 'Go there'}
    </button>
  );
}

/** Knock-downs, each with its question. */
export function Falls({ session, falls }: Props & { falls: KnockDown[] }): JSX.Element | null {
  const most = useSignal(LISTED_AT_ONCE);
  if (falls.length === 0) return null;
  return (
    <ul class="falls" aria-label="Knock-downs">
      {falls.slice(0, most.value).map((fall) => (
        <li key={`${fall.agent} ${fall.from}`}>
          <time>{clock(fall.from)}</time>
          <span class="grow">
            <AgentName scene={session.run.scene} id={fall.agent} /> <small>falls and {OUTCOMES[fall.outcome]}</small>
          </span>
          <AskButton session={session} fall={fall} />
        </li>
      ))}
      {falls.length > most.value && (
        <li>
          <button type="button" class="quiet" onClick={() => (most.value *= 4)}>
            Show more of the {falls.length} falls
          </button>
        </li>
      )}
    </ul>
  );
}
