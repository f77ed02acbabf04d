import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { inspect } from '../../state.ts';
import { agentOf, clock, sentenceOf, stateColour } from '../../wording.ts';
import { AgentName, type Props, StateBadge } from '../controls.tsx';
import { glyphOf, thinned } from './marks.tsx';
import { Playhead } from './playhead.tsx';
import { along, lengthOf, scrubbing } from './scale.ts';

/** Pixels. Only the lanes near the window are made, since a scene may have thousands. */
const LANE_HEIGHT = 22;
const LANES_MADE = 32;

function Now({ session, agent }: Props & { agent: string }): JSX.Element | null {
  const now = session.frame.value.agents.find(({ id }) => id === agent);
  if (!now?.present) return null;
  return (
    <small class="lane-now">
      <StateBadge state={now.state[0]} /> {now.schedule}
    </small>
  );
}

function Lane({ session, agent }: Props & { agent: string }): JSX.Element {
  const { scene, history, horizon } = session.run;
  const length = lengthOf(session);
  void session.commands.value;
  const states = history.statesOf(agent).filter(({ from, to }) => from[0] !== to[0]);
  const marks = history.landmarks.filter((event) => event.type !== 'state' && agentOf(event) === agent);
  const last = marks.find(({ type }) => type === 'escape')?.tick ?? horizon;
  return (
    <div class="lane">
      <button
        type="button"
        class="quiet"
        aria-pressed={session.selected.value === agent}
        onClick={() => inspect(agent)}
      >
        <AgentName scene={scene} id={agent} />
      </button>
      <div class="strip" {...scrubbing(session, agent)}>
        {states.map(({ tick, to: [state] }, i) => (
          <span
            key={i}
            class="spell"
            title={`${clock(tick)} ${state}: ${session.causeOf(states[i])}`}
            style={{
              left: along(tick, length),
              width: along((states[i + 1]?.tick ?? last) - tick, length),
              '--tone': stateColour(state),
            }}
          >
            {state}
          </span>
        ))}
        {thinned(marks, length).map((event, i) => (
          <b
            key={i}
            title={`${clock(event.tick)} ${sentenceOf(scene, event)}`}
            style={{ left: along(event.tick, length) }}
          >
            {glyphOf(event)}
          </b>
        ))}
        <Playhead session={session} />
      </div>
      <Now session={session} agent={agent} />
    </div>
  );
}

/** A lane of high states for each agent. */
export function Lanes({ session }: Props): JSX.Element {
  const first = useSignal(0);
  void session.horizon.value;
  const { scene, history } = session.run;
  const agents = [...new Set([...scene.agents.map(({ id }) => id), ...history.agents()])];
  const from = Math.min(first.value, Math.max(0, agents.length - LANES_MADE));
  return (
    <section
      class="lanes"
      aria-label="States over time"
      onScroll={({ currentTarget }) =>
        (first.value = Math.max(0, Math.floor(currentTarget.scrollTop / LANE_HEIGHT) - 8))
      }
    >
      <div
        style={{
          height: `${agents.length * LANE_HEIGHT}px`,
          paddingTop: `${from * LANE_HEIGHT}px`,
          '--lane': `${LANE_HEIGHT}px`,
        }}
      >
        {agents.slice(from, from + LANES_MADE).map((agent) => (
          <Lane key={agent} session={session} agent={agent} />
        ))}
      </div>
    </section>
  );
}
