import type { JSX } from 'preact';
import type { Point } from '../../core/vec3.ts';
import { PROP_SIZES } from '../../scene/resolve/props.ts';
import { withoutLine } from './refusals.ts';
import type { Choices } from './tool.ts';
import type { Workbench } from './workbench.ts';

/** Square metres of unreachable ground that are not worth a word. */
const NEGLIGIBLE_AREA = 0.5;
const MOST_PROBLEMS = 50;

export function Toolbox({ bench, onPicked }: { bench: Workbench; onPicked: () => void }): JSX.Element {
  function pick(name: string): void {
    bench.pickTool(name);
    onPicked();
  }
  return (
    <div class="editor-tools" role="toolbar" aria-label="Tools">
      {Object.entries(bench.tools.value).map(([name, { label, key, hint }]) => (
        <button
          type="button"
          key={name}
          title={hint}
          aria-pressed={bench.tool.value === name}
          aria-keyshortcuts={key}
          onClick={() => pick(name)}
        >
          {label}
          <span aria-hidden="true">{key?.toUpperCase()}</span>
        </button>
      ))}
    </div>
  );
}

/** The line over the picture: what the tool does and its choices, or the last message. */
export function Prompt({ bench }: { bench: Workbench }): JSX.Element {
  const [tool, notice, choices] = [bench.tool.value, bench.notice.value, bench.choices.value];
  const choose = (key: keyof Choices, options: readonly string[]): JSX.Element => (
    <select
      aria-label={`New ${key}`}
      value={choices[key]}
      onChange={({ currentTarget }) => (bench.choices.value = { ...choices, [key]: currentTarget.value })}
    >
      {options.map((option) => (
        <option key={option} value={option}>
          {option}
        </option>
      ))}
    </select>
  );
  return (
    <div class="editor-prompt" data-refused={notice?.refused}>
      {tool === 'prop' && choose('look', Object.keys(PROP_SIZES))}
      {tool === 'agent' &&
        choose(
          'team',
          bench.scene.value.teams.map(({ name }) => name),
        )}
      {tool === 'agent' && choose('role', bench.roles.value)}
      <p role="status">{notice ? `${notice.refused ? '⚠ ' : ''}${notice.text}` : bench.tools.value[tool].hint}</p>
    </div>
  );
}

export function Problems({ bench, onShow }: { bench: Workbench; onShow: (at: Point) => void }): JSX.Element {
  const survey = bench.survey.value;
  const checking = survey?.scene !== bench.scene.value;
  const { problems = [], unreachable = [], unreachableArea = 0 } = survey ?? {};
  const rows = problems.slice(0, MOST_PROBLEMS).map((problem, i) => {
    const { severity, at } = problem;
    const text = withoutLine(survey?.scene ?? bench.settled, problem);
    return { severity, at, text: `${i + 1}. ${severity === 'error' ? 'Error' : 'Warning'}: ${text}` };
  });
  if (unreachableArea > NEGLIGIBLE_AREA) {
    rows.push({
      severity: 'warning',
      at: unreachable[0].corners[0],
      text: `${Math.ceil(unreachableArea)} m² of ground cannot be reached.`,
    });
  }
  return (
    <section aria-label="Problems" aria-busy={checking} class="editor-problems">
      <h2>{checking ? 'Checking …' : rows.length > 0 ? `Problems (${rows.length})` : '✓ No problems'}</h2>
      {rows.map(({ severity, at, text }) => (
        <button type="button" key={text} data-severity={severity} onClick={() => at && onShow(at)}>
          {text}
        </button>
      ))}
    </section>
  );
}
