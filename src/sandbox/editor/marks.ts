import type { Box } from '../../core/geometry.ts';
import type { Point } from '../../core/vec3.ts';
import type { Ink } from '../view/draw/ink.ts';
import type { Hud } from '../view/hud/hud.ts';
import { GO_GREEN, STATE_COLOURS, teamStyle } from '../view/palette.ts';
import type { Picture } from '../view/picture.ts';
import { BRASS } from '../view/place/props.ts';
import type { Item } from './items.ts';
import { straightened } from './snap.ts';
import type { Workbench } from './workbench.ts';

const SELECTED = '#ffe14d';
const MOST_TAGS = 5;
const HANDLE_PIXELS = 10;
/** Metres under the floor from which a thing is on a lower storey. */
const BELOW = 1;

function outline(ink: Ink, { min: [left, y, near], max: [right, , far] }: Box): void {
  ink.path(
    [
      [left, y, near],
      [right, y, near],
      [right, y, far],
      [left, y, far],
      [left, y, near],
    ],
    0.12,
  );
}

function drawRoutes(bench: Workbench, { overInk, scene, shows }: Picture): void {
  for (const item of bench.items.value) {
    const points = (item.kind === 'approach' ? item.handles : item.route).map(({ at }) => at);
    if (!points.some(shows)) continue;
    const { colour } = teamStyle(scene, String(item.path[1]));
    overInk.pen(item === bench.selected.value ? SELECTED : colour, 0.85);
    points.forEach((point, i) => {
      const next = points[item.kind === 'approach' ? i + 1 : (i + 1) % points.length];
      if (next) overInk.dashes(point, next, 0.18);
      overInk.ring(point, 0.25, 0.25, { sides: 10 });
    });
  }
}

/** The floor being edited would hide them. */
function drawGoalsBelow(bench: Workbench, { overInk, scene }: Picture, hud: Hud): void {
  const goals = [
    ...scene.exits.map(({ id, at, radius }) => ({ name: `exit ${id}`, at, radius, colour: GO_GREEN })),
    ...scene.vaults.map(({ id, at }) => ({ name: `vault ${id}`, at, radius: 1, colour: BRASS })),
  ];
  for (const { name, at, radius, colour } of goals.filter(({ at }) => at[1] < bench.ground.value - BELOW)) {
    overInk.pen(colour, 0.9).ring(at, radius, 0.2);
    hud.tag(at, `↓ ${name}`, colour);
  }
}

function drawSelection({ kind, bounds, handles, route }: Item, { overInk }: Picture, hud: Hud): void {
  if (kind === 'wall' || kind === 'link') overInk.pen(SELECTED).line(handles[0].at, handles[1].at, 0.2);
  else if (bounds) outline(overInk.pen(SELECTED), bounds);
  else if (handles.length > 0) overInk.pen(SELECTED).ring(handles[0].at, 1, 0.12);
  for (const { at } of [...(handles.length > 1 ? handles : []), ...route]) {
    const { x, y } = hud.project(at);
    const square = (size: number): DOMRect => new DOMRect(x - size / 2, y - size / 2, size, size);
    hud.pill(square(HANDLE_PIXELS + 4), '#141a26', 3);
    hud.pill(square(HANDLE_PIXELS), SELECTED, 2);
  }
}

function drawCursor(bench: Workbench, { overInk }: Picture, hud: Hud): void {
  const [cursor, anchor] = [bench.cursor.value, bench.anchor.value];
  const { span, place } = bench.tools.value[bench.tool.value];
  if (!cursor || !place) return;
  overInk.pen(SELECTED).ring(cursor, 0.45, 0.14, { sides: 4 });
  const end: Point = anchor && span === 'line' ? straightened(anchor, cursor) : cursor;
  if (!anchor) {
    hud.tag(cursor, `${cursor[0]}, ${cursor[2]}`, SELECTED);
    return;
  }
  if (span === 'line') overInk.line(anchor, end, 0.12);
  else outline(overInk, { min: anchor, max: end });
  const across = [0, 2].map((axis) => Math.abs(end[axis] - anchor[axis]));
  const sides = (span === 'line' ? [Math.hypot(...across)] : across).filter((side) => side > 0);
  if (sides.length > 0) hud.tag(end, `${sides.map((side) => side.toFixed(1)).join(' × ')} m`, SELECTED);
}

function drawSurvey(bench: Workbench, { ink, overInk, shows }: Picture, hud: Hud): void {
  const { unreachable = [], problems = [] } = bench.survey.value ?? {};
  const named = new Set<number | undefined>();
  ink.pen(STATE_COLOURS.COMBAT, 0.55);
  for (const { corners, polygon } of unreachable.filter((triangle) => shows(triangle.corners[0]))) {
    ink.triangle(...corners);
    const island = bench.survey.value?.level?.nav.island[polygon];
    if (!named.has(island) && named.size < MOST_TAGS) hud.tag(corners[0], 'unreachable', STATE_COLOURS.COMBAT);
    named.add(island);
  }
  problems.forEach(({ at, severity }, i) => {
    if (!at || !shows(at)) return;
    const colour = severity === 'error' ? STATE_COLOURS.COMBAT : STATE_COLOURS.ALERT;
    overInk.pen(colour).ring(at, 1.5, 0.3, { sides: 3, turn: Math.PI });
    hud.tag(at, `problem ${i + 1}`, colour);
  });
}

/** What the editor draws over the scene. */
export function drawMarks(bench: Workbench, picture: Picture, hud: Hud): void {
  drawCursor(bench, picture, hud);
  drawSurvey(bench, picture, hud);
  drawRoutes(bench, picture);
  drawGoalsBelow(bench, picture, hud);
  if (bench.selected.value) drawSelection(bench.selected.value, picture, hud);
}
