import { countEach } from '../../core/count-each.ts';
import type { LevelGeometry, TriangleMesh } from '../../core/geometry.ts';
import { cornersOfBox, type Flat } from '../../core/turning.ts';
import { AGENT_HEIGHT, STEP_HEIGHT } from '../../core/units.ts';
import type { SceneDetail } from '../detail.ts';
import { lowest, sum } from '../numbers.ts';
import { type Content, html, type Markup } from './markup.ts';

type Fall = SceneDetail['falls'][number];

const MOST_STOREYS = 4;
/** Metres above or below a floor that still belong to its storey. */
const STOREY_REACH = 1.6;
/** Enough to take in the floor itself, and not the walls under it. */
const FLOOR_MARGIN = 0.15;
const MOST_SEGMENTS = 8000;
/** Dots and lettering are sized by the plan, so they look the same on any level. */
const WIDTH_IN_UNITS = 160;
/** A mesh is cut this far above the floor. */
const CUT_HEIGHT = 0.9;

/** Groups falls round the heights at which most happened. */
function storeysOf(falls: Fall[]): { floor: number; falls: Fall[] }[] {
  const counts = countEach(falls.map(({ at }) => Math.round(at[1] * 5) / 5));
  const floors: number[] = [];
  for (const [height] of [...counts].sort((a, b) => b[1] - a[1])) {
    if (floors.length < MOST_STOREYS && floors.every((floor) => Math.abs(floor - height) > 1.5 * STOREY_REACH)) {
      floors.push(height);
    }
  }
  const nearest = falls.map(({ at }) => lowest(floors, (floor) => Math.abs(floor - at[1])));
  return floors.sort((a, b) => a - b).map((floor) => ({ floor, falls: falls.filter((_, i) => nearest[i] === floor) }));
}

/** Where the mesh crosses a level plane; of too many pieces, the longest. */
function cut({ positions, indices }: TriangleMesh, height: number): Flat[][] {
  const segments: Flat[][] = [];
  for (let corner = 0; corner < indices.length; corner += 3) {
    const ends: Flat[] = [];
    for (let edge = 0; edge < 3; edge++) {
      const [a, b] = [3 * indices[corner + edge], 3 * indices[corner + ((edge + 1) % 3)]];
      if (positions[a + 1] < height === positions[b + 1] < height) continue;
      const share = (height - positions[a + 1]) / (positions[b + 1] - positions[a + 1]);
      const along = (axis: number): number => positions[a + axis] + share * (positions[b + axis] - positions[a + axis]);
      ends.push([along(0), along(2)]);
    }
    if (ends.length === 2) segments.push(ends);
  }
  const length = ([a, b]: Flat[]): number => sum(a.map((value, axis) => Math.abs(value - b[axis])));
  return segments.sort((a, b) => length(b) - length(a)).slice(0, MOST_SEGMENTS);
}

function planAt({ boxes, mesh }: LevelGeometry, floor: number): { marks: Content; corners: Flat[] } {
  const shown = boxes.filter(({ min, max }) => max[1] > floor - FLOOR_MARGIN && min[1] < floor + AGENT_HEIGHT);
  const rectangles = shown
    .sort((a, b) => a.max[1] - b.max[1])
    .map((box) => {
      const { min, max } = box;
      const kind = max[1] <= floor + STEP_HEIGHT ? 'ground' : max[1] < floor + AGENT_HEIGHT ? 'low' : 'solid';
      if (box.along) return html`<polygon class="${kind}" points="${cornersOfBox(box).join(' ')}"/>`;
      return html`<rect class="${kind}" x="${min[0]}" y="${min[2]}" width="${max[0] - min[0]}" height="${max[2] - min[2]}"/>`;
    });
  const segments = mesh ? cut(mesh, floor + CUT_HEIGHT) : [];
  const outline = segments.map(([a, b]) => html`M${a[0]} ${a[1]}L${b[0]} ${b[1]}`);
  const corners = shown.flatMap(cornersOfBox);
  return {
    marks: [rectangles, html`<path class="outline" d="${outline}"/>`],
    corners: [...corners, ...segments.flat()],
  };
}

/** A plan of each storey on which agents fell, with a dot for each fall. */
export function fallMaps(
  { scene, falls }: Pick<SceneDetail, 'scene' | 'falls'>,
  toneOf: (team: string) => string,
): Markup[] {
  if (falls.length === 0) return [];
  const storeys = storeysOf(falls).map((storey) => ({ ...storey, ...planAt(scene.level, storey.floor) }));
  // One frame for all, so that the storeys line up.
  const all = [...storeys.flatMap(({ corners }) => corners), ...falls.map(({ at }): Flat => [at[0], at[2]])];
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => [
    lowest(all, (flat) => flat[axis])[axis] - 1,
    lowest(all, (flat) => -flat[axis])[axis] + 1,
  ]);
  const unit = Math.max(right - left, bottom - top) / WIDTH_IN_UNITS;
  return storeys.map(({ floor, falls: here, marks }) => {
    const dots = here.map(
      ({ team, at }) => html`<circle class="${toneOf(team)}" cx="${at[0]}" cy="${at[2]}" r="${unit}"/>`,
    );
    const labels = scene.labels
      .filter(({ at }) => Math.abs(at[1] - floor) <= STOREY_REACH)
      .map(({ text, at }) => html`<text x="${at[0]}" y="${at[2]}">${text}</text>`);
    const caption = `Floor at ${floor} m`;
    return html`<figure><svg class="plan" viewBox="${left} ${top} ${right - left} ${bottom - top}" role="img" aria-label="Where agents fell. ${caption}">${marks}
<g fill-opacity="${here.length > 300 ? 0.35 : 0.7}">${dots}</g><g font-size="${2.8 * unit}" stroke-width="${0.7 * unit}">${labels}</g></svg>${storeys.length > 1 && html`<figcaption>${caption}</figcaption>`}</figure>`;
  });
}
