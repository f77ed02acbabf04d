import earcut from 'earcut';
import { decodeText } from '../../core/decode-text.ts';
import { InputError } from '../../core/errors.ts';
import type { Point } from '../../core/vec3.ts';
import { checkTriangleCount } from '../limits.ts';
import { cross } from '../vectors.ts';
import { isMarkerName } from './markers.ts';
import type { Part } from './part.ts';

/** Corner numbers, three a triangle, wound as the face is. */
function triangulate(face: Point[]): number[] {
  if (face.length === 3) return [0, 1, 2];
  const areas = face.map((corner, i) => cross(corner, face[(i + 1) % face.length]));
  const normal = [0, 1, 2].map((axis) => areas.reduce((sum, area) => sum + area[axis], 0));
  const facing = normal.map(Math.abs).indexOf(Math.max(...normal.map(Math.abs)));
  const flat = face.flatMap((corner) => [corner[(facing + 1) % 3], corner[(facing + 2) % 3]]);
  // earcut winds its triangles anticlockwise, whichever way the face ran.
  return normal[facing] > 0 ? earcut(flat) : earcut(flat).reverse();
}

/**
 * Reads the vertices, faces and names of a Wavefront file. The common loaders cut a face into a fan, which fills in
 * the notch of an L-shaped floor, and keep no faces to mend it from.
 */
export function readObj(file: string, bytes: Uint8Array): Part[] {
  const vertices: Point[] = [];
  const scenery: Part = { name: '', corners: [] };
  const markers: Part[] = [];
  const marked = new Map<string, Part>();
  let object = '';
  let group = '';
  let triangleCount = 0;
  let continued = '';
  const lines = decodeText(bytes).split(/\r\n?|\n/);
  for (const [index, text] of lines.entries()) {
    const line = continued + text.split('#', 1)[0].trim();
    continued = line.endsWith('\\') ? `${line.slice(0, -1)} ` : '';
    if (continued) continue;
    const [keyword, ...words] = line.split(/\s+/);
    const fault = (problem: string): InputError => new InputError(`${file}:${index + 1}: ${problem}`);
    if (keyword === 'v') {
      const vertex: Point = [Number(words[0]), Number(words[1]), Number(words[2])];
      if (!vertex.every(Number.isFinite)) throw fault('a vertex needs three numbers, written with decimal points.');
      vertices.push(vertex);
    } else if (keyword === 'o' || keyword === 'g') {
      group = words.join(' ');
      if (keyword === 'o') {
        object = group;
        // An exporter writes each instance of an object under the same name, while a group may be opened again.
        marked.delete(object);
      }
    } else if (keyword === 'f') {
      if (words.length < 3) throw fault('a face needs at least three vertices.');
      triangleCount += words.length - 2;
      checkTriangleCount(file, triangleCount);
      const face = words.map((word) => {
        const number = Number(word.split('/', 1)[0]);
        const vertex = vertices[number < 0 ? vertices.length + number : number - 1];
        if (!vertex) throw fault(`a face names vertex "${word}", but ${vertices.length} come before it.`);
        return vertex;
      });
      const name = [object, group].find(isMarkerName);
      const part = name === undefined ? scenery : (marked.get(name) ?? { name, corners: [] });
      if (name !== undefined && !marked.has(name)) {
        marked.set(name, part);
        markers.push(part);
      }
      for (const corner of triangulate(face)) part.corners.push(...face[corner]);
    }
  }
  return [scenery, ...markers];
}
