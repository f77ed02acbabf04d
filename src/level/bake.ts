import { InputError } from '../core/errors.ts';
import type { LevelGeometry, TriangleMesh } from '../core/geometry.ts';
import { AGENT_HEIGHT } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import { findCover } from './baking/cover-points.ts';
import { findLinks } from './baking/find-links.ts';
import { pruneIslands } from './baking/islands.ts';
import { buildNavMesh } from './baking/nav-mesh.ts';
import { groundEnd, joinIslands, placeLink } from './baking/place-links.ts';
import { buildSight } from './baking/sight-grid.ts';
import { gatherSolids } from './baking/solids.ts';
import { findGrain, squareUp } from './baking/square-up.ts';
import { withoutStrays } from './baking/strays.ts';
import { bakeTiles } from './baking/tiles.ts';
import { shapesOf } from './geometry.ts';
import type { Level } from './level.ts';
import { checkExtent, describeSize, middleOf } from './limits.ts';
import { levelKey } from './store.ts';

/** Bakes navigation, sight, cover and links. The same geometry gives the same level, bit for bit, in every engine. */
export function bakeLevel(input: Partial<LevelGeometry> | TriangleMesh): Level {
  if (typeof input !== 'object' || input === null || 'level' in input)
    throw new InputError('bakeLevel takes `scene.level`, of a scene from `await loadScene(...)`, or a mesh.');
  const given = shapesOf(input);
  const everything = gatherSolids(given);
  checkExtent('The level', everything.bounds);
  const shapes = withoutStrays(given, everything);
  const solids = shapes === given ? everything : gatherSolids(shapes);
  const { bounds, doors, obstacles } = solids;
  const sight = buildSight(solids);

  const grain = findGrain(solids);
  const squared = grain ? gatherSolids(squareUp(shapes, grain)) : solids;
  const frame = { grain, middle: middleOf(squared.bounds) };
  const outlines = bakeTiles(squared);
  if (outlines.length === 0) {
    const hint = shapes.mesh ? ' Are the units or the up axis of its mesh wrong? Set "scale" or "up".' : '';
    throw new InputError(
      `The level has no walkable ground: it measures ${describeSize(bounds)}, and an agent needs a floor ` +
        `about 1 m wide with ${AGENT_HEIGHT} m of headroom.${hint}`,
    );
  }
  const rough = { sight, nav: buildNavMesh(outlines, frame, solids) };
  const linkEnds = shapes.links.flatMap(({ from, to }) =>
    [from, to].map((end) => groundEnd(rough, new Vec3().load(end))),
  );
  const kept = pruneIslands(rough, linkEnds);
  const ground = {
    sight,
    nav: buildNavMesh(
      outlines.filter((_, polygon) => kept[polygon]),
      frame,
      solids,
    ),
  };

  const links = [...shapes.links, ...findLinks(ground, shapes.findLinks, shapes.links)].map((link) =>
    placeLink(ground, link),
  );
  const nav = { ...ground.nav, island: joinIslands(ground.nav, links) };
  return { key: levelKey(input), nav, sight, cover: findCover(ground, frame, solids), doors, obstacles, links, bounds };
}
