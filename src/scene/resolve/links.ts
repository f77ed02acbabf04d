import type { Path } from '../../core/data-path.ts';
import { LINK_KINDS, type Link } from '../../core/geometry.ts';
import { matchName } from '../../core/names.ts';
import { faultOfLink } from '../../level/links.ts';
import type { Marker } from '../../level/mesh/markers.ts';
import { SceneFault } from '../fault.ts';
import type { LevelFile } from '../schema/level.ts';

const IN_MESH = ['level', 'mesh'];

/** Pairs each marker of a link with the `to` marker of its name. */
function markedLinks(markers: readonly Marker[]): Link[] {
  const ends = new Map(markers.filter(({ kind }) => kind === 'to').map(({ name, at }) => [name, at]));
  const links = markers.flatMap(({ kind: marked, name, at }) => {
    const kind = LINK_KINDS.find((known) => known === marked);
    if (!kind) return [];
    const end = matchName(name, [...ends.keys()]) ?? '';
    const to = ends.get(end);
    if (!to)
      throw new SceneFault(IN_MESH, `the ${kind} "${name}" has no other end. Put a node named hl_to_${name} there.`);
    ends.delete(end);
    return { id: name, kind, from: at, to };
  });
  for (const name of ends.keys()) {
    throw new SceneFault(
      IN_MESH,
      `hl_to_${name} is the end of no link. Put a node such as hl_ladder_${name} at the start.`,
    );
  }
  return links;
}

/** The links that a scene lists, then those that its mesh marks. */
export function resolveLinks(level: LevelFile, markers: readonly Marker[]): { link: Link; path: Path }[] {
  const links = [
    ...level.links.map((link, i) => ({ link, path: ['level', 'links', i] })),
    ...markedLinks(markers).map((link) => ({ link, path: IN_MESH })),
  ];
  for (const { link, path } of links) {
    const fault = faultOfLink(link);
    if (fault) throw new SceneFault(path, `link "${link.id}" ${fault}`);
  }
  return links;
}
