import type { Extensions } from '../api/plugin.ts';
import type { Overrides } from '../core/commands.ts';
import type { ResolvedScene } from '../core/definitions.ts';
import type { Marker } from '../level/mesh/markers.ts';
import type { Origin } from './locate.ts';
import type { SceneSource } from './schema/scene.ts';

/** Plain data throughout, so it can be posted to a worker. */
export interface Scene extends ResolvedScene, Origin {
  /** The checked file as data, without the overrides. */
  source: SceneSource;
  /** Of the source and the mesh. Overrides, comments and the order of keys do not count. */
  hash: string;
  overrides: Overrides;
  /** The behaviour that the scene adds. Its numbers are already in `agents`. */
  extensions: Extensions;
  markers: Marker[];
}
