import { effect, type Signal, useSignal } from '@preact/signals';
import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Scene } from '../../scene/index.ts';
import { storeyAt } from '../view/place/pieces.ts';
import { NoWebGlError, type View } from '../view/types.ts';
import { createView } from '../view/view.ts';
import { bindKeys } from './keys.ts';
import { drawMarks } from './marks.ts';
import { bindPointer } from './pointer.ts';
import { stillFrame, stillMoment } from './still.ts';
import type { Survey } from './survey.ts';
import type { Workbench } from './workbench.ts';

interface EditorPicture {
  view: Signal<View | null>;
  storeys: Signal<readonly number[]>;
}

/** Keeps a view of the workbench in `surface`, drawn at most once a frame, and gives it the pointer and the keys. */
export function usePicture(
  bench: Workbench,
  surface: RefObject<HTMLElement | null>,
  commands: Parameters<typeof bindKeys>[2],
): EditorPicture {
  const picture: EditorPicture = { view: useSignal(null), storeys: useSignal([0]) };
  useLayoutEffect(() => {
    const element = surface.current as HTMLElement;
    let view: View;
    try {
      view = createView(element, { scenery: false, onPaint: (painted, hud) => drawMarks(bench, painted, hud) });
    } catch (error) {
      if (!(error instanceof NoWebGlError)) throw error;
      bench.say(error.message, true);
      return undefined;
    }
    const ended = new AbortController();
    bindPointer(bench, view, element, ended.signal);
    bindKeys(bench, view, commands, ended.signal);
    view.canvas.ariaLabel = 'The scene. Arrow keys move the cursor or the selection, and Enter places.';
    view.setCamera('top');
    view.canvas.focus();

    function load(scene: Scene, survey: Survey | null): void {
      // The last bake will do while the next is made, unless it was of another mesh.
      view.setScene(scene, survey && survey.scene.level.mesh === scene.level.mesh ? survey.level : null);
      picture.storeys.value = view.storeys();
    }

    let request = 0;
    const stops = [
      effect(() => {
        load(bench.scene.value, bench.survey.value);
      }),
      effect(() => {
        void bench.openings.value;
        const scene = bench.scene.peek();
        load(scene, bench.survey.peek());
        const start = scene.agents[0]?.at[1] ?? 0;
        bench.ground.value = scene.level.mesh ? start : view.storeys()[storeyAt(view.storeys(), start)];
        view.showAll();
      }),
      effect(() => {
        const moment = stillMoment(stillFrame(bench.scene.value));
        // Reading them here redraws the marks when they change.
        for (const mark of [bench.selected, bench.cursor, bench.anchor, bench.survey, bench.tool]) void mark.value;
        view.setStorey(storeyAt(picture.storeys.value, bench.ground.value));
        cancelAnimationFrame(request);
        request = requestAnimationFrame(() => view.draw(moment));
      }),
    ];
    picture.view.value = view;
    return () => {
      for (const stop of stops) stop();
      cancelAnimationFrame(request);
      ended.abort();
      view.dispose();
    };
  }, [bench]);
  return picture;
}
