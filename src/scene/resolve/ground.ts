import type { ResolvedScene } from '../../core/definitions.ts';
import type { LevelGeometry } from '../../core/geometry.ts';
import type { Room } from '../../core/rooms.ts';
import type { Marker } from '../../level/mesh/markers.ts';

/** What a scene's `level` comes to. */
export interface Ground {
  level: LevelGeometry;
  rooms: Room[];
  roomLabels: ResolvedScene['labels'];
  markers: Marker[];
}
