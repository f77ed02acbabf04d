import type { JSX } from 'preact';
import { heroTeam, shortName } from '../../session/names.ts';
import { inspect, placeWanted, question } from '../../state.ts';
import { sentenceOf } from '../../wording.ts';
import { AgentName, Bar, type Props, StateBadge, TeamMark } from '../controls.tsx';
import { askAbout, useFalls } from '../inspector/falls.tsx';

/** Of a larger team, the Agents panel has the rest. */
const CREW_SHOWN = 6;

/** What the team is doing, in one line. */
export function Story({ session }: Props): JSX.Element {
  const { scene } = session.run;
  const { teams, alarm } = session.frame.value;
  const hero = heroTeam(scene);
  const now = teams.find(({ name }) => name === hero);
  const team = scene.teams.find(({ name }) => name === hero);
  return (
    <div class="card story">
      <small>
        <TeamMark scene={scene} team={hero} /> {hero}
        {team?.goal === 'heist' && ` · ${now?.secured} of ${team.bags} bags out`}
        {alarm && <b class="alarm">⚠ Alarm</b>}
      </small>
      <p role="status">{now?.doing}</p>
    </div>
  );
}

export function Crew({ session }: Props): JSX.Element {
  const { scene } = session.run;
  const hero = heroTeam(scene);
  const members = session.frame.value.agents.filter(({ team, present }) => team === hero && present);
  return (
    <div class="crew">
      {members.slice(0, CREW_SHOWN).map(({ id, health, maxHealth, state }) => (
        <button
          key={id}
          type="button"
          class="card"
          aria-label={`Inspect ${id}`}
          title="What is it thinking?"
          aria-pressed={session.selected.value === id}
          onClick={() => inspect(id)}
        >
          <b>{shortName(scene, id)}</b>
          <StateBadge state={state[0]} />
          <Bar share={health / maxHealth} label={`Health ${Math.ceil(health)}`} />
        </button>
      ))}
    </div>
  );
}

/** The one thing, if any, that the moment invites the user to do. */
export function Prompts({ session }: Props): JSX.Element | null {
  const { run, tick, hit, driver, atEnd } = session;
  const falls = useFalls(session);
  if (placeWanted.value) {
    return (
      <p class="card prompt" role="status">
        Click or tap the place to go to
        <button type="button" onClick={() => (placeWanted.value = null)}>
          Cancel
        </button>
      </p>
    );
  }
  if (hit.value) {
    return (
      <p class="card prompt" role="status">
        <b>Breakpoint</b> {sentenceOf(run.scene, hit.value)}
        <button type="button" onClick={() => session.play()}>
          Continue
        </button>
      </p>
    );
  }
  const fall = falls.findLast(({ from, to }) => from <= tick.value && tick.value < to);
  if (!fall || driver.value || atEnd.value || question.value?.fall) return null;
  return (
    <p class="card prompt">
      <span>
        <AgentName scene={run.scene} id={fall.agent} /> is down
      </span>
      <button type="button" onClick={() => askAbout(session, fall)}>
        Why no revive?
      </button>
    </p>
  );
}
