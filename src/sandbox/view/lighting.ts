import { Color, DirectionalLight, Group, HemisphereLight, MathUtils, Matrix4, Vector3 } from 'three';

export const TO_SUN = new Vector3(-0.5, 1, 0.58).normalize();
const SUN_AXES = new Matrix4().lookAt(TO_SUN, new Vector3(), new Vector3(0, 1, 0));
const SUN_AXES_INVERSE = SUN_AXES.clone().invert();
const SKY = new Color('#c9d8ff');
const ALARM_SKY = new Color('#ff7a70');

/** A warm sun and a cool sky. The shadow map covers what the camera sees, so it is sharp at any zoom. */
export class Lighting extends Group {
  readonly sun = new DirectionalLight('#ffedd2', 2.15);
  private readonly sky = new HemisphereLight(SKY, '#cbbcae', 1.55);

  constructor() {
    super();
    this.sun.castShadow = true;

    this.sun.shadow.radius = 2.5;
    this.add(this.sun, this.sun.target, this.sky);
  }

  /** A small picture needs only a small shadow map. `pixels` is its longer side. */
  resize(pixels: number): void {
    const { shadow } = this.sun;
    const size = MathUtils.clamp(MathUtils.ceilPowerOfTwo(pixels), 512, 2048);
    if (size === shadow.mapSize.x) return;
    shadow.mapSize.setScalar(size);
    shadow.dispose();
    shadow.map = null;
  }

  /** `alarm` is 0 to 1. */
  aim(focus: Vector3, reach: number, alarm: number): void {
    // The size goes in steps and the centre in whole texels, or shadows would crawl as the camera moves.
    const half = 1.3 ** Math.ceil(Math.log(reach) / Math.log(1.3));
    const texel = (2 * half) / this.sun.shadow.mapSize.x;
    const { position, target, shadow } = this.sun;
    target.position
      .copy(focus)
      .applyMatrix4(SUN_AXES_INVERSE)
      .divideScalar(texel)
      .round()
      .multiplyScalar(texel)
      .applyMatrix4(SUN_AXES);
    position.copy(target.position).addScaledVector(TO_SUN, half + 30);
    Object.assign(shadow.camera, { left: -half, right: half, top: half, bottom: -half, far: 2 * half + 60 });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = texel * 2.5;
    this.sky.color.lerpColors(SKY, ALARM_SKY, alarm * 0.38);
  }
}
