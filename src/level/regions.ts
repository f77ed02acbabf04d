import type { NavMesh } from './level.ts';

/** Numbers, from 0, the groups of polygons that are connected by edges which `joins` accepts. */
export function labelConnected(
  { firstEdge, neighbour }: Pick<NavMesh, 'firstEdge' | 'neighbour'>,
  joins: (edge: number) => boolean,
): Int32Array {
  const labels = new Int32Array(firstEdge.length - 1).fill(-1);
  let count = 0;
  for (let seed = 0; seed < labels.length; seed++) {
    if (labels[seed] >= 0) continue;
    labels[seed] = count;
    const group = [seed];
    for (const polygon of group) {
      for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
        const next = neighbour[edge];
        if (next < 0 || labels[next] >= 0 || !joins(edge)) continue;
        labels[next] = count;
        group.push(next);
      }
    }
    count++;
  }
  return labels;
}
