import { useEffect } from 'preact/hooks';
import type { Point } from '../../core/vec3.ts';
import type { RunToWatch } from '../../lab/explain/types.ts';
import { levelMap, session, visit } from '../state.ts';
import { watchRun } from '../visiting.ts';
import { isSameValues } from '../work/steps.ts';
import type { Answered } from '../work/types.ts';

/** Metres along each side of a square of the map. */
const SQUARE = 1.5;
const COLOURS = ['#ffe066', '#ffb238', '#ff7a2b', '#f03e3e', '#c2185b'];

/** Shows a moment in 3D, paused, with its agent selected. The panel stays as it is. */
export async function showMoment(answer: Answered<unknown>, { seed, tick, agent }: RunToWatch): Promise<void> {
  const live = session.value?.live;
  const isOnShow =
    visit.value?.kind === 'study' &&
    live?.seed === seed &&
    live.commands.length === 0 &&
    live.scene.hash === answer.sceneHash &&
    isSameValues(live.scene.overrides, answer.values);
  if (!isOnShow) await watchRun({ draft: answer.draft, kind: 'study' }, { seed, tick, overrides: answer.values });
  else session.value?.visit(tick ?? 0);
  if (session.value?.live?.seed === seed) session.value.select(agent ?? null);
}

/** While the caller is on the page, colours each square of the level by how many of these points it holds. */
export function useLevelMap(points: readonly Point[] | null): void {
  useEffect(() => {
    if (!points) return;
    const squares = new Map<string, { centre: Point; count: number }>();
    for (const [x, y, z] of points) {
      const middle = (metres: number): number => (Math.floor(metres / SQUARE) + 0.5) * SQUARE;
      const key = String([middle(x), Math.round(y), middle(z)]);
      squares.set(key, { centre: [middle(x), y, middle(z)], count: (squares.get(key)?.count ?? 0) + 1 });
    }
    const most = [...squares.values()].reduce((highest, { count }) => Math.max(highest, count), 1);
    const reach = 0.47 * SQUARE * Math.SQRT2;
    levelMap.value = ({ ink, shows }) => {
      for (const { centre, count } of squares.values()) {
        const heat = Math.sqrt(count / most);
        const colour = COLOURS[Math.min(COLOURS.length - 1, Math.floor(heat * COLOURS.length))];
        if (shows(centre))
          ink.pen(colour, 0.45 + 0.45 * heat).ring(centre, reach, reach, { sides: 4, turn: Math.PI / 4 });
      }
    };
    return () => {
      levelMap.value = null;
    };
  }, [points]);
}
