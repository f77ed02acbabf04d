// The picture: plain three.js, which only reads the level's solids, the game and Heistlab's frames.
import * as THREE from 'three';
import { addMesh, Figure } from './figures.js';

const COLOURS = {
  street: 0x2f3545,
  floor: 0x414b66,
  carpet: 0x55405a,
  wall: 0x8d97b0,
  shelf: 0x5f7a8c,
  van: 0x2b8fb0,
  door: 0x2fb68a,
  shutter: 0xe5484d,
};
const WOOD = 0xb0835a;
/** Walls are cut off here, so that the player can see over them. */
const TALLEST = 2.1;
const TRACER_SECONDS = 0.12;
const CAMERA_OFFSET = new THREE.Vector3(0, 28, 14);

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(40);
const stage = new THREE.Scene();
stage.background = new THREE.Color(0x0c101a);
const moon = new THREE.DirectionalLight(0xfff1dc, 2);
moon.position.set(9, 30, 20);
moon.target.position.set(17, 0, 10);
moon.castShadow = true;
moon.shadow.mapSize.setScalar(1024);
moon.shadow.normalBias = 0.05;
Object.assign(moon.shadow.camera, { left: -21, right: 21, top: 21, bottom: -21 });
stage.add(moon, moon.target, new THREE.HemisphereLight(0xbfd0ff, 0x30364a, 1.4));

const meshes = new Map();
const figures = new Map();
const nuggets = [];
const tracers = new Set();
const exit = addMesh(stage, new THREE.RingGeometry(1.2, 1.5, 40).rotateX(-Math.PI / 2), 0x2fb68a);

export function addLevel(solids, van) {
  exit.position.copy(van).y += 0.02;
  for (const solid of solids) {
    const box = solid.box.clone();
    box.max.y = Math.min(box.max.y, TALLEST);
    if (box.isEmpty()) continue;
    const geometry = new THREE.BoxGeometry(...box.getSize(new THREE.Vector3()));
    geometry.translate(...box.getCenter(new THREE.Vector3())).applyMatrix4(solid.toWorld);
    meshes.set(solid, addMesh(stage, geometry, COLOURS[solid.look] ?? WOOD));
  }
}

export function addTracer({ from, to }, color) {
  const geometry = new THREE.BufferGeometry().setFromPoints([new THREE.Vector3(...from), new THREE.Vector3(...to)]);
  const line = new THREE.Line(geometry, new THREE.LineBasicMaterial({ color, transparent: true }));
  stage.add(line);
  tracers.add(line);
}

function fadeTracers(seconds) {
  for (const line of tracers) {
    line.material.opacity -= seconds / TRACER_SECONDS;
    if (line.material.opacity > 0) continue;
    tracers.delete(line);
    line.removeFromParent().geometry.dispose();
    line.material.dispose();
  }
}

/** Sets `out` to the point at this height that is under the pointer. */
export function pointedAt(pointer, height, out) {
  const caster = new THREE.Raycaster();
  caster.setFromCamera(pointer, camera);
  caster.ray.intersectPlane(new THREE.Plane(new THREE.Vector3(0, 1, 0), -height), out);
}

/** Where a point is in the window, as CSS. */
export function onScreen(point) {
  const { x, y } = new THREE.Vector3(...point).project(camera);
  return { left: `${(x + 1) * 50}%`, top: `${(1 - y) * 50}%` };
}

function drawGold(gold, seconds) {
  while (nuggets.length < gold.length) nuggets.push(addMesh(stage, new THREE.OctahedronGeometry(0.35), 0xffc400));
  nuggets.forEach((nugget, i) => {
    nugget.visible = i < gold.length;
    if (nugget.visible) nugget.position.copy(gold[i]).y += 0.6;
    nugget.rotation.y += 2 * seconds;
  });
}

export function draw({ frame, player, aim, gold }, solids, seconds) {
  for (const [solid, mesh] of meshes) mesh.visible = solids.includes(solid);
  // The player is drawn where the game has it now, which is up to a tick ahead of the world.
  const { pos, health, crouched } = player;
  const own = { pos: pos.toArray(), facing: [aim.x - pos.x, aim.z - pos.z], health, crouched };
  for (const agent of frame.agents) {
    if (!figures.has(agent.id)) stage.add(figures.set(agent.id, new Figure(agent.team)).get(agent.id));
    figures.get(agent.id).show(agent.external ? { ...agent, ...own } : agent, solids);
  }
  drawGold(gold, seconds);
  exit.visible = gold.length === 0;
  const focus = new THREE.Vector3(THREE.MathUtils.clamp(pos.x, 14, 20), 0, THREE.MathUtils.clamp(pos.z, 9.5, 11.5));
  camera.position.addVectors(focus, CAMERA_OFFSET.clone().multiplyScalar(Math.max(1, 1.6 / camera.aspect)));
  camera.lookAt(focus);
  renderer.render(stage, camera);
  fadeTracers(seconds);
}

function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();
