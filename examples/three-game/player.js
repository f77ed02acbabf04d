// The player's body, health and gun. All of it is the game's: nothing here knows of Heistlab.
import { Box3, Ray, Vector3 } from 'three';
import { reachOf } from './solids.js';

const BODY = { radius: 0.35, height: 1.8, step: 0.35, run: 5, sneak: 2, jump: 7.8, gravity: 21, health: 150 };
export const GUN = { height: 1.2, damage: 34, interval: 0.22, range: 24, magazine: 9, reload: 1.3, loudness: 22 };
const BANDAGE = 60;
/** Seconds: a longer step could carry the player through a door. */
const LONGEST_STEP = 1 / 60;

export class Player {
  health = BODY.health;
  bandages = 3;
  ammo = GUN.magazine;
  crouched = false;
  isOnFeet = true;
  #rising = 0;
  #gunWait = 0;

  constructor(pos) {
    this.pos = new Vector3(...pos);
  }

  hurt(amount) {
    this.health = Math.max(0, this.health - amount);
  }

  bandage() {
    if (this.bandages === 0 || this.health === BODY.health) return;
    this.bandages--;
    this.health = Math.min(BODY.health, this.health + BANDAGE);
  }

  jump() {
    if (this.isOnFeet) this.#rising = BODY.jump;
  }

  /** `way` is level, and of length 1 or 0. */
  update(seconds, way, solids) {
    this.#gunWait -= seconds;
    if (this.ammo === 0 && this.#gunWait <= 0) this.ammo = GUN.magazine;
    for (let left = seconds; left > 0; left -= LONGEST_STEP) {
      const slice = Math.min(left, LONGEST_STEP);
      const wasAt = this.pos.y;
      this.pos.addScaledVector(way, (this.crouched ? BODY.sneak : BODY.run) * slice);
      this.pos.y += (this.#rising - (BODY.gravity * slice) / 2) * slice;
      this.#rising -= BODY.gravity * slice;
      this.isOnFeet = false;
      for (const solid of solids) this.#keepOutOf(solid, wasAt);
    }
  }

  #keepOutOf({ box, toLocal, toWorld }, wasAt) {
    if (this.pos.y > box.max.y || this.pos.y + BODY.height < box.min.y) return;
    const feet = this.pos.clone().applyMatrix4(toLocal);
    const away = feet.clone().sub(box.clampPoint(feet, new Vector3())).setY(0);
    if (away.length() >= BODY.radius) return;
    if (wasAt + BODY.step >= box.max.y) {
      this.pos.y = box.max.y;
      this.#rising = Math.max(0, this.#rising);
      this.isOnFeet = true;
    } else if (wasAt + BODY.height <= box.min.y) {
      this.pos.y = wasAt;
      this.#rising = 0;
    } else {
      const depth = BODY.radius - away.length();
      // A shutter can come down on the player's very middle.
      if (depth === BODY.radius) away.x = Math.sign(feet.x) || 1;
      this.pos.copy(feet.add(away.setLength(depth)).applyMatrix4(toWorld));
    }
  }

  /** Fires if the gun is ready. Gives the bullet's line, and which of `targets` it `struck`, if any. */
  shoot(aim, solids, targets) {
    if (this.#gunWait > 0) return null;
    this.#gunWait = --this.ammo === 0 ? GUN.reload : GUN.interval;
    const from = this.pos.clone().setY(this.pos.y + GUN.height);
    const ray = new Ray(from, aim.clone().sub(from).normalize());
    const to = ray.at(reachOf(ray, solids, GUN.range), new Vector3());
    let struck = null;
    for (const target of targets) {
      const feet = new Vector3(...target.pos);
      const body = new Box3(new Vector3(-0.4, 0, -0.4), new Vector3(0.4, target.crouched ? 1.3 : 1.8, 0.4));
      const hit = ray.intersectBox(body.translate(feet), new Vector3());
      if (!hit || hit.distanceTo(from) > to.distanceTo(from)) continue;
      to.copy(hit);
      struck = target;
    }
    return { from: from.toArray(), to: to.toArray(), struck };
  }
}
