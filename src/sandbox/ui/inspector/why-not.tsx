import type { JSX } from 'preact';
import type { MachineDefinition, Rule } from '../../../hfsm/index.ts';
import { type AgentView, explainWhyNot, machineOf, type World } from '../../../sim/index.ts';
import { REVIVE } from '../../session/knock-downs.ts';
import { plainReasons } from '../../session/reasons.ts';
import { question } from '../../state.ts';
import { type Props, Section } from '../controls.tsx';
import { FallReasons, Falls, useFalls } from './falls.tsx';
import { Needs } from './needs.tsx';

type Definition = Pick<MachineDefinition<never>, 'states' | 'rules'>;

/** A rule's id is its state and its place there, from 1. */
function ruleById({ states, rules }: Definition, id: string): Rule | undefined {
  const dot = id.lastIndexOf('.');
  const owner = id.slice(0, dot);
  return (Object.hasOwn(states, owner) ? states[owner].rules : rules)?.[Number(id.slice(dot + 1)) - 1];
}

/** The states that an agent is in, outermost first, hidden ones included. */
export function lineageOf({ states }: Definition, path: readonly string[]): string[] {
  const lineage: string[] = [];
  for (let name = path.at(-1); name !== undefined && Object.hasOwn(states, name); name = states[name].parent)
    lineage.unshift(name);
  return lineage;
}

interface WhyNotProps extends Props {
  world: World;
  agent: AgentView;
  held: readonly string[];
}

export function WhyNot({ session, world, agent, held }: WhyNotProps): JSX.Element {
  const { definition, schedules } = machineOf(world, agent.id);
  const rules = lineageOf(definition, agent.state).flatMap((state) => definition.states[state].rules ?? []);
  const near = new Set(rules.flatMap(({ run }) => run ?? []));
  const asked = question.value?.agent === agent.id ? question.value : null;
  const now = session.tick.value;
  const isNeeded = useFalls(session, ({ medic, from, to }) => medic === agent.id && from <= now && now < to).length > 0;
  const schedule = asked?.schedule ?? (isNeeded ? REVIVE : '');
  const answer = schedule ? explainWhyNot(world, agent.id, schedule) : null;
  const plain = answer && plainReasons(answer, agent.state[0]).join(' ');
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
      {asked?.fall && <FallReasons session={session} fall={asked.fall} />}
      {answer && (
        <div class="answer" data-obstacle={answer.obstacle}>
          <p>
            <small>Right now</small> {plain}
          </p>
          {answer.obstacle !== 'notStarted' &&
            answer.rules.slice(0, 3).map(({ id, active, state, outrankedBy }) => (
              <div key={id} class="rule">
                <code>rule {id}</code>
                <div>
                  <Needs rule={ruleById(definition, id) ?? {}} held={held} />
                  {!active && <small>applies only in {state}</small>}
                  {outrankedBy && <small>outranked by {outrankedBy}</small>}
                </div>
              </div>
            ))}
        </div>
      )}
      <Falls session={session} only={(fall) => fall.medic === agent.id || fall.agent === agent.id} most={5} />
    </Section>
  );
}
