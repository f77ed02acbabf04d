import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { count } from '../../lab/wording.ts';
import { choose } from '../origins.ts';
import { type Draft, isSameMesh } from '../work/draft.ts';
import type { Conflict } from '../work/follow.ts';

const LINES_SHOWN = 4;

function linesOnlyIn(draft: Draft, other: Draft): string[] {
  // A line that only gained a comma, because another came after it, has not changed.
  const bare = (line: string): string => line.trim().replace(/,$/, '');
  const [own, others] = [draft, other].map(({ text }) => new Set(text.split('\n').map(bare)));
  return [...own].filter((line) => line && !others.has(line));
}

/** Enough of one side's changes to know them by. */
function Changes({ title, from, to }: { title: string; from: Draft; to: Draft }): JSX.Element {
  const added = linesOnlyIn(to, from);
  const lines = added.length > 0 ? added : linesOnlyIn(from, to).map((line) => `removed: ${line}`);
  if (!isSameMesh(from, to)) lines.unshift('another mesh');
  const more = lines.length > LINES_SHOWN ? [`and ${count(lines.length - LINES_SHOWN, 'more line')}`] : [];
  return (
    <section aria-label={title}>
      <small>{title}</small>
      <pre class="changed-lines">{[...lines.slice(0, LINES_SHOWN), ...more].join('\n') || 'only layout or order'}</pre>
    </section>
  );
}

/** It cannot be dismissed: until it is answered, a save would write over the other version. */
export function TwoVersions({ work, theirs, merged }: Conflict): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  const { draft: mine, base } = work.step.value;
  function show(): void {
    element.current?.showModal();
    // It opens unasked, so a key meant for something else must not answer it.
    element.current?.focus();
  }
  useLayoutEffect(show, []);
  return (
    <dialog ref={element} aria-label="Two versions" onClose={show}>
      <h2>{theirs.file} has changed, and so has your copy</h2>
      <Changes title="Your edits" from={base ?? theirs} to={mine} />
      <Changes title="In the file" from={base ?? mine} to={theirs} />
      {!merged && <p class="hint">The two sets of changes cannot be combined.</p>}
      <div class="choices">
        {merged && (
          <>
            <button type="button" class="primary" onClick={() => choose('merged')}>
              Keep both
            </button>
            <p>Your edits and the file’s changes fit together.</p>
          </>
        )}
        <button type="button" onClick={() => choose('mine')}>
          Keep my edits
        </button>
        <p>The file’s version goes under Recent.</p>
        <button type="button" onClick={() => choose('theirs')}>
          Use the file
        </button>
        <p>Your edits go under Recent.</p>
      </div>
    </dialog>
  );
}
