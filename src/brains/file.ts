import { kit, type Outlook, type Point, type Self, type World } from './api.ts';
import { groundBeside, headingTo, stepped } from './points.ts';
import { bearsShield } from './shooting.ts';

/** Those of its squad who stand, in the order of a file: shields first, then the shortest weapons. */
export function fileOf(world: World, { self, teammates }: Outlook): Self[] {
  const rank = ({ entity, range }: Self): number => (bearsShield(world, entity) ? 0 : range);
  return [self, ...teammates.filter(({ inSquad, standing }) => inSquad && standing)].sort(
    (a, b) => rank(a) - rank(b) || a.entity - b.entity,
  );
}

/** The place `back` metres behind the head of a file that faces `threat`, or as near to it as the walls allow. */
export function placeBehind(world: World, head: Point, threat: Point, back: number, aside = 0): Point {
  const place = stepped(head, headingTo(head, threat), -back, aside);
  return groundBeside(world, head, place) ?? head;
}

/** The widest gap between one of a file and the next. */
export function widestGap(file: readonly Self[]): number {
  return Math.max(0, ...file.slice(1).map(({ pos }, i) => kit.distance(pos, file[i].pos)));
}
