import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { LabFrame } from '../lab/report-view.tsx';
import { linkedQuestion } from '../state.ts';
import type { Work } from '../work/work.ts';
import { type Mode, problem } from './asking.ts';
import { Explain } from './explain.tsx';
import { Find } from './find.tsx';
import { Profile } from './profile.tsx';
import './ask.css';

const MODES: Record<Mode, { name: string; about: string; Body: (props: { work: Work }) => JSX.Element }> = {
  find: {
    name: 'Find moments',
    about: 'When does this happen? Lists the moments over many seeds, to step through in 3D.',
    Body: Find,
  },
  explain: {
    name: 'Explain losses',
    about: 'Why does a team lose? Compares its losses with its wins, then tests causes.',
    Body: Explain,
  },
  profile: {
    name: 'Profile roles',
    about: 'What does each role do? Its states, schedules, rules and failures.',
    Body: Profile,
  },
};

const mode = signal<Mode>('find');

export function AskPanel({ work }: { work: Work }): JSX.Element {
  if (linkedQuestion.value) mode.value = 'find';
  const { about, Body } = MODES[mode.value];
  return (
    <LabFrame label="Ask many runs">
      <div class="lab-kinds" role="radiogroup" aria-label="Kind of question">
        {(Object.keys(MODES) as Mode[]).map((each) => (
          <label key={each}>
            <input
              type="radio"
              name="question"
              checked={each === mode.value}
              onChange={() => ([mode.value, problem.value] = [each, ''])}
            />
            {MODES[each].name}
          </label>
        ))}
      </div>
      <p class="note ask-about">{about}</p>
      <Body work={work} />
    </LabFrame>
  );
}
