import { type BufferGeometry, DoubleSide, Ray, Vector3 } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { EYE_HEIGHT } from '../src/core/units.ts';
import type { Vec3 } from '../src/core/vec3.ts';
import { bakeLevel } from '../src/level/bake.ts';
import type { Level } from '../src/level/level.ts';
import { isClear } from '../src/level/sight.ts';
import { loadBuilding } from './building.ts';
import { agree, type Figure, formatNumber, QUICK, race, speedUp } from './harness.ts';
import { randomPlaces, toMesh, triangulate } from './level-samples.ts';

const RAYS = QUICK ? 5000 : 40_000;
/** Heistlab repeats the rays, so that its turn is not too short to time. */
const REPEATS = 5;
const [SHORTEST, LONGEST] = [3, 40];

interface Look {
  from: Vec3;
  to: Vec3;
  ray: Ray;
  length: number;
}

/** Eye to eye between places on any storey. The peer gets its rays ready-made. */
function randomLooks(level: Level): Look[] {
  const nextPlace = randomPlaces(level);
  const looks: Look[] = [];
  while (looks.length < RAYS) {
    const [from, to] = [nextPlace().point, nextPlace().point];
    from.y += EYE_HEIGHT;
    to.y += EYE_HEIGHT;
    const direction = new Vector3().copy(to).sub(from);
    const length = direction.length();
    if (length < SHORTEST || length > LONGEST) continue;
    looks.push({ from, to, length, ray: new Ray(new Vector3().copy(from), direction.normalize()) });
  }
  return looks;
}

async function compare(work: string, level: Level, geometry: BufferGeometry, target: number): Promise<Figure> {
  const looks = randomLooks(level);
  const doorOpen = new Uint8Array(level.doors.length).fill(1);
  const ours = new Uint8Array(RAYS);
  const theirs = new Uint8Array(RAYS);
  const peerWith = (leafSize: number): (() => number) => {
    const bvh = new MeshBVH(geometry.clone(), { strategy: SAH, targetLeafSize: leafSize });
    return () => {
      for (let i = 0; i < RAYS; i++)
        theirs[i] = Number(!bvh.raycastFirst(looks[i].ray, DoubleSide, 0, looks[i].length));
      return RAYS;
    };
  };
  const times = await race({
    ours() {
      for (let repeat = 0; repeat < REPEATS; repeat++) {
        for (let i = 0; i < RAYS; i++) ours[i] = Number(isClear(level, doorOpen, looks[i].from, looks[i].to));
      }
      return RAYS * REPEATS;
    },
    smallLeaves: peerWith(2),
    defaultLeaves: peerWith(10),
  });
  const differing = ours.filter((clear, i) => clear !== theirs[i]).length;
  // The peer has single-precision corners, so a ray that grazes an edge may fall either way.
  agree(differing <= RAYS / 10_000, `${differing} of ${RAYS} lines of sight differ`);
  const figure = speedUp(work, times.ours, 'three-mesh-bvh', Math.min(times.smallLeaves, times.defaultLeaves), target);
  const clear = formatNumber((100 * ours.filter(Boolean).length) / RAYS);
  return { ...figure, detail: `${figure.detail}; ${clear}% of rays clear, ${differing} of ${RAYS} answers differ` };
}

export async function run(): Promise<Figure[]> {
  const { scene, level } = await loadBuilding();
  const { boxes } = scene.level;
  // Finely cut and turned off the axes, as a modelled level would be.
  const modelled = triangulate(boxes, 1.5).rotateY(0.5);
  const mesh = toMesh(modelled);
  const triangles = formatNumber(mesh.indices.length / 3);
  return [
    await compare(`Line of sight, ${boxes.length} boxes`, level, triangulate(boxes), 10),
    await compare(`Line of sight, a mesh of ${triangles} triangles`, bakeLevel(mesh), modelled, 4),
  ];
}
