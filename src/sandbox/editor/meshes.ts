import type { Plugin } from '../../api/plugin.ts';
import { MESH_FILE } from '../../core/geometry.ts';
import { type Point, Vec3 } from '../../core/vec3.ts';
import type { Bake } from '../../lab/dispatcher.ts';
import type { Level } from '../../level/level.ts';
import type { MarkedMesh } from '../../level/mesh/markers.ts';
import type { MeshOptions } from '../../level/mesh/read-mesh.ts';
import { polygonCentre } from '../../level/surface.ts';
import { applyEdits, type Edit } from '../../scene/edit-text.ts';
import { formatScene } from '../../scene/index.ts';
import { lastPart, readerOf } from '../chosen-files.ts';
import { distance } from '../view/draw/ink.ts';
import { type Draft, readDraft, sceneOf } from '../work/draft.ts';
import { onGrid } from './snap.ts';

type Files = Draft['files'];

export async function readMeshIn(files: Files, name: string, options: MeshOptions): Promise<MarkedMesh> {
  const { readMesh } = await import('../../level/mesh/read-mesh.ts');
  return readMesh(name, readerOf(files), options);
}

/** Two roomy places, far apart, on the largest connected piece of ground. */
function startingPlaces(level: Level): Point[] {
  const { island, area } = level.nav;
  const sizes = new Map<number, number>();
  for (const [polygon, id] of island.entries()) sizes.set(id, (sizes.get(id) ?? 0) + area[polygon]);
  const [[largest]] = [...sizes].sort((a, b) => b[1] - a[1]);
  const polygons = [...island.keys()]
    .filter((polygon) => island[polygon] === largest)
    .sort((a, b) => area[b] - area[a]);
  const centres = polygons.slice(0, Math.max(polygons.length / 2, 2)).map((polygon) => {
    const centre = new Vec3();
    polygonCentre(level, polygon, centre);
    return onGrid(centre.toPoint(), 0.1);
  });
  const furthestFrom = (from: Point): Point =>
    centres.reduce((a, b) => (distance(b, from) > distance(a, from) ? b : a));
  const first = furthestFrom(centres[0]);
  return [first, furthestFrom(first)];
}

/** A scene round a mesh that plays at once: a heist if the mesh marks a vault and an exit, or else a fight. */
export async function draftFromMesh(files: Files, file: string, options: MeshOptions, bake: Bake): Promise<Draft> {
  const mesh = await readMeshIn(files, file, options);
  const marked = (kind: string): string[] =>
    mesh.markers.filter((marker) => marker.kind === kind).map(({ name }) => name);
  const listed = (kind: string): object[] | undefined =>
    marked(kind).length > 0 ? marked(kind).map((id) => ({ id })) : undefined;
  const places = startingPlaces(await bake({ boxes: [], doors: [], mesh: mesh.mesh }));
  const named = ['crew', 'security'];
  const spare = marked('spawn').filter((spawn) => !named.includes(spawn.toLowerCase()));
  const [crew, security] = named.map((team, i) => {
    const spawn = marked('spawn').find((marker) => marker.toLowerCase() === team) ?? spare.shift();
    return spawn === undefined ? { at: places[i] } : { spawn };
  });
  const name = file.replace(MESH_FILE, '');
  const text = formatScene({
    format: 1,
    name,
    level: { mesh: { file, ...options }, doors: listed('door') },
    vaults: listed('vault'),
    exits: listed('exit'),
    teams: {
      crew: {
        goal: listed('vault') && listed('exit') ? 'heist' : 'eliminate',
        agents: [{ role: 'rifleman', count: 3, ...crew }],
      },
      security: { goal: 'defend', agents: [{ role: 'sentry', count: 3, ...security }] },
    },
  });
  return { file: `${name}.jsonc`, text, mesh, files, generated: text };
}

export function meshEdits(options: MeshOptions): Edit[] {
  return Object.entries(options).map(([key, value]) => ({ path: ['level', 'mesh', key], value }));
}

/** The same scene round a new export of its mesh. Only a text that holds nothing of the user's is written anew. */
export async function draftWithMesh(
  draft: Draft,
  chosen: Files,
  options: MeshOptions,
  bake: Bake,
  plugins: readonly Plugin[],
): Promise<Draft> {
  const files = new Map([...draft.files, ...chosen]);
  const { file, ...written } = sceneOf(draft, plugins).source.level.mesh ?? {};
  if (file && draft.text === draft.generated)
    return draftFromMesh(files, lastPart(file), { ...written, ...options }, bake);
  return readDraft(draft.file, applyEdits(draft.text, meshEdits(options)), readerOf(files), plugins);
}
