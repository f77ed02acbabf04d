import type { Point } from '../../core/vec3.ts';
import { isTyped } from '../ui/typing.ts';
import type { View } from '../view/types.ts';
import { moveItem } from './changes.ts';
import { FINE_GRID, GRID, onGrid } from './snap.ts';
import { FINE_TURN, TURN_STEP } from './turning.ts';
import type { Workbench } from './workbench.ts';

/** Quarter turns clockwise from up the screen. */
const ARROWS = ['ArrowUp', 'ArrowRight', 'ArrowDown', 'ArrowLeft'];
const LONG_STEP = 2;

/** A step along the level's axis that is nearest to the arrow's direction on the screen. */
function stepFor(event: KeyboardEvent, view: View): Point {
  const [x, z] = view.heading();
  const yaw = (Math.round(Math.atan2(x, z) / (Math.PI / 2)) - ARROWS.indexOf(event.key)) * (Math.PI / 2);
  const length = event.altKey ? FINE_GRID : event.shiftKey ? LONG_STEP : GRID;
  return onGrid([Math.sin(yaw) * length, 0, Math.cos(yaw) * length], FINE_GRID);
}

function cursorOf(bench: Workbench, view: View): Point {
  const { x, y, width, height } = view.canvas.getBoundingClientRect();
  const middle = view.pickAtHeight(x + width / 2, y + height / 2, bench.ground.value);
  return bench.cursor.value ?? onGrid(middle ?? [0, bench.ground.value, 0], GRID);
}

/** The keys that act while the picture, or nothing, has the focus. Returns whether it used the key. */
function onPicture(event: KeyboardEvent, bench: Workbench, view: View): boolean {
  const placing = bench.tool.value !== 'select';
  if (event.key === 'Enter' && placing) {
    bench.cursor.value = cursorOf(bench, view);
    bench.place(bench.cursor.value);
    return true;
  }
  if (!ARROWS.includes(event.key)) return false;
  const [step, item] = [stepFor(event, view), bench.selected.value];
  if (placing) {
    const [x, y, z] = cursorOf(bench, view);
    bench.cursor.value = onGrid([x + step[0], y, z + step[2]], FINE_GRID);
  } else if (item?.handles.length) bench.change(moveItem(bench.settled, item, step));
  else return false;
  return true;
}

function actionFor(event: KeyboardEvent, bench: Workbench, view: View): (() => void) | undefined {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key === 'z' || key === 'y') return () => bench.travel(key === 'y' || event.shiftKey ? 1 : -1);
    return key === 'd' ? () => bench.duplicateSelected() : undefined;
  }
  const turn = { BracketLeft: -1, BracketRight: 1 }[event.code];
  if (turn) return () => bench.turnSelected(turn * (event.shiftKey ? FINE_TURN : TURN_STEP));
  if (key === 'delete' || key === 'backspace') return () => bench.removeSelected();
  if (key === 'escape' && bench.tool.value === 'select') return () => (bench.selectedKey.value = '[]');
  const tool = Object.keys(bench.tools.value).find((name) =>
    key === 'escape' ? name === 'select' : bench.tools.value[name].key === key,
  );
  if (!tool || event.altKey) return undefined;
  return () => {
    bench.pickTool(tool);
    view.canvas.focus();
  };
}

/** Ends with `signal`. Keys typed into a field are left to it. */
export function bindKeys(
  bench: Workbench,
  view: View,
  commands: { save(): void; play(): void },
  signal: AbortSignal,
): void {
  function onKey(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    if (target.closest('dialog')) return;
    const command = (event.ctrlKey || event.metaKey) && { s: commands.save, Enter: commands.play }[event.key];
    // Leaving a field applies what was typed in it.
    if (command) view.canvas.focus();
    const action = command || (isTyped(event) ? undefined : actionFor(event, bench, view));
    if (action) action();
    else if ((target !== view.canvas && target !== document.body) || !onPicture(event, bench, view)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  window.addEventListener('keydown', onKey, { capture: true, signal });
}
