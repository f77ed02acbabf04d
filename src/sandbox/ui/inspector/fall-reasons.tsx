import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { TICKS_PER_SECOND } from '../../../core/units.ts';
import { count } from '../../../lab/wording.ts';
import { type KnockDown, medicsFor, medicsOf } from '../../session/knock-downs.ts';
import { distinctName, shortName } from '../../session/names.ts';
import { sentence } from '../../session/reasons.ts';
import { lastTriage, reasonsNow, reasonsThrough, type Spell } from '../../session/revive-reasons.ts';
import { describeReason, describeSpell, describeVerdict } from '../../session/revive-words.ts';
import type { Simulation } from '../../session/simulation.ts';
import { report } from '../../state.ts';
import { clock } from '../../wording.ts';
import { AgentName, Bar, type Props } from '../controls.tsx';
import { askAbout } from './falls.tsx';

const SPELLS_AT_FIRST = 3;
const OTHER_MEDICS_OFFERED = 4;
const ENDINGS = { revived: 'was revived', died: 'died', 'left down': 'was left there' };

const seconds = (ticks: number): string => `${(ticks / TICKS_PER_SECOND).toFixed(1)} s`;

interface FallProps extends Props {
  live: Simulation;
  fall: KnockDown;
  medic: string;
}

function Spells({ session, live, fall, medic }: FallProps): JSX.Element {
  const spells = useSignal<Spell[]>([]);
  const most = useSignal(SPELLS_AT_FIRST);
  useEffect(() => {
    const stop = new AbortController();
    spells.value = [];
    reasonsThrough(live, fall, medic, stop.signal).then((found) => (spells.value = found), report);
    return () => stop.abort();
  }, [live, fall.agent, fall.from, fall.to, medic, session.commands.value]);
  const list = useRef<HTMLOListElement>(null);
  // On a phone the answer would otherwise open below the edge of its panel.
  useEffect(() => {
    list.current?.parentElement?.scrollIntoView({ block: 'nearest' });
  }, [spells.value.length > 0]);
  const total = Math.max(1, fall.to - fall.from);
  return (
    <ol ref={list} class="spells">
      {spells.value.slice(0, most.value).map(({ tick, ticks }, i) => (
        <li key={i}>
          <button type="button" class="quiet" title={`Go to ${clock(tick, true)}`} onClick={() => session.visit(tick)}>
            <span>
              <time>{seconds(ticks)}</time>
              <Bar share={ticks / total} label={`${seconds(ticks)} of ${seconds(total)}`} />
            </span>
            {describeSpell(live.scene, spells.value[i], medic, fall.agent, session.glossariesAt(fall.from).agents)}
          </button>
        </li>
      ))}
      {spells.value.length > most.value && (
        <li>
          <button type="button" class="quiet more" onClick={() => (most.value = Number.POSITIVE_INFINITY)}>
            {count(spells.value.length - most.value, 'briefer reason')}…
          </button>
        </li>
      )}
    </ol>
  );
}

/** How a medic spent the time that a teammate lay on the floor. If the team has none, `medic` is the fallen itself. */
export function FallReasons(props: FallProps): JSX.Element {
  const { session, live, fall, medic } = props;
  const { scene } = live;
  const others = useMemo(
    () => medicsFor(live, fall).filter((id) => id !== medic),
    [live, fall.agent, fall.from, medic],
  );
  const name = distinctName(scene, fall.agent);
  const unattended = medicsOf(scene).some(({ id }) => id === fall.agent)
    ? `${name} is the only medic of its team, and nobody can revive itself`
    : `its team, ${fall.team}, has no medic`;
  return (
    <section class="answer" aria-label="Through the fall">
      <p>
        <b class="opening">{name}</b> was down for {seconds(Math.max(1, fall.to - fall.from))} from {clock(fall.from)},
        and {ENDINGS[fall.outcome]}. {medic === fall.agent ? <b>{sentence(unattended)}</b> : 'During that time:'}
      </p>
      {medic !== fall.agent && <Spells {...props} />}
      {others.slice(0, OTHER_MEDICS_OFFERED).map((other) => (
        <button key={other} type="button" class="toggle" onClick={() => askAbout(session, fall, other)}>
          Ask {shortName(scene, other)}
        </button>
      ))}
    </section>
  );
}

/** Why the medic has not got this one teammate up, at the playhead. */
export function ReasonsNow({ session, live: { scene, world, history }, fall, medic }: FallProps): JSX.Element {
  const glossary = session.glossariesAt(session.tick.value).agents;
  const reasons = reasonsNow(world, history, fall, medic);
  return (
    <p>
      <small>Right now, for {distinctName(scene, fall.agent)}</small>{' '}
      {reasons.map((reason) => describeReason(scene, reason, medic, fall.agent, glossary)).join(' ')}
    </p>
  );
}

/** Everyone whom the medic weighed when it last chose a patient. */
export function Triage({ session: { run, tick }, medic }: Props & { medic: string }): JSX.Element | null {
  const triage = lastTriage(run.history, medic, tick.value);
  if (!triage) return null;
  return (
    <table class="triage" aria-label="Choice of patient">
      <thead>
        <tr>
          <th>Weighed at {clock(triage.tick, true)}</th>
          <th title="A difference in height counts four times">Distance</th>
          <th>Verdict</th>
        </tr>
      </thead>
      <tbody>
        {triage.casualties.map((casualty) => (
          <tr key={casualty.agent}>
            <td>
              <AgentName scene={run.scene} id={casualty.agent} /> <small>{casualty.need}</small>
            </td>
            <td>{casualty.distance.toFixed(1)} m</td>
            <td>{describeVerdict(run.scene, casualty)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
