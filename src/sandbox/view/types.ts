import type { ResolvedScene } from '../../core/definitions.ts';
import type { Heading, Point } from '../../core/vec3.ts';
import type { Level } from '../../level/level.ts';
import type { Moment } from '../session/moment.ts';
import type { Hud } from './hud/hud.ts';
import type { Picture } from './picture.ts';

export const CAMERA_MODES = ['orbit', 'top', 'follow'] as const;
export type CameraMode = (typeof CAMERA_MODES)[number];

/** What lies under a point of the screen. */
export interface Picked {
  agent: string | null;
  /** The key of a `ShownThing`, where there is no agent. */
  thing: string | null;
  /** On the first surface that is not cut away. */
  point: Point | null;
}

interface ViewStats {
  /** In the last picture, shadows included. */
  drawCalls: number;
  triangles: number;
  geometries: number;
  textures: number;
  programs: number;
  /** Pictures drawn so far. */
  pictures: number;
}

export interface ViewOptions {
  /** Whether a street gets a town round it. True unless given. */
  scenery?: boolean;
  /** A click or tap that was not a drag. */
  onPick?: (picked: Picked) => void;
  /** The user moved the camera, so it no longer keeps up with the action. `setCamera` hands it back. */
  onCameraTaken?: () => void;
  /** Where the page lies over the picture, in client coordinates. No text is written there. */
  covered?: () => DOMRect[];
  /** Adds the caller's own marks to each picture. */
  onPaint?: (picture: Picture, hud: Hud) => void;
}

/** Screen positions are client coordinates, as pointer events give them. */
export interface View {
  /** Focusable: arrows pan, shift and arrows turn, + and - zoom. */
  readonly canvas: HTMLCanvasElement;
  /** Cheap while `scene.level` is the same object. Follow it with `draw`. */
  setScene(scene: ResolvedScene, level: Level | null): void;
  /** Draws now. The view draws the last moment again by itself after a resize, a camera move or a lost context. */
  draw(moment: Moment): void;
  /** `follow` keeps to the selected agent, or else the first leader. */
  setCamera(mode: CameraMode): void;
  /** Puts the camera on a point, with `radius` metres around it in sight, and leaves it there. */
  lookAt(point: Point, radius: number): void;
  /** Puts the whole level in sight, and leaves the camera there. */
  showAll(): void;
  /** The floor height of each storey, lowest first. */
  storeys(): readonly number[];
  /** The highest storey shown, as an index; `auto` goes with the action. */
  setStorey(storey: number | 'auto'): void;
  /** While true, the main button and the arrow keys are left to the caller; the other buttons still move the camera. */
  reserveInput(reserved: boolean): void;
  /** The direction on the ground that is up the screen. */
  heading(): Heading;
  pick(x: number, y: number): Picked;
  /** Where the line of sight meets a level plane, whatever is in the way. */
  pickAtHeight(x: number, y: number, height: number): Point | null;
  project(point: Point): { x: number; y: number };
  stats(): ViewStats;
  dispose(): void;
}

/** Its message is fit to show to the user. */
export class NoWebGlError extends Error {
  override name = 'NoWebGlError';
}
