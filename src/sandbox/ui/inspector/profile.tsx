import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { AgentView } from '../../../core/views.ts';
import type { RoleProfile } from '../../../lab/profile.ts';
import type { Session } from '../../session/session.ts';
import { attempt, ownWork, tell } from '../../state.ts';
import { OutOfDate } from '../out-of-date.tsx';

const RUNS = 100;

/** The measured profile of this agent's role, if it is of the machine that the agent has now. */
export function profileOf(session: Session, { id, team, role, external }: AgentView): RoleProfile | undefined {
  const answer = ownWork.value?.data.value.answers?.profile;
  const scene = session.sceneNow.value;
  const tree = scene.agents.find((agent) => agent.id === id)?.tree ?? role;
  const brain = external ? 'external' : scene.teams.find(({ name }) => name === team)?.brain;
  if (answer?.sceneHash !== scene.hash) return;
  return answer.result.roles.find(
    (each) => each.team === team && each.role === role && each.tree === tree && each.brain === brain,
  );
}

/** Says what the figures on the diagram are, and offers to measure them. */
export function ProfileNote({ isShown }: { isShown: boolean }): JSX.Element | null {
  const work = ownWork.value;
  const isBusy = useSignal(false);
  if (!work) return null;
  const answer = isShown ? work.data.value.answers?.profile : undefined;
  async function measure(): Promise<void> {
    const { askProfile, problem } = await import('../../ask/asking.ts');
    isBusy.value = true;
    if (work) await askProfile(work, RUNS);
    isBusy.value = false;
    if (problem.value) tell(problem.value);
  }
  return (
    <div class="row">
      <small class="grow">
        {answer && <OutOfDate work={work} result={answer} />}
        {answer && `Its role's share of time, and firings a run, over ${answer.result.runs} runs.`}
      </small>
      {(!answer || work.changeSince(answer)) && (
        <button type="button" disabled={isBusy.value} onClick={() => attempt(measure)}>
          {isBusy.value ? 'Measuring…' : `Measure over ${RUNS} runs`}
        </button>
      )}
    </div>
  );
}
