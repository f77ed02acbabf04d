import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { MAX_SEED } from '../../../core/random.ts';
import { readResult } from '../../../sim/index.ts';
import { restart } from '../../launch.ts';
import { heroTeam } from '../../session/names.ts';
import { panel } from '../../state.ts';
import { clock, describeEnding, describeWin } from '../../wording.ts';
import { AgentName, IconButton, type Props } from '../controls.tsx';
import { Falls, useFalls, useMatters } from '../inspector/falls.tsx';

const ROWS = 8;

export function Outcome({ session }: Props): JSX.Element | null {
  const dismissed = useSignal(false);
  const { run, live } = session;
  const end = session.ending();
  const [falls, matters] = [useFalls(session), useMatters(session)];
  if (dismissed.value) return null;
  const result = live && readResult(live.world);
  const members = result?.agents.filter(({ team, state }) => team === heroTeam(run.scene) && state !== null) ?? [];
  const unended = live ? 'The sandbox keeps two hours of a run' : 'The recording stops here';
  return (
    <section class="card outcome" aria-label="Outcome">
      <IconButton icon="close" label="Hide the outcome" class="quiet corner" onClick={() => (dismissed.value = true)} />
      <h2 aria-live="polite">{end ? describeWin(end) : 'No result'}</h2>
      <p class="hint">
        {end ? describeEnding(end.reason) : unended} · {clock(run.tick)}
        {session.frame.value.alarm && ' · the alarm went off'}
        {result && result.bystanders > 0 && ` · ${result.bystandersHurt} of ${result.bystanders} bystanders hurt`}
      </p>
      {members.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>Agent</th>
              <th>Fate</th>
              <th>Hits</th>
              <th>Dealt</th>
              <th>Taken</th>
            </tr>
          </thead>
          <tbody>
            {members.slice(0, ROWS).map(({ id, escaped, state, hits, shots, damageDealt, damageTaken }) => (
              <tr key={id}>
                <td>
                  <AgentName scene={run.scene} id={id} />
                </td>
                <td>{escaped ? 'got away' : state === 'DEAD' ? 'dead' : state === 'KNOCK' ? 'down' : 'standing'}</td>
                <td>
                  {hits}/{shots}
                </td>
                <td>{Math.round(damageDealt)}</td>
                <td>{Math.round(damageTaken)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <div class="row">
        {live && (
          <button type="button" class="primary" onClick={() => restart({ seed: (run.seed + 1) % (MAX_SEED + 1) })}>
            Next seed
          </button>
        )}
        <button type="button" onClick={() => session.play()}>
          Watch again
        </button>
        {live && (
          <button type="button" onClick={() => (panel.value = 'tune')}>
            Change the odds
          </button>
        )}
      </div>
      <Falls session={session} falls={falls.filter(matters)} />
    </section>
  );
}
