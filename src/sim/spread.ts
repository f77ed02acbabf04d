import { Spot } from '../components/spot.ts';
import type { AgentSpec } from '../core/definitions.ts';
import { Vec3 } from '../core/vec3.ts';
import { headingBetween } from '../mechanics/places.ts';
import { findGround, leaveDoorway } from './ground.ts';
import type { World } from './world.ts';

/** Metres between agents that start on one point. */
const SPACING = 0.55;
// The golden angle, which never puts two on one spoke.
const COS = -0.7373688780783197;
const SIN = 0.6754902942615238;
/** Headings that differ by less than this are the same. */
const IN_LINE = 1e-6;

interface Spiral {
  centre: Spot;
  count: number;
  /** The direction of the next agent from the centre. */
  x: number;
  z: number;
  /** The sine of each turn, whose sign is the way that it winds. */
  sin: number;
}

function towardMiddle({ level: { bounds } }: World, from: Vec3): Vec3 {
  const middle = new Vec3((bounds.min[0] + bounds.max[0]) / 2, 0, (bounds.min[2] + bounds.max[2]) / 2);
  return headingBetween(from, middle, new Vec3());
}

/** With no facing given, an agent looks toward the middle of the level. */
export function firstFacing(world: World, { facing }: AgentSpec, where: Vec3): Vec3 {
  return facing ? new Vec3(facing[0], 0, facing[1]) : towardMiddle(world, where);
}

/** It starts ahead of the first agent and winds toward the middle of the level, so mirrored teams get mirrored spirals. */
function startSpiral(world: World, spec: AgentSpec): Spiral {
  const centre = findGround(world, spec.at);
  const { x, z } = firstFacing(world, spec, centre);
  const middle = towardMiddle(world, centre);
  const turnToMiddle = x * middle.z - z * middle.x;
  // Facing the middle, it winds toward +z, or else toward +x.
  const turn = [turnToMiddle, x, -z].find((value) => Math.abs(value) > IN_LINE) ?? 1;
  return { centre, count: 0, x, z, sin: turn < 0 ? -SIN : SIN };
}

/** Gives each agent its starting spot: the first on its point, and later ones in a spiral around it. */
export function createSpreader(world: World): (spec: AgentSpec) => Spot {
  const spirals = new Map<string, Spiral>();
  return (spec) => {
    const spiral = spirals.get(String(spec.at)) ?? startSpiral(world, spec);
    spirals.set(String(spec.at), spiral);
    const { centre, count, x, z, sin } = spiral;
    const spot = new Spot().copy(centre);
    const radius = count === 0 ? 0 : SPACING * Math.sqrt(count + 1);
    spot.x += x * radius;
    spot.z += z * radius;
    spot.reachFrom(world, centre);
    // The door may have shut by the time that a wave arrives.
    if (spec.wave >= 0) leaveDoorway(world, spot);
    [spiral.x, spiral.z] = [x * COS - z * sin, x * sin + z * COS];
    spiral.count++;
    return spot;
  };
}
