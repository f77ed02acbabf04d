import {
  ANY_DISTANCE,
  announce,
  becomeWary,
  callOut,
  causeUproar,
  centimetresBetween,
  confirmBelief,
  emitAdded,
  entitiesWith,
  FALLEN_HEAD_HEIGHT,
  findNear,
  goalOfTeam,
  hashText,
  idOf,
  isStanding,
  isUproar,
  isWithinView,
  mix,
  NOBODY,
  openBelief,
  RelationCode,
  readEye,
  recognise,
  relationOfTeams,
  Source,
  Spot,
  seesTarget,
  suspect,
  Vec3,
  type World,
} from '../../api/engine.ts';
import { Bearing, cameraOf, hasLineTo, readHeading } from './lens.ts';

/** A camera looks once in this many ticks, as an agent does. */
const LOOKS_EVERY = 2;

const heading = new Vec3();
const head = new Vec3();
const spot = new Spot();
const bearing = new Bearing();

function standsWith(world: World, camera: number, agent: number, relation: number): boolean {
  const { wiring, role } = world.components;
  return relationOfTeams(world, wiring.team[camera], role.team[agent]) === relation;
}

function findMonitorWatcher(world: World, camera: number): number {
  const { wiring, position, stunned, senses } = world.components;
  const { watchedWithin } = world.tuning.camera;
  const monitor = wiring.monitor[camera];
  const near = findNear(world, spot.read(position, monitor), Math.ceil(watchedWithin));
  for (let i = 0; i < near; i++) {
    const agent = world.grid.found[i];
    if (!isStanding(world, agent) || stunned.has[agent] || !standsWith(world, camera, agent, RelationCode.allied))
      continue;
    const isBusy =
      seesTarget(world, agent) || world.run.tick[0] - senses.shotAtTick[agent] < world.ticks.threat.underFire;
    if (!isBusy && isWithinView(world, position, agent, position, monitor, watchedWithin)) return agent;
  }
  return NOBODY;
}

/** Raises the camera's awareness for whoever it shows best: an intruder, or one of its own who has fallen. */
function findSubject(world: World, camera: number): number {
  const { camera: cameras, wiring, body, senses, position } = world.components;
  const near = findNear(world, spot.read(wiring.lens, camera), Math.ceil(cameraOf(world, camera).range));
  let subject = NOBODY;
  let best = 0;
  for (let i = 0; i < near; i++) {
    const agent = world.grid.found[i];
    const stands = isStanding(world, agent);
    if (!standsWith(world, camera, agent, stands ? RelationCode.hostile : RelationCode.allied)) continue;
    if (!stands && senses.found[agent]) continue;
    readEye(world, agent, head);
    if (!stands) head.y = position.y[agent] + FALLEN_HEAD_HEIGHT;
    if (!bearing.take(world, camera, head) || !bearing.isInView(world, camera, heading)) continue;
    const gain = bearing.gain * (1 - body.stealth[agent]) * (body.crouched[agent] ? world.tuning.senses.crouched : 1);
    if (gain <= best || !hasLineTo(world, camera, head)) continue;
    subject = agent;
    best = gain;
  }
  const change = subject === NOBODY ? -1 / world.ticks.camera.fadeTime : best;
  cameras.awareness[camera] = Math.max(0, Math.min(1, cameras.awareness[camera] + change * LOOKS_EVERY));
  return subject;
}

/** The watcher tells its squad. An operator off the premises tells the whole team. */
function hearsOf(world: World, camera: number, agent: number): boolean {
  const { camera: cameras, wiring, role } = world.components;
  const watcher = cameras.watcher[camera];
  return watcher === NOBODY ? role.team[agent] === wiring.team[camera] : role.squad[agent] === role.squad[watcher];
}

