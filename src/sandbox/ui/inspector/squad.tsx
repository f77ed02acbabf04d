import type { JSX } from 'preact';
import type { AgentView } from '../../../core/views.ts';
import { inspectSquad, type SquadInsight, type SquadMachineInsight } from '../../../sim/index.ts';
import { countUpTo, type SquadMove } from '../../session/history.ts';
import type { Glossary } from '../../session/meanings.ts';
import type { Simulation } from '../../session/simulation.ts';
import { obstaclesOf, whyNotTactic } from '../../session/squad-reasons.ts';
import { inspect, ownWork, work } from '../../state.ts';
import { clock } from '../../wording.ts';
import { AgentName, IconButton, type Props, Section, TeamMark } from '../controls.tsx';
import { setParameter } from '../panels/set-parameter.ts';
import { Diagram } from './diagram.tsx';

const MOVES_SHOWN = 5;

const pathOf = (state: readonly string[]): string => state.join(' › ');

/** Where a machine is, and its latest moves with their causes. */
function Why({ session, state, moves }: Props & { state: readonly string[]; moves: SquadMove[] }): JSX.Element {
  const last = moves.at(-1);
  return (
    <>
      {last && (
        <p class="because" title={last.because}>
          <b>Why {pathOf(state)}?</b> {session.causeOf(last)}
        </p>
      )}
      {moves.length > 1 && (
        <details>
          <summary>Its latest moves</summary>
          <ol class="log">
            {moves
              .slice(-MOVES_SHOWN)
              .reverse()
              .map((move, i) => (
                <li key={i}>
                  <button type="button" class="quiet" onClick={() => session.visit(move.tick)}>
                    <time>{clock(move.tick, true)}</time>
                    <span>
                      {pathOf(move.to)}
                      <small title={move.because}>{session.causeOf(move)}</small>
                    </span>
                  </button>
                </li>
              ))}
          </ol>
        </details>
      )}
    </>
  );
}

function NextSteps({ exits, glossary }: Pick<SquadMachineInsight, 'exits'> & { glossary: Glossary }): JSX.Element {
  return (
    <>
      {exits.map((exit) => (
        <p key={exit.id}>
          <b>Why not {exit.go}?</b> {obstaclesOf(exit, glossary).join(' ') || 'Nothing stands in its way.'}{' '}
          <code>{exit.id}</code>
        </p>
      ))}
    </>
  );
}

interface SwitchesProps extends Props {
  live: Simulation;
  team: string;
  squad: SquadInsight & { tactics: SquadMachineInsight };
  glossary: Glossary;
}

/** Every tactic, whoever defined it, with its team's switch and why it is not running. */
function Switches({ session, live, team, squad, glossary }: SwitchesProps): JSX.Element {
  const switches = session.sceneNow.value.teams.find(({ name }) => name === team)?.tactics ?? {};
  const own = ownWork.value;
  return (
    <ul class="tactics">
      {[...live.world.catalogue.words.tactics].map(([name, tactic]) => {
        const isRunning = squad.tactics.state[0] === name;
        const running = switches[name] ? 'Running now.' : 'Switched off. This one runs to its end.';
        const idle = switches[name] ? whyNotTactic(name, tactic, squad, glossary) : 'Switched off.';
        return (
          <li key={name} aria-current={isRunning}>
            <label title={tactic.about}>
              <input
                type="checkbox"
                aria-label={`Use ${name}`}
                checked={switches[name]}
                disabled={own !== work.value}
                onChange={() => setParameter(`teams.${team}.tactics.${name}`, `${team} ${name}`, !switches[name])}
              />
              <b>{name}</b>
            </label>
            <small>{isRunning ? running : idle}</small>
          </li>
        );
      })}
    </ul>
  );
}

/** The two machines of an agent's squad. A recording has only the states of its team's first squad, and their causes. */
export function SquadInspector({ session, agent }: Props & { agent: AgentView }): JSX.Element {
  const { live, run } = session;
  const { agents, teams } = session.frame.value;
  const team = teams.find(({ name }) => name === agent.team);
  const squad = live && inspectSquad(live.world, agent.id);
  const glossary = session.glossariesAt(session.tick.value).squads;
  const all = run.history.movesOf(agent.team);
  const number = squad ? squad.number : Math.min(...new Set(all.map((move) => move.squad ?? 0)));
  const past = all.slice(0, countUpTo(all, session.tick.value)).filter((move) => (move.squad ?? 0) === number);
  const isTactic = (name: string): boolean => live?.world.catalogue.words.tactics.has(name) ?? false;

  function machine(
    type: SquadMove['type'],
    title: string,
    insight: SquadMachineInsight | null | undefined,
    more?: JSX.Element | null | false,
  ): JSX.Element | null {
    const state = (live ? insight?.state : team?.[type]) ?? [];
    if (!insight && state.length === 0) return null;
    const moves = past.filter((move) => move.type === type);
    const exits = insight?.exits.filter(({ go }) => type === 'plan' || !isTactic(go) || state[0] === go) ?? [];
    return (
      <>
        <Section title={title} aside={<b>{pathOf(state)}</b>}>
          <Why session={session} state={state} moves={moves} />
          <NextSteps exits={exits} glossary={glossary} />
          {more}
        </Section>
        {insight && (
          <Diagram
            title={`${title}: states`}
            definition={insight.definition}
            state={state}
            held={insight.conditions}
            glossary={glossary}
            moves={moves}
            chooser={null}
          />
        )}
      </>
    );
  }

  const tactics = squad?.tactics;
  return (
    <>
      <section class="section identity" aria-label="Selected squad">
        <header>
          <IconButton icon="left" label="All agents" onClick={() => inspect(null)} />
          <h2>
            <span class="agent-name">
              <TeamMark scene={run.scene} team={agent.team} /> {agent.team}
            </span>
          </h2>
          <small class="grow">{squad && `squad ${squad.number}`}</small>
        </header>
        <div class="chips">
          {agents
            .filter(({ id }) => squad?.members.includes(id))
            .map(({ id, part }) => (
              <button key={id} type="button" onClick={() => inspect(id)}>
                <AgentName scene={run.scene} id={id} /> {part && <small>{part}</small>}
              </button>
            ))}
        </div>
        {squad && !tactics && <p class="hint">Only a team with the brain “squad” has tactics.</p>}
        {squad && !squad.plan && <p class="hint">Its members keep their posts, so it follows no plan.</p>}
        {!live && <p class="hint">A recording holds what the team's first squad did and why, but no rules.</p>}
      </section>
      {machine(
        'tactic',
        'Tactics',
        tactics,
        live && squad && tactics && (
          <Switches session={session} live={live} team={agent.team} squad={{ ...squad, tactics }} glossary={glossary} />
        ),
      )}
      {machine('plan', 'Plan', squad?.plan)}
    </>
  );
}
