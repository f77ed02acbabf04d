import type { JSX } from 'preact';
import { count } from '../../../lab/wording.ts';
import { isDownAt, isSameFall } from '../../session/knock-downs.ts';
import { heroTeam, shortName } from '../../session/names.ts';
import { inspect, panel, placeWanted, question } from '../../state.ts';
import { sentenceOf } from '../../wording.ts';
import { AgentName, Bar, type Props, StateBadge, TeamMark } from '../controls.tsx';
import { AskButton, askAbout, useFalls, useMatters } from '../inspector/falls.tsx';

/** Of a larger team, the Agents panel has the rest. */
const CREW_SHOWN = 6;
const OTHER_TEAMS_SHOWN = 3;
const FALLS_OFFERED = 6;

/** What the team is doing, and under it what the others are. */
export function Story({ session }: Props): JSX.Element {
  const { scene } = session.run;
  const { teams, alarm } = session.frame.value;
  const hero = heroTeam(scene);
  const now = teams.find(({ name }) => name === hero);
  const team = scene.teams.find(({ name }) => name === hero);
  const others = teams.filter(({ name }) => name !== hero);
  return (
    <div class="card story">
      <small>
        <TeamMark scene={scene} team={hero} /> {hero}
        {team?.goal === 'heist' && ` · ${now?.secured} of ${count(team.bags, 'bag')} out`}
        {alarm && <b class="alarm">⚠ Alarm</b>}
      </small>
      <p role="status">{now?.doing}</p>
      <ul aria-label="Other teams">
        {others.slice(0, OTHER_TEAMS_SHOWN).map(({ name, doing }) => (
          <li key={name}>
            <TeamMark scene={scene} team={name} /> {name}
            <span class="doing"> · {doing}</span>
          </li>
        ))}
        {others.length > OTHER_TEAMS_SHOWN && <li>and {others.length - OTHER_TEAMS_SHOWN} more</li>}
      </ul>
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

/** What, if anything, the moment invites the user to do. */
export function Prompts({ session }: Props): JSX.Element | null {
  const { run, tick, hit, driver, atEnd } = session;
  const [falls, matters] = [useFalls(session), useMatters(session)];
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
  const answered =
    panel.value === 'agents' && session.selected.value === question.value?.agent ? question.value.fall : undefined;
  const lying = falls.filter((fall) => matters(fall) && isDownAt(fall, tick.value) && !isSameFall(fall, answered));
  if (lying.length === 0 || !session.live || driver.value || atEnd.value) return null;
  return (
    <p class="card prompt fallen">
      {lying.length === 1 ? (
        <>
          <span>
            <AgentName scene={run.scene} id={lying[0].agent} /> is down
          </span>
          <AskButton session={session} fall={lying[0]} />
        </>
      ) : (
        <>
          Why no revive for
          {lying.slice(-FALLS_OFFERED).map((fall) => (
            <button key={fall.agent} type="button" onClick={() => askAbout(session, fall)}>
              <AgentName scene={run.scene} id={fall.agent} />
            </button>
          ))}
        </>
      )}
    </p>
  );
}
