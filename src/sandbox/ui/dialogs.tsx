import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { count } from '../../lab/wording.ts';
import { linkTo, saveTrace } from '../sharing.ts';
import { conflict, dialog, extras, session as onShow } from '../state.ts';
import { clock } from '../wording.ts';
import { IconButton, type Props } from './controls.tsx';
import { RecentList } from './recent.tsx';
import { TwoVersions } from './two-versions.tsx';

const KEYS = [
  ['Space', 'Play or pause'],
  [', .', 'Step a tick; with Shift, a second'],
  ['[ ]', 'Slower, faster'],
  ['R', 'Restart'],
  ['Ctrl Z', 'Undo; with Shift, redo'],
  ['N', 'Select the next agent; with Shift, the one before'],
  ['V', 'Next camera'],
  ['L', 'Timeline lanes'],
  ['T', 'Take over the leader, or hand it back'],
  ['Esc', 'Close the panel'],
  ['Arrows + −', 'In the view: move and zoom; with Shift, turn'],
  ['W A S D', 'As the leader: move'],
  ['F E C', 'As the leader: fire, use, crouch'],
  ['1 to 5', 'As the leader: orders'],
];

export function share(): void {
  onShow.value?.rest();
  dialog.value = 'share';
}

function Dialog({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  return (
    <dialog ref={element} aria-label={title} onClose={() => (dialog.value = null)}>
      <h2>{title}</h2>
      {children}
      <IconButton icon="close" label="Close" class="quiet corner" onClick={() => element.current?.close()} />
    </dialog>
  );
}

function Share({ session }: Props): JSX.Element {
  const { run, tuned, commands } = session;
  const link = useMemo(() => linkTo(session, true), [session]);
  const status = useSignal('');
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link ?? '');
      status.value = '✓ Copied to the clipboard';
    } catch {
      status.value = 'Select the link and copy it';
    }
  }
  useLayoutEffect(() => {
    if (link) void copy();
  }, [link]);
  const others = commands.value.filter(({ type }) => type !== 'set').length;
  const values = Object.keys(tuned.value).length;
  const facts = [run.scene.name, `seed ${run.seed}`, `at ${clock(run.tick, true)}`];
  if (values > 0) facts.push(count(values, 'tuned value'));
  if (others > 0) facts.push(count(others, 'command'));
  const why = session.live ? 'This run is too large for a link.' : 'A recording does not fit in a link.';
  return (
    <Dialog title="Share this moment">
      <p class="hint">{facts.join(' · ')}</p>
      {link ? (
        <div class="row">
          <input
            class="grow"
            aria-label="Link"
            readOnly
            value={link}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
          <button type="button" class="primary" onClick={copy}>
            Copy
          </button>
        </div>
      ) : (
        <p>
          {why} Send its trace, which opens when dropped on this page, and mention the time {clock(run.tick, true)}.
        </p>
      )}
      {link && ['127.0.0.1', 'localhost', '[::1]'].includes(location.hostname) && (
        <p class="hint">This address is on your machine. Others can put the part from # after their own sandbox's.</p>
      )}
      {extras.plugins.length > 0 && (
        <p class="hint">Plugins do not travel with it: whoever opens it needs the same ones.</p>
      )}
      <div class="row">
        <span class="grow good" role="status">
          {status.value}
        </span>
        <button type="button" class={link ? '' : 'primary'} onClick={() => saveTrace(session)}>
          Save the trace
        </button>
      </div>
    </Dialog>
  );
}

export function Dialogs(): JSX.Element | null {
  const session = onShow.value;
  if (conflict.value) return <TwoVersions {...conflict.value} />;
  if (dialog.value === 'share' && session) return <Share session={session} />;
  if (dialog.value === 'recent') {
    return (
      <Dialog title="Recent">
        <RecentList />
      </Dialog>
    );
  }
  if (dialog.value !== 'keys') return null;
  return (
    <Dialog title="Keys">
      <dl class="keys">
        {KEYS.map(([keys, effect]) => (
          <div key={keys}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
