import { MathUtils, Matrix4, Vector3 } from 'three';
import type { ResolvedScene } from '../../../core/definitions.ts';
import type { Point } from '../../../core/vec3.ts';
import { around, raised } from '../draw/ink.ts';
import { type Model, QUARTER, standing, yawAlong } from '../draw/model.ts';
import { ageOf, type Picture } from '../picture.ts';
import type { Building } from './building.ts';
import * as models from './fixture-models.ts';

const DOOR_TICKS = 8;
const VAULT_TICKS = 30;
/** A door wider than this, in metres, has two leaves. */
const WIDEST_LEAF = 1.5;
/** Metres within which a vault or a panel is put on a wall. */
const WALL_REACH = 2;
const SAFE_SCALE = new Vector3(0.6, 0.6, 0.6);
const BEACONS = [models.beacon(false), models.beacon(true)];
const AMMO_BOXES = [models.ammoBox(false), models.ammoBox(true)];

/** Draws one object of the scene as it is at the picture's moment. */
export interface Fixture {
  at: Point;
  draw(picture: Picture): void;
}

/** 0 when shut and 1 when open, going by how long ago it moved. */
function swing(picture: Picture, type: 'door' | 'vault', id: string, open: boolean): number {
  const moved = picture.events.findLast((event) => event.type === type && event.id === id && event.open === open);
  const share = moved ? MathUtils.smoothstep(ageOf(picture, moved), 0, type === 'door' ? DOOR_TICKS : VAULT_TICKS) : 1;
  return open ? share : 1 - share;
}

function doors({ level }: ResolvedScene): Fixture[] {
  return level.doors.map(({ id, at, along, width }, i) => {
    const place = standing(at, yawAlong(along));
    const sides = width > WIDEST_LEAF ? [-1, 1] : [-1];
    const frame = models.doorFrame(width);
    const leaves: Model[] = [false, true].map((locked) => models.doorLeaf((width - 0.1) / sides.length, locked));
    function draw(picture: Picture): void {
      const state = picture.moment.current.doors[i];
      if (!state) return;
      const angle = swing(picture, 'door', id, state.open) * QUARTER * 1.05;
      picture.things.draw(frame, place);
      for (const side of sides) {
        const hinge = standing([side * (width / 2 - 0.05), 0, 0], side < 0 ? angle : Math.PI - angle);
        picture.things.draw(leaves[Number(state.locked)], hinge.premultiply(place));
      }
    }
    return { at, draw };
  });
}

function vaults(scene: ResolvedScene, building: Building): Fixture[] {
  return scene.vaults.map(({ id, at }, i) => {
    const wall = building.wallNear(at, WALL_REACH);
    const place = wall ? standing(wall.at, wall.yaw) : standing(around(at, Math.PI, 0.7)).scale(SAFE_SCALE);
    function draw(picture: Picture): void {
      const { things, ink, moment } = picture;
      const state = moment.current.vaults[i];
      if (!state) return;
      const opened = swing(picture, 'vault', id, state.open);
      const progress = MathUtils.lerp(moment.previous.vaults[i]?.progress ?? 0, state.progress, moment.alpha);
      things.draw(models.VAULT_FRAME, place);
      if (!wall) things.draw(models.SAFE_BODY, place);
      if (state.bags > 0 && opened > 0) {
        things.draw(models.GOLD, place);
        ink.pen('#ffd75e', 0.5 * opened).pool(at, 2.2);
      }
      const door = standing([-models.VAULT_RADIUS, models.VAULT_MIDDLE, 0.22], -opened * 2.3)
        .multiply(standing([models.VAULT_RADIUS, 0, 0]))
        .premultiply(place);
      things.draw(models.VAULT_DOOR, door);
      things.draw(models.VAULT_WHEEL, door.multiply(new Matrix4().makeRotationZ(-progress * 6 * Math.PI)));
      if (state.open || progress === 0) return;
      ink.pen('#141a26', 0.3).ring(at, 1.3, 0.16);
      ink.pen('#ffb400').ring(at, 1.3, 0.16, { share: progress });
    }
    return { at, draw };
  });
}

function alarms(scene: ResolvedScene, building: Building): Fixture[] {
  return scene.alarms.map(({ at }) => {
    const wall = building.wallNear(at, WALL_REACH) ?? { at: around(at, Math.PI, 0.5), yaw: 0 };
    const place = standing(wall.at, wall.yaw);
    function draw({ things, ink, moment, seconds }: Picture): void {
      things.draw(models.ALARM_PANEL, place);
      things.draw(BEACONS[Number(moment.current.alarm)], place);
      if (!moment.current.alarm) return;
      ink.pen(models.ALARM_RED, 0.45).pool(wall.at, 2.5);
      for (const turn of [seconds * 4, seconds * 4 + Math.PI]) {
        ink.triangle(raised(wall.at, 1.66), around(wall.at, turn - 0.3, 5), around(wall.at, turn + 0.3, 5), 0);
      }
    }
    return { at, draw };
  });
}

function exits(scene: ResolvedScene): Fixture[] {
  return scene.exits.map(({ at, radius }) => ({
    at,
    draw({ ink }: Picture): void {
      ink.pen(models.GO_GREEN, 0.1).ring(at, radius, radius);
      ink.pen(models.GO_GREEN, 0.8);
      for (let i = 0; i < 12; i++) ink.ring(at, radius, 0.1, { turn: (i * Math.PI) / 6, share: 1 / 18 });
    },
  }));
}

function ammo(scene: ResolvedScene): Fixture[] {
  return scene.ammo.map(({ at }, i) => ({
    at,
    draw: ({ things, moment }: Picture): void =>
      things.draw(AMMO_BOXES[Number(moment.current.ammo[i] > 0)], standing(at, 0.2)),
  }));
}

export function createFixtures(scene: ResolvedScene, building: Building): Fixture[] {
  return [...doors(scene), ...vaults(scene, building), ...alarms(scene, building), ...exits(scene), ...ammo(scene)];
}

export function drawDroppedBags({ moment, things, ink, shows }: Picture): void {
  for (const at of moment.current.bags.filter(shows)) {
    things.draw(models.BAG, standing(raised(at, 0.17), at[0] + at[2]));
    ink.pen('#ffd75e', 0.6).pool(at, 0.9);
  }
}
