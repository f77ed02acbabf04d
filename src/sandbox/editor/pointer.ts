import type { Box } from '../../core/geometry.ts';
import type { Point } from '../../core/vec3.ts';
import { staysPut } from '../view/camera-rig.ts';
import { raised } from '../view/draw/ink.ts';
import { FLOORS } from '../view/place/structure.ts';
import type { View } from '../view/types.ts';
import { moveHandle, moveItem } from './changes.ts';
import type { Handle, Item } from './items.ts';
import { FINE_GRID, GRID, isOnTop, onGrid } from './snap.ts';
import type { Workbench } from './workbench.ts';

/** Pixels. */
const GRAB_REACH = 14;
/** Metres. */
const BOUNDS_SLACK = 0.25;
const STOREY_REACH = 1.8;
/** A drag on one of these moves the camera, unless it is already selected. */
const GROUNDS = ['room', 'floor', 'box'];

interface Drag {
  press: PointerEvent;
  /** What is being moved; nothing while a tool is drawing. */
  item?: Item;
  handle?: Handle;
  moved: boolean;
}

function footprint({ min, max }: Box): number {
  return (max[0] - min[0]) * (max[2] - min[2]);
}

/** Lets the pointer select, drag and place. What it does not use goes on to the camera. Ends with `signal`. */
export function bindPointer(bench: Workbench, view: View, surface: HTMLElement, signal: AbortSignal): void {
  let drag: Drag | null = null;
  const stepOf = (event: PointerEvent): number => (event.altKey ? FINE_GRID : GRID);

  function pixelsFrom(event: PointerEvent, point: Point): number {
    const { x, y } = view.project(point);
    return Math.hypot(x - event.x, y - event.y);
  }

  /** The surface under the pointer if it is a mesh's or a raised floor's, or else the storey's own level. */
  function groundUnder(event: PointerEvent, height: number): Point | null {
    const { boxes, mesh } = bench.settled.level;
    const surface = view.pick(event.x, event.y).point;
    const floors = boxes.filter(({ look }) => look && look !== 'steel' && look in FLOORS);
    const isGround =
      surface &&
      (mesh || (Math.abs(surface[1] - height) < STOREY_REACH && floors.some((box) => isOnTop(box, surface))));
    const point = isGround ? surface : view.pickAtHeight(event.x, event.y, height);
    return point && onGrid(point, stepOf(event));
  }

  function itemUnder(event: PointerEvent): Item | undefined {
    const inStorey = ({ at }: Handle): boolean =>
      bench.settled.level.mesh !== undefined || Math.abs(at[1] - bench.ground.value) < STOREY_REACH;
    const items = bench.items.value.filter(({ handles }) => handles.some(inStorey));
    const [nearest] = items
      .filter(({ bounds }) => !bounds)
      .flatMap((item) =>
        item.handles.flatMap(({ at }) => [0, 0.7, 1.4].map((up) => ({ item, gap: pixelsFrom(event, raised(at, up)) }))),
      )
      .sort((a, b) => a.gap - b.gap);
    if (nearest?.gap < GRAB_REACH) return nearest.item;
    const { point } = view.pick(event.x, event.y);
    const holds = ({ min, max }: Box): boolean =>
      point?.every((value, i) => value > min[i] - BOUNDS_SLACK && value < max[i] + BOUNDS_SLACK) ?? false;
    return items
      .filter(({ bounds }) => bounds && holds(bounds))
      .sort((a, b) => footprint(a.bounds as Box) - footprint(b.bounds as Box))[0];
  }

  function grab(event: PointerEvent): Drag | null {
    const selected = bench.selected.value;
    const ends = selected && selected.handles.length > 1 ? selected.handles : [];
    const near = ({ at }: Handle): boolean => pixelsFrom(event, at) < GRAB_REACH;
    // A patrol often starts under its agent, who must stay within reach.
    const onAgent = selected?.kind === 'agent' && near(selected.handles[0]);
    const handle = onAgent ? undefined : [...ends, ...(selected?.route ?? [])].find(near);
    const item = handle ? selected : itemUnder(event);
    if (!item || (GROUNDS.includes(item.kind) && item !== selected)) return null;
    bench.selectedKey.value = item.key;
    return { press: event, item, handle, moved: false };
  }

  function pull({ press, item, handle }: Drag & { item: Item }, event: PointerEvent): void {
    const { at } = handle ?? item.handles[0];
    const [from, to] = [press, event].map(({ x, y }) => view.pickAtHeight(x, y, at[1]));
    if (!from || !to) return;
    const by = onGrid([to[0] - from[0], 0, to[2] - from[2]], stepOf(event));
    const followsGround = bench.settled.level.mesh && (handle ? item.kind === 'agent' : !item.bounds);
    const place = followsGround ? groundUnder(event, at[1]) : null;
    if (handle || place)
      bench.preview(
        moveHandle(bench.settled, item, handle ?? item.handles[0], place ?? [at[0] + by[0], at[1], at[2] + by[2]]),
      );
    else bench.preview(moveItem(bench.settled, item, by));
  }

  function onDown(event: PointerEvent): void {
    if (event.button !== 0 || event.target !== view.canvas) return;
    view.canvas.focus({ preventScroll: true });
    const selecting = bench.tool.value === 'select';
    drag = !event.isPrimary ? null : selecting ? grab(event) : { press: event, moved: false };
    if (!drag) {
      if (selecting && event.isPrimary) selectOnClick(event);
      return;
    }
    event.stopPropagation();
    surface.setPointerCapture(event.pointerId);
    bench.cursor.value = selecting ? null : groundUnder(event, bench.ground.value);
    if (bench.cursor.value) bench.place(bench.cursor.value);
  }

  function selectOnClick(press: PointerEvent): void {
    function select(event: PointerEvent): void {
      if (staysPut(press, event)) bench.selectedKey.value = itemUnder(press)?.key ?? '[]';
    }
    surface.addEventListener('pointerup', select, { once: true, signal });
  }

  function onMove(event: PointerEvent): void {
    if (drag) drag.moved ||= !staysPut(drag.press, event);
    if (drag?.item && drag.moved) pull({ ...drag, item: drag.item }, event);
    if (bench.tool.value === 'select') return;
    const point = groundUnder(event, bench.ground.value);
    if (String(point) !== String(bench.cursor.value)) bench.cursor.value = point;
  }

  function onUp(): void {
    if (drag?.item) bench.commit();
    else if (drag?.moved && bench.anchor.value && bench.cursor.value) bench.place(bench.cursor.value);
    drag = null;
  }

  function onCancel(): void {
    if (drag) bench.preview([]);
    drag = null;
  }

  surface.addEventListener('pointerdown', onDown, { capture: true, signal });
  surface.addEventListener('pointermove', onMove, { signal });
  surface.addEventListener('pointerup', onUp, { signal });
  surface.addEventListener('pointercancel', onCancel, { signal });
}
