import { effect, untracked } from '@preact/signals';
import { inspectAgent } from '../../../sim/index.ts';
import { isStanding } from '../../session/driver.ts';
import type { Moment } from '../../session/moment.ts';
import type { Session } from '../../session/session.ts';
import { camera, editing, labelsShown, levelMap, overlays, report, session, view } from '../../state.ts';

function momentOf(current: Session): Moment {
  const selected = current.selected.value;
  const forAll = overlays.value.has('paths') || overlays.value.has('sight');
  const { live } = current;
  const inspected = current.frame.value.agents.filter(
    (agent) => isStanding(agent) && (forAll || agent.id === selected),
  );
  const insights = new Map(
    live && overlays.value.size > 0 ? inspected.map(({ id }) => [id, inspectAgent(live.world, id)]) : [],
  );
  return {
    ...current.picture(),
    selected,
    selectedThing: selected === null ? current.selectedThing.value : null,
    insights,
    overlays: overlays.value,
    labels: labelsShown.value,
    paused: !current.playing.value,
  };
}

/** Plays the session on show and draws it: every frame while it plays, and otherwise once for each change. */
export function startPainting(): () => void {
  let request = 0;
  let lastTime: number | null = null;

  function paint(time: number): void {
    const current = session.value;
    try {
      current?.elapse((time - (lastTime ?? time)) / 1000);
      if (current && !editing.value) view.value?.draw(momentOf(current));
    } catch (error) {
      current?.pause();
      report(error);
    }
    lastTime = current?.playing.value ? time : null;
    request = lastTime === null ? 0 : requestAnimationFrame(paint);
  }

  const stops = [
    effect(() => {
      const current = session.value;
      const drawing = view.value;
      if (current) untracked(() => drawing?.setScene(current.run.scene, current.live?.level ?? null));
    }),
    effect(() => {
      if (camera.value !== 'free') view.value?.setCamera(camera.value);
    }),
    effect(() => {
      const current = session.value;
      void [current?.tick.value, current?.playing.value, current?.selected.value, current?.selectedThing.value];
      void [view.value, overlays.value, labelsShown.value, editing.value, levelMap.value];
      request ||= requestAnimationFrame(paint);
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    cancelAnimationFrame(request);
  };
}
