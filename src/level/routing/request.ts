import { Vec3 } from '../../core/vec3.ts';
import type { Hazards } from '../hazards.ts';
import type { Open } from '../level.ts';

/** What the router is asked for: a whole path, or one walk of a path that takes links. */
export class Request {
  readonly from = new Vec3();
  readonly to = new Vec3();
  fromPolygon = -1;
  toPolygon = -1;
  /** 1 for each gate not to pass. */
  barred: Uint8Array | null = null;
  avoid: Vec3 | null = null;
  hazards: Hazards | null = null;
  open: Open = null;
}
