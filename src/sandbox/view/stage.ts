import { Color, Frustum, Matrix4, Mesh, Scene } from 'three';
import type { ResolvedScene } from '../../core/definitions.ts';
import type { Level } from '../../level/level.ts';
import { OWN_PAINTERS } from '../depictions/index.ts';
import type { CameraRig } from './camera-rig.ts';
import { Ink } from './draw/ink.ts';
import { Layer } from './draw/layer.ts';
import { drawEffects } from './effects.ts';
import { Figures } from './figures/figures.ts';
import { drawMarkers } from './figures/markers.ts';
import type { Hud } from './hud/hud.ts';
import { drawAgentLabels, drawPlaceNames } from './hud/labels.ts';
import { Lighting } from './lighting.ts';
import { drawOverlays } from './overlays.ts';
import { BACKDROP } from './palette.ts';
import type { Instant, Picture } from './picture.ts';
import { Building } from './place/building.ts';
import { readGround } from './place/ground.ts';
import { storeyAt } from './place/pieces.ts';
import { Things } from './place/things.ts';
import type { ViewOptions } from './types.ts';

/** Everything in the picture, and the order in which it is brought up to a moment. */
export class Stage extends Scene {
  readonly building: Building;
  storey: number | 'auto' = 'auto';
  readonly lighting = new Lighting();
  private readonly figures = new Figures();
  private readonly things = new Layer();
  private readonly ink = new Ink();
  private readonly overInk = new Ink({ through: true });
  private readonly placed = new Things();
  private geometry: ResolvedScene['level'] | null = null;
  private level: Level | null = null;

  constructor(scenery: boolean) {
    super();
    this.building = new Building(scenery);
    this.background = new Color(BACKDROP);
    this.add(this.building, this.lighting, this.figures, this.things, this.ink, this.overInk);
  }

  load(scene: ResolvedScene, level: Level | null): void {
    const rebuilt = scene.level !== this.geometry;
    if (rebuilt) this.building.load(scene.level);

    if (scene.level.mesh && level && (level !== this.level || (rebuilt && scene.level.mesh !== this.geometry?.mesh)))
      this.building.setGround(readGround(scene, level));
    this.geometry = scene.level;
    this.level = level;
    this.placed.load(scene, this.building);
    this.figures.forgetOutfits();
  }

  compose(instant: Instant, rig: CameraRig, hud: Hud, onPaint: ViewOptions['onPaint']): void {
    const { building, things, ink, overInk, level } = this;
    const { camera, radius } = rig;
    const storey = this.cutAway(rig);
    const picture: Picture = { ...instant, level, things, ink, overInk, shows: (point) => building.shows(point) };
    const pulse = instant.moment.current.alarm ? 0.5 + 0.5 * Math.sin(instant.seconds * 4) : 0;
    this.lighting.aim(rig.controls.target, radius * Math.max(camera.aspect, 1 / camera.aspect, 1.4) * 1.5, pulse);

    for (const surface of [things, ink, overInk]) surface.begin();
    drawOverlays(picture, hud);
    this.placed.draw(picture, hud);
    const sight = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.figures.draw(picture, new Frustum().setFromProjectionMatrix(sight));
    drawMarkers(picture);
    for (const paint of OWN_PAINTERS) paint(picture, hud);
    drawEffects(picture);
    onPaint?.(picture, hud);
    for (const surface of [things, ink, overInk]) surface.end();

    drawAgentLabels(picture, hud, rig.pixelsPerMetre);
    hud.writeTags();
    drawPlaceNames(picture, hud, (point) => storeyAt(building.storeys, point[1]) === storey);
  }

  dispose(): void {
    this.lighting.sun.dispose();
    this.building.dispose();
    this.traverse((object) => {
      if (!(object instanceof Mesh)) return;
      object.geometry.dispose();
      object.material.dispose();
    });
  }

  private cutAway({ subject, controls, forward }: CameraRig): number {
    const { storeys } = this.building;
    const storey =
      this.storey === 'auto'
        ? storeyAt(storeys, subject?.at[1] ?? -Infinity)
        : Math.min(this.storey, storeys.length - 1);
    this.building.cut({ storey, height: subject?.at[1] ?? 0, focus: controls.target, forward });
    return storey;
  }
}
