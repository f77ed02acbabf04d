import type { World } from '../../api/engine.ts';
import {
  announce,
  entitiesWith,
  findWay,
  giveNews,
  isWithin,
  memberOf,
  NOBODY,
  ROUTE_CORNERS,
  Spot,
  Stroll,
  setMembership,
  type TaskSteps,
  TICKS_PER_SECOND,
  toTicks,
  Vec3,
} from '../../api/engine.ts';
import { isMinded, sweeps } from './knowing.ts';
import { Bearing, periodOf, readHeading } from './lens.ts';

/** Ticks of running between the points at which a way is tested, and between the moments tried for setting off. */
const STRIDE = 4;
/** It stops this many points short of a camera's sweep, and runs on this many past it. */
const MARGIN = 3;
const MOST_POINTS = 60;
/** Ticks from the word to being up and running. */
const START = 4;
const LONGEST_WAIT = toTicks(30);

const stroll = new Stroll();
const from = new Spot();
const to = new Spot();
const heading = new Vec3();

/** The points of a way that a camera sweeps. Point 0 is where the agent stands. */
const exposures = Array.from({ length: 2 * MOST_POINTS }, () => ({ point: 0, camera: NOBODY, bearing: new Bearing() }));
let exposureCount = 0;

function noteExposures(world: World, team: number, point: number): boolean {
  const all = entitiesWith(world.components.camera);
  const before = exposureCount;
  for (let i = 0; i < all.length && exposureCount < exposures.length; i++) {
    const exposure = exposures[exposureCount];
    if (!isMinded(world, all[i], team) || !sweeps(world, all[i], stroll.at, exposure.bearing)) continue;
    exposure.point = point;
    exposure.camera = all[i];
    exposureCount++;
  }
  return exposureCount > before;
}

/** Strolls on until clear of the cameras for a few points. Gives how many it took, negated if the way ended first. */
function survey(world: World, agent: number): number {
  const { role, body } = world.components;
  stroll.step = body.runStride[agent] * body.paceLeft[agent] * STRIDE;
  exposureCount = 0;
  let point = 0;
  for (let clear = 0; clear <= MARGIN && point < MOST_POINTS; point++) {
    if (point > 0 && !stroll.advance()) return -point;
    clear = noteExposures(world, role.team[agent], point) ? 0 : clear + 1;
  }
  return point;
}

/** A march goes on past its stage, so that is no place to end a run. */
function surveyRoute(world: World, agent: number): number {
  const { route, position, role, squad: squads } = world.components;
  const squad = role.squad[agent];
  const first = agent * ROUTE_CORNERS;
  stroll.at.read(position, agent);
  stroll.along(route.corners, first + route.next[agent], first + route.count[agent]);
  const points = survey(world, agent);
  if (points > 0 || exposureCount === 0 || !isWithin(route.goal, agent, squads.stage, squad, 0))
    return Math.abs(points);
  const way = findWay(world, agent, from.read(position, agent), to.read(squads.objective, squad), null);
  if (!way) return -points;
  stroll.at.read(position, agent);
  stroll.along(way.corners, 0, way.count);
  return Math.abs(survey(world, agent));
}

/** In thousandths of being noticed: what the cameras would make of a wait of `delay` ticks, and then the run. */
function riskOf(world: World, delay: number): number {
  const now = world.run.tick[0];
  let risk = 0;
  for (let i = 0; i < exposureCount; i++) {
    const { point, camera, bearing } = exposures[i];
    const there = now + delay + (delay > 0 ? START : 0) + point * STRIDE;
    // A stride early or late must be safe too.
    for (let tick = point === 0 ? now : there - STRIDE; tick <= there + STRIDE; tick += STRIDE) {
      if (bearing.isInView(world, camera, readHeading(world, camera, tick, heading)))
        risk += (bearing.gain * STRIDE) / (point === 0 ? 1 : 3);
    }
  }
  return Math.round(risk * 1000);
}

function waitOfMates(world: World, agent: number, camera: number): number {
  const { passingCamera, role, squad: squads } = world.components;
  let goesAt = 0;
  for (let i = 0; i < squads.size[role.squad[agent]]; i++) {
    const mate = memberOf(world, role.squad[agent], i);
    if (passingCamera.camera[mate] === camera) goesAt = Math.max(goesAt, passingCamera.goesAt[mate]);
  }
  return goesAt - world.run.tick[0];
}

/** If a known camera sweeps the way just ahead, picks the moment to run past. Gives a camera that no moment beats. */
export function timeRoute(world: World, agent: number): number {
  const { passingCamera, body, part } = world.components;
  const points = surveyRoute(world, agent);
  if (exposureCount === 0 || !stroll.at.settle(world, 1)) return NOBODY;
  let period = 0;
  for (let i = 0; i < exposureCount; i++) period = Math.max(period, periodOf(world, exposures[i].camera));
  const shown = 1 - body.stealth[agent];
  const bearable = world.tuning.camera.risk * 1000;
  let least = riskOf(world, 0);
  let wait = 0;
  for (let delay = STRIDE; delay <= Math.min(period, LONGEST_WAIT) && least * shown > bearable; delay += STRIDE) {
    const risk = riskOf(world, delay);
    // A little less risk is not worth a long wait.
    if ((least - risk) * shown < (bearable * (delay - wait)) / period) continue;
    least = risk;
    wait = delay;
  }
  // A camera that is given one glimpse after another adds them up, so mates who can run together do.
  const together = waitOfMates(world, agent, exposures[0].camera);
  if (together > 0 && (riskOf(world, together) - least) * shown < 2 * bearable) wait = together;
  setMembership(world, agent, passingCamera, true);
  passingCamera.camera[agent] = exposures[0].camera;
  passingCamera.part[agent] = part.code[agent];
  passingCamera.goesAt[agent] = world.run.tick[0] + wait;
  passingCamera.lapsesAt[agent] = passingCamera.goesAt[agent] + 2 * (points + MARGIN) * STRIDE;
  stroll.at.write(passingCamera.past, agent);
  giveNews(world, agent);
  if (wait > TICKS_PER_SECOND && together <= 0) announce(world, agent, 'Wait for the camera to turn');
  return least * shown >= 1000 ? exposures[0].camera : NOBODY;
}

export function endPassing(world: World, agent: number): void {
  if (!world.components.passingCamera.has[agent]) return;
  setMembership(world, agent, world.components.passingCamera, false);
  giveNews(world, agent);
}

export const awaitCamera: TaskSteps = {
  run(world, agent) {
    const { passingCamera, intent } = world.components;
    const left = passingCamera.goesAt[agent] - world.run.tick[0];
    intent.crouch[agent] = left > 0 ? 1 : 0;
    return left > 0 ? 'running' : 'done';
  },
};
