import { Box3, Group, Ray, Triangle, Vector3 } from 'three';
import type { LevelGeometry } from '../../../core/geometry.ts';
import type { Point } from '../../../core/vec3.ts';
import { Layer } from '../draw/layer.ts';
import { CONTACT_REACH } from '../draw/materials.ts';
import { part, QUARTER, standing } from '../draw/model.ts';
import { type Ground, NO_GROUND } from './ground.ts';
import { ImportedMesh } from './imported-mesh.ts';
import { findStoreys, liftCrossingFloors, markOuterWalls, type Piece, storeyAt, toPiece } from './pieces.ts';
import { PROPS } from './props.ts';
import { dressFloor, dressWall } from './structure.ts';
import { surroundings } from './surroundings.ts';

/** Metres of a wall that are left when it is cut down. Above low cover, and below a head. */
const CUT_WALL = 1.3;
/** The same for a pillar or a strongbox. */
const CUT_BLOCK = 2.5;
/** A piece that starts this far above its floor is a lintel or a ceiling. */
const OVERHEAD = 1.9;
/** The brightness of lower storeys, which sets them back from the one in view. */
const BELOW = 0.5;
const UP = new Vector3(0, 1, 0);

/** What decides which parts of the level are in the camera's way. */
interface Cut {
  storey: number;
  /** The height of the action, for a mesh whose storeys are not known. */
  height: number;
  focus: Vector3;
  /** Level, and of length 1. */
  forward: Vector3;
}

/** The level's geometry, dressed and cut away. */
export class Building extends Group {
  readonly bounds = new Box3();
  storeys: number[] = [0];
  private readonly layer = new Layer();
  private readonly town = new Layer();
  private pieces: Piece[] = [];
  private imported: ImportedMesh | null = null;
  private source: LevelGeometry['mesh'];
  /** The height to which each piece is drawn; its bottom if it is not. */
  private tops: number[] = [];
  private storey = 0;
  private ground: Ground = NO_GROUND;
  private readonly scenery: boolean;

  constructor(scenery: boolean) {
    super();
    this.scenery = scenery;
    this.add(this.layer, this.town);
  }

  load({ boxes, mesh }: LevelGeometry): void {
    if (mesh !== this.source) {
      this.imported?.removeFromParent().dispose();
      this.imported = mesh ? new ImportedMesh(mesh) : null;
      if (this.imported) this.add(this.imported);
      this.source = mesh;
      this.ground = NO_GROUND;
    }
    this.pieces = boxes.map(toPiece);
    liftCrossingFloors(this.pieces);
    this.tops = [];
    this.layer.begin();
    this.layer.end();
    this.bounds.copy(this.imported?.bounds ?? new Box3());
    for (const { extent } of this.pieces) this.bounds.union(extent);
    this.town.begin();
    if (this.scenery) this.town.draw(surroundings(this.pieces, this.bounds), standing([0, 0, 0]));
    this.town.end();
    this.setGround(this.ground);
  }

  /** A mesh does not say which of its faces are floors, so its storeys come from the ground that agents can reach. */
  setGround(ground: Ground): void {
    this.ground = ground;
    const slopes = ground.triangles.map(({ corners }) => ({
      y: corners[0][1],
      area: new Triangle(...corners.map((corner) => new Vector3(...corner))).getArea(),
    }));
    const floors = this.pieces
      .filter(({ kind }) => kind === 'floor')
      .map(({ bounds: { min, max } }) => ({ y: max.y, area: (max.x - min.x) * (max.z - min.z) }));
    this.storeys = findStoreys(floors.concat(slopes));
    markOuterWalls(this.pieces, this.storeys);
  }

  cut(cut: Cut): void {
    const climbed = this.storey !== cut.storey;
    this.storey = cut.storey;
    this.imported?.cut(this.ground, this.ground === NO_GROUND ? Math.ceil(cut.height) : this.storeys[cut.storey]);
    const tops = this.pieces.map((piece) => this.topOf(piece, cut));
    if (!climbed && tops.every((top, i) => top === this.tops[i])) return;
    this.tops = tops;
    this.layer.begin();
    this.pieces.forEach((piece, i) => {
      if (tops[i] > piece.bounds.min.y) this.dress(piece, tops[i]);
    });
    this.layer.end();
  }

  /** Whether something that stands at this point is on a storey that is drawn. */
  shows(point: Point): boolean {
    return this.imported ? this.imported.shows(point) : storeyAt(this.storeys, point[1]) <= this.storey;
  }

