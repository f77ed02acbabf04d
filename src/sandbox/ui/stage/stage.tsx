import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import {
  attempt,
  busy,
  camera,
  editing,
  inspect,
  inspectThing,
  levelMap,
  notice,
  placeWanted,
  session,
  view,
} from '../../state.ts';
import { NoWebGlError, type Picked } from '../../view/types.ts';
import { createView } from '../../view/view.ts';
import { IconButton } from '../controls.tsx';
import { Driving } from './driving.tsx';
import { Orders } from './orders.tsx';
import { Outcome } from './outcome.tsx';
import { startPainting } from './painter.ts';
import { Crew, Prompts, Story } from './story.tsx';
import { ViewControls } from './view-controls.tsx';

function onPick({ agent, thing, point }: Picked): void {
  const wanted = placeWanted.value;
  if (wanted && point) {
    placeWanted.value = null;
    void attempt(() => wanted(point));
  } else if (session.value?.driver.value) return;
  else if (thing === null) inspect(agent);
  else inspectThing(thing);
}

function covered(): DOMRect[] {
  return [...document.querySelectorAll('.over :is(.card, .view-controls)')].map((card) => card.getBoundingClientRect());
}

function Notices(): JSX.Element {
  const { text, isError, offer } = notice.value ?? {};
  return (
    <div class="notices">
      {busy.value && (
        <p class="card busy" role="status">
          {busy.value}
        </p>
      )}
      {text && (
        <div class={`card notice ${isError ? 'error' : ''}`} role={isError ? 'alert' : 'status'}>
          <b aria-hidden="true">{isError ? '⚠' : 'ⓘ'}</b>
          <p>{text}</p>
          {offer && (
            <button type="button" onClick={offer.take}>
              {offer.label}
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={() => (notice.value = null)} />
        </div>
      )}
    </div>
  );
}

export function Stage(): JSX.Element {
  const current = session.value;
  const picture = useRef<HTMLDivElement>(null);
  const noPicture = useSignal('');

  useLayoutEffect(() => {
    try {
      view.value = createView(picture.current as HTMLElement, {
        onPick,
        covered,
        onPaint: (picture) => levelMap.value?.(picture),
        onCameraTaken: () => (camera.value = 'free'),
      });
    } catch (error) {
      if (!(error instanceof NoWebGlError)) throw error;
      noPicture.value = error.message;
    }
    return startPainting();
  }, []);

  return (
    <main class="stage">
      <div ref={picture} class={`picture ${placeWanted.value || current?.driver.value ? 'aiming' : ''}`} />
      {noPicture.value && (
        <p class="no-picture" role="alert">
          {noPicture.value} The simulation, the timeline and the panels work without it.
        </p>
      )}
      {current && (
        <div class="over">
          <div class="over-top">
            <Story session={current} />
            {view.value && <ViewControls session={current} view={view.value} />}
          </div>
          {current.atEnd.value && <Outcome session={current} />}
          <div class="over-bottom">
            <Prompts session={current} />
            <Orders session={current} />
            {current.driver.value && view.value ? (
              <Driving session={current} driver={current.driver.value} view={view.value} />
            ) : (
              <Crew session={current} />
            )}
          </div>
        </div>
      )}
      {!editing.value && <Notices />}
    </main>
  );
}
