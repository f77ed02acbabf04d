// The picture and the pointer: plain three.js, which only reads Heistlab's boxes, frames and shots.
import * as THREE from 'three';

const COLOURS = {
  player: 0x4cc9f0,
  IDLE: 0x8fd694,
  ALERT: 0xffd166,
  COMBAT: 0xff5d5d,
  KNOCK: 0x555b6e,
  DEAD: 0x555b6e,
};

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(38);
const stage = new THREE.Scene();
stage.background = new THREE.Color(0x10141f);
const sun = new THREE.DirectionalLight(0xfff1dc, 2);
sun.position.set(-12, 30, 14);
sun.castShadow = true;
sun.shadow.mapSize.setScalar(2048);
Object.assign(sun.shadow.camera, { left: -36, right: 36, top: 36, bottom: -36 });
stage.add(sun, new THREE.HemisphereLight(0xbfd0ff, 0x30364a, 1.4));

function add(parent, geometry, color, [x, y, z]) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.position.set(x, y, z);
  mesh.castShadow = mesh.receiveShadow = true;
  parent.add(mesh);
  return mesh;
}

export function addLevel(boxes) {
  for (const { min, max, look } of boxes) {
    // Walls are drawn low, so that the player can see over them.
    const size = [max[0] - min[0], Math.min(max[1], 1.3) - min[1], max[2] - min[2]];
    const centre = size.map((side, i) => min[i] + side / 2);
    const colour = max[1] <= 0 ? 0x39425a : look === 'wall' ? 0x8d97b0 : 0xb0835a;
    if (size[1] > 0) add(stage, new THREE.BoxGeometry(...size), colour, centre);
  }
}

export const addGold = ([x, z]) => add(stage, new THREE.OctahedronGeometry(0.4), 0xffc400, [x, 0.8, z]);

const tracers = new THREE.LineSegments(new THREE.BufferGeometry(), new THREE.LineBasicMaterial({ color: 0xfff3b0 }));
tracers.frustumCulled = false;
stage.add(tracers);

const figures = new Map();
function figureOf({ id, pos, external }) {
  if (!figures.has(id)) {
    const figure = new THREE.Group();
    const { material } = add(figure, new THREE.CapsuleGeometry(0.32, 1.1), 0xffffff, [0, 0.87, 0]);
    add(figure, new THREE.BoxGeometry(0.12, 0.12, 0.8), 0x14161f, [0.2, 1.25, 0.5]);
    const glow = new THREE.MeshBasicMaterial({ transparent: true, opacity: external ? 0 : 0.2 });
    glow.color = material.color;
    const gaze = new THREE.CircleGeometry(3, 16, -Math.PI / 2 - 0.8, 1.6).rotateX(-Math.PI / 2).translate(0, 0.03, 0);
    figure.add(new THREE.Mesh(gaze, glow)).position.fromArray(pos);
    stage.add(figure);
    figures.set(id, figure);
  }
  return figures.get(id);
}

/** Where the pointer is, at the height of a gun. */
export const aim = new THREE.Vector3(30, 1.2, 13);
const pointer = new THREE.Raycaster();
addEventListener('pointermove', ({ clientX, clientY }) => {
  pointer.setFromCamera({ x: (clientX / innerWidth) * 2 - 1, y: 1 - (clientY / innerHeight) * 2 }, camera);
  pointer.ray.intersectPlane(new THREE.Plane(new THREE.Vector3(0, 1, 0), -1.2), aim);
});

export function draw({ agents, shots, gold }, seconds) {
  for (const figure of figures.values()) figure.visible = false;
  for (const agent of agents) {
    const figure = figureOf(agent);
    figure.visible = agent.present;
    figure.position.lerp(new THREE.Vector3(...agent.pos), 1 - Math.exp(-20 * seconds));
    figure.rotation.y = Math.atan2(...agent.facing);
    figure.scale.y = agent.health <= 0 ? 0.15 : agent.crouched ? 0.6 : 1;
    figure.children[0].material.color.set(COLOURS[agent.external ? 'player' : agent.state[0]] ?? COLOURS.ALERT);
  }
  for (const piece of gold) piece.rotation.y += 2 * seconds;
  tracers.geometry.dispose();
  tracers.geometry = new THREE.BufferGeometry().setFromPoints(
    shots.flatMap(({ from, to }) => [new THREE.Vector3(...from), new THREE.Vector3(...to)]),
  );
  renderer.render(stage, camera);
}

function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.position
    .set(0, 31, 17)
    .multiplyScalar(Math.max(1, 1.6 / camera.aspect))
    .add({ x: 15, y: 0, z: 9.5 });
  camera.lookAt(15, 0, 9.5);
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();
