import * as z from 'zod/mini';
import { FINDABLE_LINK_KINDS, LINK_KINDS, LOOKS } from '../../core/geometry.ts';
import { DOOR_HEIGHT } from '../../core/units.ts';
import { LIMITS } from '../limits.ts';
import {
  about,
  amount,
  coordinate,
  defaulted,
  listOf,
  metres,
  name,
  optional,
  point,
  seconds,
  spot,
  whole,
} from './fields.ts';

export const STOREY_HEIGHT = 3.6;
export const SLAB_THICKNESS = 0.2;
export const WALL_THICKNESS = 0.2;
/** Hides a crouched agent, who can stand to fire over it. */
export const LOW_COVER_HEIGHT = 1.1;
export const SIDES = ['north', 'east', 'south', 'west'] as const;

const look = about('How the sandbox draws it. Every look is solid and opaque.', z.enum(LOOKS));
const direction = z
  .union([z.enum(['x', 'z']), spot])
  .check(
    z.refine(
      (value) => typeof value === 'string' || Math.abs(value[0]) + Math.abs(value[1]) > 1e-9,
      'a direction cannot be [0, 0].',
    ),
  );
const along = optional(direction, 'The way that the wall runs: "x", "z" or [x, z]. Found from the wall unless given.');
const turn = optional(direction, 'Turns it about its middle until its x axis points this way, as [x, z].');
const sides = optional(direction, 'The way that two of its sides run, as [x, z]. Its east is that way.');
const y = defaulted(coordinate, 0, 'The height of the floor.');
const corners = { from: about('[x, z]', spot), to: spot };
const wallSize = {
  y,
  height: defaulted(metres(0.01), 3.4, 'The default reaches the underside of a floor 3.6 m up.'),
  thickness: defaulted(metres(0.01), WALL_THICKNESS, 'Centred on the line of the wall.'),
  look: z.prefault(look, 'wall'),
};

const floor = z.strictObject({
  ...corners,
  along: sides,
  y,
  thickness: defaulted(metres(0.01), SLAB_THICKNESS, 'Downward from y.'),
  look: z.prefault(look, 'floor'),
  holes: listOf(z.strictObject(corners), 100, 'Rectangles to leave out.'),
});

const room = z.strictObject({
  name: optional(name, 'Shown as a label.'),
  ...corners,
  along: sides,
  ...wallSize,
  floor: defaulted(z.enum([...LOOKS, 'none']), 'floor', 'The look of its floor, or "none".'),
  open: listOf(z.enum(SIDES), 4, 'Sides with no wall. North is toward -z, east toward +x.'),
});

const stair = z.strictObject({
  from: about('The middle of one end.', point),
  to: point,
  width: z.prefault(metres(1), 2),
  rails: defaulted(z.boolean(), true, 'A parapet round the hole in the upper floor.'),
});

const door = z.strictObject({
  id: name,
  at: optional(point, 'The middle of the threshold. Leave it out for a door that the mesh marks.'),
  along,
  width: optional(amount(0.5, 20, 'm'), '1.2 unless given, or marked in the mesh.'),
  locked: optional(z.boolean(), 'False unless it has a `key`.'),
  key: optional(name, 'The id of the item that unlocks it. A door with a key cannot be picked.'),
  lockTime: optional(seconds(), 'Its own time to be picked, or unlocked with its key.'),
  open: defaulted(z.boolean(), false, 'Whether it starts open.'),
});

const opening = { at: about('Its middle, at the foot of the wall.', point), along, width: z.prefault(metres(0.1), 2) };

const prop = z.strictObject({
  look,
  at: about('The middle of its base.', point),
  size: optional(z.tuple([metres(0.01), metres(0.01), metres(0.01)]), '[x, y, z]. Each look has a usual size.'),
  turned: defaulted(z.boolean(), false, 'A quarter turn: swaps the x and z sizes.'),
  along: turn,
  count: defaulted(whole(1, 1000), 1, 'Copies in a row.'),
  step: optional(spot, '[x, z] from one copy to the next.'),
});

const link = z.strictObject({
  id: name,
  kind: about('A ladder and a mantle go both ways. A drop goes only down.', z.enum(LINK_KINDS)),
  from: about('On walkable ground.', point),
  to: about('On walkable ground.', point),
});

const obstacle = z.strictObject({
  id: name,
  min: optional(point, 'Leave it and "max" out for an obstacle that the mesh marks.'),
  max: z.optional(point),
  along: turn,
  present: defaulted(z.boolean(), true, 'Whether it is there at the start.'),
  health: optional(
    amount(1, 1_000_000),
    'The damage from shots and blasts that destroys it. Without it, nothing does.',
  ),
  glass: optional(z.boolean(), 'It stops feet and shots, but not eyes.'),
  look: z.optional(look),
});

const mesh = z.strictObject({
  file: about('A .glb, .gltf or .obj file, relative to the scene file.', z.string().check(z.minLength(1))),
  scale: defaulted(amount(0.0001, 10_000), 1, 'Metres in one unit of the file.'),
  up: defaulted(z.enum(['y', 'z']), 'y', 'The axis that points up in the file.'),
});

export const levelSchema = z.strictObject({
  boxes: listOf(
    z.strictObject({ min: point, max: point, along: turn, look: z.optional(look) }),
    LIMITS.boxes,
    'Solid boxes.',
  ),
  mesh: z.optional(mesh),
  floors: listOf(floor, LIMITS.shapes, 'Slabs. A later one replaces an earlier one where they overlap.'),
  rooms: listOf(room, LIMITS.shapes, 'A floor and four walls. Neighbours share a wall.'),
  walls: listOf(z.strictObject({ ...corners, ...wallSize }), LIMITS.shapes, 'Straight walls, at any angle.'),
  stairs: listOf(stair, LIMITS.shapes, 'Straight flights. Each cuts its own hole in the floor above.'),
  doors: listOf(door, LIMITS.shapes, 'Each cuts its own doorway in `walls` and `rooms`.'),
  windows: listOf(
    z.strictObject({
      ...opening,
      sill: z.prefault(metres(0), LOW_COVER_HEIGHT),
      top: z.prefault(metres(0.1), DOOR_HEIGHT),
    }),
    LIMITS.shapes,
    'Holes to see and shoot through.',
  ),
  gaps: listOf(
    z.strictObject({ ...opening, top: optional(metres(0.1), 'Leaves the wall above this height.') }),
    LIMITS.shapes,
    'Openings with no door.',
  ),
  props: listOf(prop, LIMITS.boxes, 'Furniture and vehicles, as boxes.'),
  links: listOf(link, LIMITS.shapes, 'Ladders, drops and mantles.'),
  findLinks: listOf(
    z.enum(FINDABLE_LINK_KINDS),
    FINDABLE_LINK_KINDS.length,
    'Kinds of link that the bake adds wherever they fit.',
  ),
  obstacles: listOf(obstacle, LIMITS.objects, 'Boxes that can come and go in a run.'),
});

export type LevelFile = z.output<typeof levelSchema>;