  dispose(): void {
    this.imported?.dispose();
  }

  /** The first surface on a ray: of what is drawn, or of all that is solid. */
  cast(ray: Ray, shownOnly: boolean): Vector3 | null {
    let nearest = this.imported?.cast(ray, shownOnly) ?? null;
    const [box, hit, turned] = [new Box3(), new Vector3(), new Ray()];
    this.pieces.forEach(({ bounds, yaw, intoFrame }, i) => {
      box.copy(bounds);
      if (shownOnly) box.max.y = this.tops[i];
      if (!(box.max.y > box.min.y) || !turned.copy(ray).applyMatrix4(intoFrame).intersectBox(box, hit)) return;
      hit.applyAxisAngle(UP, yaw);
      if (!nearest || hit.distanceToSquared(ray.origin) < nearest.distanceToSquared(ray.origin)) nearest = hit.clone();
    });
    return nearest;
  }

  /** The foot of the nearest wall within `reach` of a point, and the yaw that faces out from it. */
  wallNear(at: Point, reach: number): { at: Point; yaw: number } | null {
    const origin = new Vector3(...at).setY(at[1] + 1.5);
    const nearby = this.pieces.filter(
      ({ bounds, intoFrame }) => bounds.distanceToPoint(origin.clone().applyMatrix4(intoFrame)) <= reach,
    );
    const frames = new Set([0, ...nearby.map(({ yaw }) => yaw)]);
    const walls = [...frames]
      .flatMap((frame) => [0, 1, 2, 3].map((turn) => frame + turn * QUARTER))
      .flatMap((yaw) => {
        const hit = this.cast(new Ray(origin, new Vector3(-Math.sin(yaw), 0, -Math.cos(yaw))), false);
        return hit ? { at: [hit.x, at[1], hit.z] as const, yaw, gap: hit.distanceTo(origin) } : [];
      });
    return walls.filter(({ gap }) => gap <= reach).sort((a, b) => a.gap - b.gap)[0] ?? null;
  }

  private topOf({ bounds: { min, max }, intoFrame, kind, look, across, outside }: Piece, cut: Cut): number {
    const { storey } = cut;
    const own = storeyAt(this.storeys, min.y);
    if (own !== storey) return own < storey ? max.y : min.y;
    const floor = this.storeys[own];
    const acrossWall = (vector: Vector3): number => vector.clone().applyMatrix4(intoFrame)[across];
    const backdrop =
      outside !== 0 && outside * acrossWall(cut.forward) > 0.05 && (acrossWall(cut.focus) - min[across]) * outside < 1;
    if (backdrop) return max.y;
    if (min.y - floor >= OVERHEAD) return look === 'stair' ? max.y : min.y;
    const block = look === 'pillar' || (look === 'steel' && max[across] - min[across] > 1);
    const kept = block ? CUT_BLOCK : kind === 'wall' ? CUT_WALL : Infinity;
    return Math.min(max.y, Math.max(min.y, floor) + kept);
  }

  private dress({ bounds: { min, max }, yaw, kind, look, across, variant, lift }: Piece, top: number): void {
    const [width, depth] = [max.x - min.x, max.z - min.z];
    const block = {
      length: Math.max(width, depth),
      depth: Math.min(width, depth),
      height: top - min.y + lift,
      variant,
    };
    const place = standing([min.x + width / 2, min.y, min.z + depth / 2], across === 'x' ? QUARTER : 0).premultiply(
      standing([0, 0, 0], yaw),
    );
    const storey = storeyAt(this.storeys, kind === 'floor' || look === 'stair' ? max.y : min.y);
    const brightness = storey < this.storey ? BELOW : 1;
    if (kind === 'floor') {
      this.layer.draw(dressFloor(look, block), place, brightness);
      return;
    }
    const floor = this.storeys[storey];
    const grounded = min.y - floor < 0.5;
    this.layer.draw(PROPS[look]?.(block) ?? dressWall(look, block, grounded), place, brightness);
    if (!grounded || look === 'stair' || look === 'parapet') return;
    const size: Point = [block.length + 2 * CONTACT_REACH, 1, block.depth + 2 * CONTACT_REACH];
    this.layer.draw([part('contact', 'black', [0, Math.max(floor - min.y, 0) + 0.012, 0], size)], place);
  }
}
