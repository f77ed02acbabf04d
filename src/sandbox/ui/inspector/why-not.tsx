import type { JSX } from 'preact';
import type { AgentView } from '../../../core/views.ts';
import { explainWhyNot, machineOf, readCare } from '../../../sim/index.ts';
import { isStanding } from '../../session/driver.ts';
import { isDownAt, isSameFall, medicsOf } from '../../session/knock-downs.ts';
import { distinctName } from '../../session/names.ts';
import { plainReasons } from '../../session/reasons.ts';
import { REVIVE } from '../../session/revive-reasons.ts';
import type { Simulation } from '../../session/simulation.ts';
import { question } from '../../state.ts';
import { type Props, Section } from '../controls.tsx';
import { FallReasons, ReasonsNow, Triage } from './fall-reasons.tsx';
import { Falls, useFalls } from './falls.tsx';
import { Needs } from './needs.tsx';
import { lineageOf, ruleById } from './rules.tsx';

const FALLS_ANSWERED = 4;

interface WhyNotProps extends Props {
  live: Simulation;
  agent: AgentView;
  held: readonly string[];
}

export function WhyNot({ session, live, agent, held }: WhyNotProps): JSX.Element {
  const { world, scene } = live;
  const { definition, schedules } = machineOf(world, agent.id);
  const rules = lineageOf(definition, agent.state).flatMap((state) => definition.states[state].rules ?? []);
  const near = new Set(rules.flatMap(({ run }) => run ?? []));
  const asked = question.value?.agent === agent.id ? question.value : null;
  const now = session.tick.value;
  const glossary = session.glossariesAt(now).agents;
  const isMedic = medicsOf(scene).some(({ id }) => id === agent.id);
  const falls = useFalls(session).filter((fall) => (isMedic ? fall.team === agent.team : fall.agent === agent.id));
  // A change to the run may end the fall otherwise, or prevent it.
  const fall = falls.find((each) => isSameFall(each, asked?.fall));
  const lying = (fall ? [fall] : falls).filter((each) => each.agent !== agent.id && isDownAt(each, now));
  const schedule = asked?.schedule ?? (lying.length > 0 ? REVIVE : '');
  const answer = schedule ? explainWhyNot(world, agent.id, schedule) : null;
  const about = schedule === REVIVE ? lying.slice(0, FALLS_ANSWERED) : [];
  const isOver = fall !== undefined && about.length === 0;
  // A rule's conditions speak of the patient, and so would mislead about anyone else.
  const patient = readCare(world, agent.id).patient;
  // Nor are they kept up once it is down.
  const isThinking = !isOver && isStanding(agent);
  const showsRules = isThinking && (about.length === 0 || about.some((each) => (patient ?? each.agent) === each.agent));
  const options = (names: string[]): JSX.Element[] => names.sort().map((name) => <option key={name}>{name}</option>);
  const picker = (
    <select
      aria-label="Why not"
      value={schedule}
      onChange={({ currentTarget }) => (question.value = { agent: agent.id, schedule: currentTarget.value })}
    >
      <option value="">pick a schedule…</option>
      <optgroup label="Offered in this state">{options([...near])}</optgroup>
      <optgroup label="Others">{options([...schedules.keys()].filter((name) => !near.has(name)))}</optgroup>
    </select>
  );
  return (
    <Section title="Why not…" aside={picker}>
      {fall && <FallReasons session={session} live={live} fall={fall} medic={agent.id} />}
      {answer && (
        <div class="answer" data-obstacle={answer.obstacle}>
          {about.map((each) => (
            <ReasonsNow key={each.agent} session={session} live={live} fall={each} medic={agent.id} />
          ))}
          {about.length === 0 && (
            <p>
              <small>Right now</small>{' '}
              {isOver
                ? `The playhead is outside this fall of ${distinctName(scene, fall.agent)}.`
                : plainReasons(answer, agent.state[0], glossary).join(' ')}
            </p>
          )}
          {isThinking && (schedule === REVIVE || schedule === 'healAlly') && (
            <Triage session={session} medic={agent.id} />
          )}
          {showsRules &&
            answer.obstacle !== 'notStarted' &&
            answer.rules.slice(0, 3).map(({ id, active, state, outrankedBy }) => (
              <div key={id} class="rule">
                <code>rule {id}</code>
                <div>
                  <Needs rule={ruleById(definition, id) ?? {}} held={held} glossary={glossary} />
                  {!active && <small>applies only in {state}</small>}
                  {outrankedBy && <small>outranked by {outrankedBy}</small>}
                </div>
              </div>
            ))}
        </div>
      )}
      <Falls session={session} falls={falls} />
    </Section>
  );
}
