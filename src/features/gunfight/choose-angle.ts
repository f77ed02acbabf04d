// The spots that an agent tries: its own, those that it came by, those that shield a squadmate, rings round it, and
// the edges of corners.

import { EYE_HEIGHT, headingBetween, isWithin, readBattleLine, Vec3, type World } from '../../api/engine.ts';
import { TRAIL } from './declarations.ts';
import { foes, gatherFoes, wouldFace } from './foes.ts';
import { company, gatherMates, mates } from './mates.ts';
import { temper, weighTemper } from './temper.ts';
import {
  axis,
  BEHIND_SHIELD,
  BESIDE_SHIELD,
  boundFire,
  centre,
  choice,
  here,
  isInTheRunning,
  ownFire,
  spot,
  weighSpot,
} from './weigh-spot.ts';

/** Metres from the agent at which spots are tried, in each of eight directions. */
const RINGS = Float64Array.of(0.5, 1.2, 2.4, 4.2);
/** About the furthest of them, in whole metres. */
const REACH = 4;
const DIAGONAL = Math.SQRT1_2;
// biome-ignore format: pairs, forward and aside
const DIRECTIONS = Float64Array.of(0, 1, 0, -1, DIAGONAL, DIAGONAL, DIAGONAL, -DIAGONAL, -DIAGONAL, DIAGONAL, -DIAGONAL, -DIAGONAL, 1, 0, -1, 0);
/** A bit for each direction. One who is hidden is in no hurry: it tries both sides, and half of the rest by turns. */
const EVERY_DIRECTION = 0b1111_1111;
const SCANS = Uint8Array.of(0b1001_1011, 0b0110_0111);
/** Metres: more than a walker stops short of its goal. */
const PAST_EDGE = 0.06;

const eye = new Vec3();
const heading = new Vec3();
const wished = new Vec3();
const reached = new Vec3();
const inner = new Vec3();
const seen = new Vec3();
const unseen = new Vec3();
/** Of the agent's own spot, and of the last that was weighed on the way out from it. */
const start = { danger: 0.5, isSeen: false };
const last = { danger: 0.5, metres: 0.5, wayCost: 0.5 };

function isSeenAt(world: World, agent: number, feet: Vec3): boolean {
  eye.copy(feet).y += EYE_HEIGHT;
  for (let i = 0; i < choice.foes; i++) if (wouldFace(world, agent, eye, foes[i])) return true;
  return false;
}

/** Weighs `spot`, or as near to it as the agent gets by walking straight there. */
function tryStraightTo(world: World, agent: number, atEdge: boolean): void {
  const metres = Math.sqrt((spot.x - here.x) * (spot.x - here.x) + (spot.z - here.z) * (spot.z - here.z));
  choice.wayCost = world.tuning.gunfight.underWay * start.danger * metres;
  if (!isInTheRunning(world, agent)) return;
  spot.y = here.y;
  spot.reachFrom(world, here);
  if (isInTheRunning(world, agent)) weighSpot(world, agent, atEdge);
}

/** Between `inner` and `spot`, one of which is seen, finds the first place that is: it faces the fewest enemies. */
function tryEdge(world: World, agent: number): void {
  seen.copy(start.isSeen ? inner : spot);
  unseen.copy(start.isSeen ? spot : inner);
  for (let halvings = 0; halvings < 4; halvings++) {
    spot.x = (seen.x + unseen.x) / 2;
    spot.z = (seen.z + unseen.z) / 2;
    (isSeenAt(world, agent, spot) ? seen : unseen).copy(spot);
  }
  headingBetween(unseen, seen, eye);
  spot.x = seen.x + eye.x * PAST_EDGE;
  spot.z = seen.z + eye.z * PAST_EDGE;
  tryStraightTo(world, agent, true);
}