/** The watcher stays at its screen, and the nearest of the others goes to look. */
function sendSomeone(world: World, camera: number, subject: number): void {
  const { camera: cameras, standing, position } = world.components;
  const agents = entitiesWith(standing);
  const watcher = cameras.watcher[camera];
  let sent = NOBODY;
  let nearest = ANY_DISTANCE;
  for (let i = 0; i < agents.length; i++) {
    const distance = centimetresBetween(position, agents[i], position, subject);
    if (agents[i] === watcher || distance >= nearest || !hearsOf(world, camera, agents[i])) continue;
    sent = agents[i];
    nearest = distance;
  }
  if (sent === NOBODY) return;
  suspect(world, sent, spot.read(position, subject));
  if (watcher !== NOBODY) callOut(world, watcher, 'Something on camera. Go and look');
}

function tell(world: World, agent: number, subject: number): void {
  const slot = isStanding(world, subject) ? openBelief(world, agent, subject) : -1;
  becomeWary(world, agent);
  if (slot < 0) return;
  if (!world.components.beliefs.visible[slot]) confirmBelief(world, slot, Source.told);
  recognise(world, agent, slot);
}

function report(world: World, camera: number, subject: number, isNews: boolean): void {
  const { camera: cameras, wiring, standing, senses } = world.components;
  const watcher = cameras.watcher[camera];
  const agents = entitiesWith(standing);
  for (let i = 0; i < agents.length; i++) if (hearsOf(world, camera, agents[i])) tell(world, agents[i], subject);
  if (!isStanding(world, subject)) {
    senses.found[subject] = 1;
    sendSomeone(world, camera, subject);
  }
  if (!isNews) return;
  if (watcher !== NOBODY)
    announce(world, watcher, isStanding(world, subject) ? 'Intruders on camera!' : 'Someone is down, on camera!');
  else if (wiring.callsAt[camera] === 0 && goalOfTeam(world, wiring.team[camera]).keepsPosts)
    wiring.callsAt[camera] = world.run.tick[0] + world.ticks.camera.callTime;
  if (!world.listening) return;
  const [{ id }, target] = [cameraOf(world, camera), idOf(world, subject)];
  const news = watcher
    ? `${idOf(world, watcher)} sees ${target} on the camera “${id}”`
    : `The camera “${id}” shows ${target}`;
  emitAdded(world, 'cameraReport', { agent: watcher || null, id, target, news });
}

export function runCamera(world: World, camera: number): void {
  const { camera: cameras, wiring, monitor: monitors } = world.components;
  const now = world.run.tick[0];
  const monitor = wiring.monitor[camera];
  // Drawn once, so that a future with another seed finds it pointing the same way.
  if (now === 1) wiring.phase[camera] = mix(world.run.seed[0], hashText(cameraOf(world, camera).id)) >>> 12;
  if (now === wiring.callsAt[camera] && !isUproar(world)) causeUproar(world, NOBODY);
  if (now % LOOKS_EVERY !== 1) return;
  cameras.live[camera] = cameraOf(world, camera).on && !monitors.off[monitor] ? 1 : 0;
  cameras.watcher[camera] = cameras.live[camera] && monitor !== NOBODY ? findMonitorWatcher(world, camera) : NOBODY;
  if (cameras.live[camera]) {
    readHeading(world, camera, now, heading);
    cameras.faceX[camera] = heading.x;
    cameras.faceZ[camera] = heading.z;
  }
  if (!cameras.live[camera] || (monitor !== NOBODY && cameras.watcher[camera] === NOBODY)) {
    cameras.awareness[camera] = 0;
    return;
  }
  const wasSure = cameras.awareness[camera] >= 1;
  const subject = findSubject(world, camera);
  if (subject === NOBODY || cameras.awareness[camera] < world.tuning.senses.suspiciousAt) return;
  if (cameras.awareness[camera] < 1) sendSomeone(world, camera, subject);
  else if (!wasSure || now >= wiring.reportsAt[camera]) {
    // Someone who keeps slipping in and out of view is one piece of news.
    report(
      world,
      camera,
      subject,
      wiring.reportsAt[camera] === 0 || now > wiring.reportsAt[camera] + world.ticks.memory.contact,
    );
    wiring.reportsAt[camera] = now + world.ticks.callouts.every;
  }
}
