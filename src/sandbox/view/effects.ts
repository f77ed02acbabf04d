import { Color, Matrix4, Quaternion, Vector3 } from 'three';
import type { SimEvent } from '../../core/events.ts';
import { randomStream } from '../../core/random.ts';
import type { Point } from '../../core/vec3.ts';
import { raised } from './draw/ink.ts';
import { part, standing } from './draw/model.ts';
import { GO_GREEN } from './palette.ts';
import { ageOf, type Picture } from './picture.ts';

const FLASH_TICKS = 1.6;
const TRACER_TICKS = 3;
const IMPACT_TICKS = 7;
const BLAST_TICKS = 12;
const HEAL_TICKS = 24;

const FORWARD = new Vector3(0, 0, 1);
const FLASH = new Color('#ffa21f');
const CORE = new Color('#fffbe6');
const SPARKS = { wall: new Color('#ffe2a8'), shield: new Color('#bfeaff'), body: new Color('#ff4d42') };
const PLUS = [
  part('glow', GO_GREEN, [0, 0, 0], [0.3, 0.09, 0.09]),
  part('glow', GO_GREEN, [0, 0, 0], [0.09, 0.3, 0.09]),
  part('glow', GO_GREEN, [0, 0, 0], [0.09, 0.09, 0.3]),
];

function stretched(from: Vector3, to: Vector3, thickness: number): Matrix4 {
  const along = to.clone().sub(from);
  const size = new Vector3(thickness, thickness, along.length());
  return new Matrix4().compose(
    from.clone().lerp(to, 0.5),
    new Quaternion().setFromUnitVectors(FORWARD, along.normalize()),
    size,
  );
}

function burst(picture: Picture, event: SimEvent & { agent: string }, at: Point, colour: Color): void {
  const share = ageOf(picture, event) / IMPACT_TICKS;
  if (share >= 1) return;
  const random = randomStream(event.tick, event.agent);
  const size = 0.15 * (1 - share);
  for (let i = 0; i < 7; i++) {
    const flight = new Vector3(random() - 0.5, random() - 0.2 - share * 0.5, random() - 0.5);
    const place = flight.multiplyScalar(1.3 * Math.sqrt(share)).add(new Vector3(...at));
    picture.things.put('spark', colour, new Matrix4().makeScale(size, size, size).setPosition(place));
  }
}

function drawShot(picture: Picture, shot: SimEvent & { type: 'shot' }): void {
  const { things, ink, actors, shows } = picture;
  const age = ageOf(picture, shot);
  if (age >= IMPACT_TICKS) return;
  const shooter = actors.get(shot.agent);
  const [from, to] = [shooter?.muzzle ?? new Vector3(...shot.from), new Vector3(...shot.to)];
  const seen = shows(shooter?.at ?? shot.from);
  const hitSeen = shows(raised(shot.to, -1));
  if (age < FLASH_TICKS && seen) {
    const ahead = (metres: number): Vector3 => to.clone().sub(from).setLength(metres).add(from);
    things.put('spark', FLASH, stretched(from, ahead(0.65), 0.26));
    things.put('spark', CORE, stretched(from, ahead(0.3), 0.3));
    if (shooter) ink.pen('#ffc861', 0.55).pool([from.x, shooter.at[1], from.z], 1.9);
  }
  if (age < TRACER_TICKS && (seen || hitSeen)) {
    const share = age / TRACER_TICKS;
    const colour = new Color(shooter?.style.colour ?? FLASH);
    things.put('glow', colour, stretched(from.clone().lerp(to, share * share), to, 0.06 * (1 - share * 0.7)));
  }
  if (hitSeen) burst(picture, shot, shot.to, SPARKS[shot.shielded ? 'shield' : shot.struck ? 'body' : 'wall']);
}

function drawBlast(picture: Picture, blast: SimEvent & { type: 'blast' }): void {
  const share = ageOf(picture, blast) / BLAST_TICKS;
  if (share >= 1 || !picture.shows(blast.at)) return;
  picture.ink.pen('#ffa21f', 1 - share).pool(blast.at, blast.radius);
  picture.ink.pen('#fffbe6', 1 - share).ring(blast.at, blast.radius * Math.sqrt(share), 0.25);
  burst(picture, blast, raised(blast.at, 0.6), FLASH);
}

export function drawEffects(picture: Picture): void {
  for (const event of picture.events) {
    if (event.type === 'shot') drawShot(picture, event);
    if (event.type === 'blast') drawBlast(picture, event);
    if (event.type !== 'melee' && event.type !== 'heal' && event.type !== 'revive') continue;
    const target = picture.actors.get(event.target);
    if (!target || !picture.shows(target.at)) continue;
    const share = ageOf(picture, event) / HEAL_TICKS;
    if (event.type === 'melee') burst(picture, event, raised(target.at, 1.3), CORE);
    else if (share < 1) {
      picture.ink.pen(GO_GREEN, 1 - share).ring(target.at, 0.5 + share, 0.12);
      picture.things.draw(PLUS, standing(raised(target.at, 1.9 + share), share * 3));
    }
  }
}