/** Goes out in one direction for as long as a spot there could be the best. */
function tryDirection(world: World, agent: number, direction: number): void {
  let seeksEdge = temper.zeal > 0;
  inner.copy(here);
  last.danger = start.danger;
  last.metres = last.wayCost = 0;
  for (let ring = 0; ring < RINGS.length; ring++) {
    spot.copy(here);
    spot.x += (heading.x * DIRECTIONS[direction] + heading.z * DIRECTIONS[direction + 1]) * RINGS[ring];
    spot.z += (heading.z * DIRECTIONS[direction] - heading.x * DIRECTIONS[direction + 1]) * RINGS[ring];
    choice.wayCost = last.wayCost += world.tuning.gunfight.underWay * last.danger * (RINGS[ring] - last.metres);
    last.metres = RINGS[ring];
    if (!isInTheRunning(world, agent)) return;
    wished.copy(spot);
    spot.reachFrom(world, here);
    const isDeflected = spot.x !== wished.x || spot.z !== wished.z;
    // A wall has stopped it.
    if (Math.abs(spot.x - inner.x) + Math.abs(spot.z - inner.z) < PAST_EDGE) return;
    if (isDeflected && !isInTheRunning(world, agent)) return;
    weighSpot(world, agent, false);
    last.danger = choice.danger;
    // Seeking the edge moves `spot`.
    reached.copy(spot);
    if (seeksEdge && choice.isSeen !== start.isSeen) {
      seeksEdge = false;
      tryEdge(world, agent);
    }
    inner.copy(reached);
  }
}

/** The way back out of a doorway is often too narrow for the rings to find. */
function tryTrail(world: World, agent: number): void {
  for (let slot = TRAIL * agent; slot < TRAIL * (agent + 1); slot++) {
    spot.read(world.components.angle.trail, slot);
    if (Math.abs(spot.x - here.x) + Math.abs(spot.z - here.z) <= REACH) tryStraightTo(world, agent, false);
  }
}

/** The spots from which its own shield would cover a squadmate who is firing. */
function tryBeforeMates(world: World, agent: number): void {
  for (let i = 0; i < 2 * company.near; i++) {
    const { feet, shield, fires } = mates[i >> 1];
    if (!fires) continue;
    const side = i & 1 ? BESIDE_SHIELD : -BESIDE_SHIELD;
    spot.x = feet.x + shield.facing.x * (BEHIND_SHIELD + PAST_EDGE) + shield.facing.z * side;
    spot.z = feet.z + shield.facing.z * (BEHIND_SHIELD + PAST_EDGE) - shield.facing.x * side;
    tryStraightTo(world, agent, false);
  }
}

function findNearestFoe(): number {
  let nearest = 0;
  for (let i = 0; i < choice.foes; i++) if (foes[i].measureFrom(here).distance < foes[nearest].distance) nearest = i;
  return nearest;
}

/** Picks the agent's `angle` among the spots that it can walk straight to. False if it knows of nobody to weigh. */
export function chooseAngle(world: World, agent: number): boolean {
  const { angle, position } = world.components;
  choice.foes = gatherFoes(world, agent);
  if (choice.foes === 0) return false;
  gatherMates(world, agent);
  weighTemper(world, agent);
  ownFire.read(world, agent);
  here.read(position, agent);
  choice.nearest = findNearestFoe();
  boundFire(world, REACH);
  choice.hasBattleLine = readBattleLine(world, agent, centre, axis);
  choice.best = -Number.MAX_VALUE;
  choice.wayCost = 0;
  choice.bonus = temper.bearsShield ? 2 * world.tuning.gunfight.lanes : 0;
  for (let i = 0; temper.bearsShield && i < company.near; i++)
    choice.bonus += world.tuning.gunfight.sheltering * mates[i].drawn;
  angle.hasLines[agent] = 0;
  angle.chosenAt[agent] = world.run.tick[0];

  spot.read(position, agent);
  isInTheRunning(world, agent);
  weighSpot(world, agent, angle.atEdge[agent] === 1 && isWithin(position, agent, angle.spot, agent, 2 * PAST_EDGE));
  start.danger = choice.danger;
  start.isSeen = choice.isSeen;
  if (start.isSeen) tryTrail(world, agent);
  if (temper.bearsShield) tryBeforeMates(world, agent);
  headingBetween(here, foes[choice.nearest].feet, heading);
  angle.scan[agent] ^= 1;
  const scanned = start.isSeen ? EVERY_DIRECTION : SCANS[angle.scan[agent]];
  for (let i = 0; i < DIRECTIONS.length / 2; i++) if (scanned & (1 << i)) tryDirection(world, agent, 2 * i);
  return true;
}
