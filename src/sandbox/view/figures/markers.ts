import { around } from '../draw/ink.ts';
import type { TeamStyle } from '../palette.ts';
import type { Picture } from '../picture.ts';

const OUTLINES: Record<TeamStyle['shape'], { sides: number; radius: number; turn: number }> = {
  circle: { sides: 20, radius: 0.52, turn: 0 },
  square: { sides: 4, radius: 0.68, turn: Math.PI / 4 },
  triangle: { sides: 3, radius: 0.8, turn: 0 },
  hexagon: { sides: 6, radius: 0.58, turn: 0 },
};

/** Each team's shape under the feet of its members, and a ring round the selected one. */
export function drawMarkers({ scene, actors, selected, ink, overInk, shows }: Picture): void {
  // A crowd's would drown those of the teams that the story is about.
  const bystanding = scene.teams.flatMap(({ name, bystands }) => (bystands ? name : []));
  for (const { view, at, yaw, style } of actors.values()) {
    if (view.state[0] === 'DEAD' || !shows(at)) continue;
    const { sides, radius, turn } = OUTLINES[style.shape];
    ink
      .pen(style.colour, bystanding.includes(view.team) ? 0.25 : 0.85)
      .ring(at, radius, radius * 0.15, { sides, turn: turn + yaw });
  }
  if (!selected || !shows(selected.at)) return;
  const { at, yaw } = selected;
  overInk.pen('#ffffff', 0.4).ring(at, 0.88, 0.09);
  ink.pen('#141a26', 0.6).ring(at, 0.92, 0.17);
  ink.pen('#ffffff').ring(at, 0.88, 0.09);
  ink.triangle(around(at, yaw, 1.25), around(at, yaw - 0.22, 0.92), around(at, yaw + 0.22, 0.92));
}
