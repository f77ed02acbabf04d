import { InputError } from '../../core/errors.ts';
import { MESH_FILE, type TriangleMesh } from '../../core/geometry.ts';
import type { Point } from '../../core/vec3.ts';
import { boundsOf, checkExtent, describeSize, UNITS_HINT } from '../limits.ts';
import { isMarkerName, type MarkedMesh, toMarkers } from './markers.ts';
import { readObj } from './obj.ts';
import type { Part, ReadFile } from './part.ts';

export interface MeshOptions {
  /** Metres in one unit of the file. */
  scale?: number;
  up?: 'y' | 'z';
}

const MAX_FILE_BYTES = 256_000_000;
/** Metres. One storey drawn in centimetres is taller. */
const MAX_HEIGHT = 200;

async function readParts(file: string, read: ReadFile): Promise<Part[]> {
  const format = MESH_FILE.exec(file)?.[1].toLowerCase();
  if (!format) throw new InputError(`${file} is not a .glb, .gltf or .obj file. Export it as one of those.`);
  const readWithinLimit = async (path: string): Promise<Uint8Array> => {
    const bytes = await read(path).catch((error: Error) => {
      throw error instanceof InputError ? error : new InputError(`${path} cannot be read: ${error.message}`);
    });
    if (bytes.length > MAX_FILE_BYTES) throw new InputError(`${path} is past the limit of ${MAX_FILE_BYTES / 1e6} MB.`);
    return bytes;
  };
  const bytes = await readWithinLimit(file);
  if (format === 'obj') return readObj(file, bytes);
  const { readGltf } = await import('./gltf.ts');
  return readGltf(file, bytes, readWithinLimit);
}

function toMetres({ name, corners, pose }: Part, { scale = 1, up = 'y' }: MeshOptions): Part {
  const convert = ([x, y, z]: readonly number[]): Point =>
    up === 'y' ? [x * scale, y * scale, z * scale] : [x * scale, z * scale, -y * scale];
  const converted: number[] = [];
  for (let at = 0; at < corners.length; at += 3) converted.push(...convert(corners.slice(at, at + 3)));
  return { name, corners: converted, pose: pose && { origin: convert(pose.origin), xAxis: convert(pose.xAxis) } };
}

/** Shares the vertices that triangles have in common, which makes traces and links a third of the size. */
function weld(corners: number[]): TriangleMesh {
  const rounded = Float32Array.from(corners);
  const numbers = new Map<string, number>();
  const positions: number[] = [];
  const indices = Uint32Array.from({ length: corners.length / 3 }, (_, i) => {
    const [x, y, z] = [rounded[i * 3] + 0, rounded[i * 3 + 1] + 0, rounded[i * 3 + 2] + 0];
    const key = `${x} ${y} ${z}`;
    const vertex = numbers.get(key) ?? positions.push(x, y, z) / 3 - 1;
    numbers.set(key, vertex);
    return vertex;
  });
  return { positions: Float32Array.from(positions), indices };
}

/** Reads a .glb, .gltf or .obj file as triangles in metres with y up, and the markers that its nodes' names ask for. */
export async function readMesh(file: string, read: ReadFile, options: MeshOptions = {}): Promise<MarkedMesh> {
  const parts = (await readParts(file, read)).map((part) => toMetres(part, options));
  const corners = parts.flatMap((part) => (isMarkerName(part.name) ? [] : part.corners));
  if (corners.length === 0) throw new InputError(`${file} has no triangles, other than those of markers.`);
  const bounds = boundsOf(corners);
  checkExtent(file, bounds);
  if (bounds.max[1] - bounds.min[1] > MAX_HEIGHT) {
    throw new InputError(
      `${file} measures ${describeSize(bounds)}, past the limit of ${MAX_HEIGHT} m in height. ${UNITS_HINT} ` +
        'One that lies on its side needs "up": "z".',
    );
  }
  const markers = toMarkers(
    file,
    parts.filter(({ name }) => isMarkerName(name)),
  );
  return { mesh: weld(corners), markers };
}
