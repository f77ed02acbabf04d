// People, as plain three.js: a body, a gun, a health bar and the ground that each watches.
import * as THREE from 'three';
import { reachOf } from './solids.js';

const UNIFORMS = { thief: 0x4cc9f0, guards: 0xd9dde6, police: 0x3d63dd };
const MOODS = { IDLE: 0x8fd694, COMBAT: 0xff5d5d };
const WARY = 0xffd166;
/** It shows which way they look. They see further than this. */
const GAZE = { rays: 28, angle: 1.7, length: 7 };

export function addMesh(parent, geometry, color, position = [0, 0, 0]) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.position.fromArray(position);
  mesh.castShadow = mesh.receiveShadow = true;
  parent.add(mesh);
  return mesh;
}

export class Figure extends THREE.Group {
  #body = new THREE.Group();
  #bar = new THREE.Sprite(new THREE.SpriteMaterial({ color: 0xff5d5d, depthTest: false }));
  #gaze = new THREE.Mesh(
    new THREE.CircleGeometry(1, GAZE.rays),
    new THREE.MeshBasicMaterial({ transparent: true, side: THREE.DoubleSide, depthWrite: false }),
  );

  constructor(team) {
    super();
    addMesh(this.#body, new THREE.CapsuleGeometry(0.32, 0.75), UNIFORMS[team], [0, 0.7, 0]);
    addMesh(this.#body, new THREE.SphereGeometry(0.23), 0xe0b48c, [0, 1.57, 0]);
    addMesh(this.#body, new THREE.BoxGeometry(0.12, 0.14, 0.7), 0x14161f, [0.2, 1.2, 0.5]);
    this.#body.rotation.order = 'YXZ';
    this.#bar.position.y = 2.4;
    this.#gaze.frustumCulled = false;
    this.add(this.#body, this.#bar, this.#gaze);
  }

  show({ present, pos, facing, health, maxHealth, crouched, external, state, detection }, solids) {
    const isUp = health > 0;
    this.visible = present;
    this.position.fromArray(pos);
    this.#body.rotation.set(isUp ? 0 : -Math.PI / 2, Math.atan2(...facing), 0);
    this.#body.scale.y = crouched ? 0.65 : 1;
    this.#bar.visible = isUp && !external && health < maxHealth;
    this.#bar.scale.set(health / maxHealth, 0.1, 1);
    this.#gaze.visible = isUp && !external;
    this.#gaze.material.color.set(MOODS[state[0]] ?? WARY);
    this.#gaze.material.opacity = 0.14 + 0.14 * detection;
    if (present && this.#gaze.visible) this.#spreadGaze(solids);
  }

  #spreadGaze(solids) {
    const corners = this.#gaze.geometry.attributes.position;
    const ray = new THREE.Ray(this.position.clone().setY(this.position.y + 1.6), new THREE.Vector3());
    corners.setXYZ(0, 0, 0.03, 0);
    for (let i = 0; i <= GAZE.rays; i++) {
      const angle = this.#body.rotation.y + (i / GAZE.rays - 0.5) * GAZE.angle;
      const { x, z } = ray.direction.set(Math.sin(angle), 0, Math.cos(angle));
      const reach = reachOf(ray, solids, GAZE.length);
      corners.setXYZ(i + 1, x * reach, 0.03, z * reach);
    }
    corners.needsUpdate = true;
  }
}
