import { FIELD_LAYERS, type TileContent, type TilePolygon, tracePolygons } from './voxels.ts';

/** Layers that a slab sees of the one above and the one below. Both are whole rounds of the ids of height bands. */
const MARGIN = 128;
const SLAB_LAYERS = FIELD_LAYERS - 2 * MARGIN;

/** What lies within a field's height of `floor`, measured from there. */
function cutOut(content: TileContent, floor: number): TileContent {
  const lower = (boxes: number[][]): number[][] =>
    boxes
      .filter((box) => box[4] > floor && box[1] < floor + FIELD_LAYERS)
      .map((box) => box.with(1, Math.max(0, box[1] - floor)).with(4, Math.min(FIELD_LAYERS, box[4] - floor)));
  return {
    ...content,
    boxes: lower(content.boxes),
    doorways: content.doorways.map(lower),
    obstacles: content.obstacles.map(lower),
    corners: content.corners.map((value, i) => (i % 3 === 1 ? value - floor : value)),
  };
}

/**
 * Traces a tile of any height. Neighbouring slabs both trace the bands of height at their seam, so they agree on its
 * edges, and each keeps its own side.
 */
export function traceInSlabs(content: TileContent): TilePolygon[] {
  let top = content.boxes.reduce((most, box) => Math.max(most, box[4]), 0);
  for (let at = 1; at < content.corners.length; at += 3) top = Math.max(top, content.corners[at] + 1);
  if (top < FIELD_LAYERS) return tracePolygons(content);
  return Array.from({ length: Math.floor(top / SLAB_LAYERS) + 1 }, (_, slab) => slab * SLAB_LAYERS - MARGIN).flatMap(
    (floor) =>
      tracePolygons(cutOut(content, floor))
        .filter(({ lowLayer }) => lowLayer >= MARGIN && lowLayer < MARGIN + SLAB_LAYERS)
        .map((polygon) => ({
          ...polygon,
          corners: polygon.corners.map(([x, layer, z]) => [x, layer + floor, z]),
          lowLayer: polygon.lowLayer + floor,
          highLayer: polygon.highLayer + floor,
        })),
  );
}
