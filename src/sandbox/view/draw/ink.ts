import { BufferAttribute, BufferGeometry, Color, DoubleSide, DynamicDrawUsage, Mesh, MeshBasicMaterial } from 'three';
import type { Point } from '../../../core/vec3.ts';

/** Metres above the surface that it is drawn on. */
const LIFT = 0.04;

interface Outline {
  sides?: number;
  turn?: number;
  /** The share of the way round that is drawn. */
  share?: number;
}

/** Flat, translucent marks in the world, all in one draw call. Written anew between `begin` and `end`. */
export class Ink extends Mesh<BufferGeometry, MeshBasicMaterial> {
  private positions = new Float32Array();
  private colours = new Float32Array();
  private used = 0;
  private readonly colour = new Color();
  private style = '';
  private alpha = 1;

  /** `through` marks show through whatever is in front of them. */
  constructor({ through = false } = {}) {
    const blending = { transparent: true, depthWrite: false, depthTest: !through, forceSinglePass: true };
    super(new BufferGeometry(), new MeshBasicMaterial({ ...blending, vertexColors: true, side: DoubleSide }));
    this.frustumCulled = false;
    this.renderOrder = through ? 5 : 4;
    this.grow();
  }

  begin(): void {
    this.used = 0;
  }

  end(): void {
    this.visible = this.used > 0;
    this.geometry.setDrawRange(0, this.used);
    for (const attribute of Object.values(this.geometry.attributes) as BufferAttribute[]) {
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, this.used * attribute.itemSize);
      attribute.needsUpdate = true;
    }
  }

  pen(style: string, alpha = 1): this {
    if (style !== this.style) this.colour.set(style);
    this.style = style;
    this.alpha = alpha;
    return this;
  }

  /** `fade` scales the opacity at `b` and `c`. */
  triangle(a: Point, b: Point, c: Point, fade = 1): void {
    this.vertex(a, 1);
    this.vertex(b, fade);
    this.vertex(c, fade);
  }

  quad(a: Point, b: Point, c: Point, d: Point): void {
    this.triangle(a, b, c);
    this.triangle(a, c, d);
  }

  line(from: Point, to: Point, width: number): void {
    const scale = width / 2 / (Math.hypot(to[0] - from[0], to[2] - from[2]) || 1);
    const [x, z] = [(to[2] - from[2]) * scale, (from[0] - to[0]) * scale];
    const beside = (point: Point, side: number): Point => [point[0] + x * side, point[1], point[2] + z * side];
    this.quad(beside(from, 1), beside(to, 1), beside(to, -1), beside(from, -1));
  }

  path(points: readonly Point[], width: number): void {
    for (let i = 1; i < points.length; i++) this.line(points[i - 1], points[i], width);
  }

  dashes(from: Point, to: Point, width: number): void {
    const count = Math.ceil(Math.hypot(to[0] - from[0], to[2] - from[2]) / 0.5);
    for (let i = 0; i < count; i++)
      this.line(between(from, to, i / count), between(from, to, (i + 0.55) / count), width);
  }

  ring(centre: Point, radius: number, width: number, { sides = 32, turn = 0, share = 1 }: Outline = {}): void {
    const inner = Math.max(radius - width, 0);
    for (let i = 0; i < sides * share; i++) {
      const [a, b] = [i, Math.min(i + 1, sides * share)].map((corner) => turn + (corner / sides) * 2 * Math.PI);
      this.quad(
        around(centre, a, inner),
        around(centre, a, radius),
        around(centre, b, radius),
        around(centre, b, inner),
      );
    }
  }

  /** A pool of light, fading to nothing at its edge. */
  pool(centre: Point, radius: number): void {
    const edge = (i: number): Point => around(centre, (i * Math.PI) / 10, radius);
    for (let i = 0; i < 20; i++) this.triangle(centre, edge(i), edge(i + 1), 0);
  }

  private vertex([x, y, z]: Point, fade: number): void {
    if (this.used * 3 === this.positions.length) this.grow();
    const at = this.used++;
    this.positions[at * 3] = x;
    this.positions[at * 3 + 1] = y + LIFT;
    this.positions[at * 3 + 2] = z;
    this.colour.toArray(this.colours, at * 4);
    this.colours[at * 4 + 3] = this.alpha * fade;
  }

  private grow(): void {
    const capacity = Math.max(this.used * 2, 4096);
    const { positions, colours } = this;
    this.positions = new Float32Array(capacity * 3);
    this.colours = new Float32Array(capacity * 4);
    this.positions.set(positions);
    this.colours.set(colours);
    this.geometry.dispose();
    this.geometry.setAttribute('position', new BufferAttribute(this.positions, 3).setUsage(DynamicDrawUsage));
    this.geometry.setAttribute('color', new BufferAttribute(this.colours, 4).setUsage(DynamicDrawUsage));
  }
}

/** The point `radius` away on the ground; a yaw of 0 is +z, and a quarter turn +x. */
export function around([x, y, z]: Point, yaw: number, radius: number): Point {
  return [x + Math.sin(yaw) * radius, y, z + Math.cos(yaw) * radius];
}

export function between(a: Point, b: Point, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share];
}

export function raised([x, y, z]: Point, height: number): Point {
  return [x, y + height, z];
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}
