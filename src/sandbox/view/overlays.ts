import { Color, MathUtils } from 'three';
import { CROUCHED_EYE_HEIGHT, EYE_HEIGHT } from '../../core/units.ts';
import { type Point, Vec3 } from '../../core/vec3.ts';
import type { AgentInsight } from '../../core/views.ts';
import { openBarriers } from '../../level/barriers.ts';
import { castRay } from '../../level/sight.ts';
import { OWN_OVERLAYS } from '../depictions/index.ts';
import type { Overlay } from '../session/moment.ts';
import { around, distance, raised } from './draw/ink.ts';
import type { Hud } from './hud/hud.ts';
import { type Actor, ageOf, type Picture } from './picture.ts';
import { groundTriangles } from './place/ground.ts';

const NOISE_TICKS = 24;
const SIGHT_RAYS = 48;
/** How many of the best cover points have their score written, and how many its factors too. */
const SCORED = 10;
const EXPLAINED = 1;
const BELIEF = '#f078d8';

function minds({ moment, actors, shows }: Picture): [Actor, AgentInsight][] {
  return [...moment.insights].flatMap(([id, insight]) => {
    const actor = actors.get(id);
    return actor && !actor.down && shows(actor.at) ? [[actor, insight]] : [];
  });
}

function navmesh({ level, ink, shows }: Picture): void {
  if (!level) return;
  for (const { corners, polygon } of groundTriangles(level)) {
    if (!shows(corners[0])) continue;
    ink.pen(level.nav.door[polygon] >= 0 ? '#ffb938' : '#19b5d8', 0.25 + (polygon % 4) * 0.05).triangle(...corners);
    ink.pen('#0b5f78', 0.6).line(corners[1], corners[2], 0.05);
  }
}

function paths(picture: Picture): void {
  for (const [actor, { route }] of minds(picture)) {
    const ink = picture.overInk.pen(actor.style.colour, !picture.selected || actor === picture.selected ? 0.9 : 0.5);
    ink.path([actor.at, ...route], 0.09);
    route.forEach((corner, i) => {
      ink.ring(corner, i === route.length - 1 ? 0.32 : 0.1, 0.1, { sides: 12 });
    });
  }
}

function sight(picture: Picture): void {
  const { level, ink, selected } = picture;
  const open = openBarriers(picture.moment.current);
  for (const [actor, { sight: cone }] of minds(picture)) {
    const eye = raised(actor.at, actor.view.crouched ? CROUCHED_EYE_HEIGHT : EYE_HEIGHT);
    const edge = Array.from({ length: SIGHT_RAYS + 1 }, (_, i): Point => {
      const yaw = actor.yaw + MathUtils.degToRad(cone.halfAngle) * ((2 * i) / SIGHT_RAYS - 1);
      const end = new Vec3().load(around(eye, yaw, cone.range));
      if (level) castRay(level, open, new Vec3().load(eye), end);
      return [end.x, actor.at[1], end.z];
    });
    ink.pen(actor.style.colour, actor === selected ? 0.45 : 0.22);
    for (let i = 0; i < SIGHT_RAYS; i++) ink.triangle(actor.at, edge[i], edge[i + 1], 0.4);
    if (actor === selected) ink.pen(actor.style.colour, 0.8).path([actor.at, ...edge, actor.at], 0.05);
  }
}

function noises(picture: Picture): void {
  // A burst of shots is one ring, or the screen would be all rings.
  const latest = new Map(picture.events.filter((event) => event.type === 'noise').map((event) => [event.agent, event]));
  for (const noise of latest.values()) {
    const share = ageOf(picture, noise) / NOISE_TICKS;
    if (share >= 1) continue;
    picture.overInk.pen('#ffd04d', 0.8 * (1 - share)).ring(noise.at, noise.radius, 0.1, { sides: 64 });
    picture.overInk.ring(noise.at, 0.7 + share * 1.2, 0.06);
  }
}

function beliefs({ selected, moment, actors, overInk }: Picture, hud: Hud): void {
  for (const belief of (selected && moment.insights.get(selected.view.id)?.beliefs) ?? []) {
    const truth = actors.get(belief.agent);
    overInk.pen(BELIEF).ring(belief.pos, 0.8, 0.14, { sides: 4 });
    if (truth && distance(truth.at, belief.pos) > 0.8) {
      overInk.dashes(belief.pos, truth.at, 0.08);
      overInk.ring(truth.at, 0.2, 0.2, { sides: 12 });
    }
    const when = belief.visible
      ? 'in sight'
      : `${belief.source} ${belief.age < 1 ? 'just now' : `${belief.age.toFixed(0)} s ago`}`;
    hud.tag(belief.pos, `${belief.awareness < 1 ? 'someone?' : (truth?.view.role ?? belief.agent)} · ${when}`, BELIEF);
  }
}

function cover({ selected, moment, overInk }: Picture, hud: Hud): void {
  const ranked = (selected && moment.insights.get(selected.view.id)?.cover) ?? [];
  ranked.forEach(({ pos, low, score, factors, held }, rank) => {
    const merit = 1 - rank / ranked.length;
    const colour = new Color('#ff6b5e').lerpHSL(new Color('#4be08a'), merit).getStyle();
    const radius = 0.16 + 0.22 * merit;
    overInk.pen(colour, 0.9).ring(pos, radius, low ? 0.09 : radius, { sides: 12 });
    if (held) overInk.pen('#ffffff').ring(pos, 0.55, 0.07);
    const reasons = Object.entries(factors).map(
      ([name, value]) => `${name} ${value < 0 ? '' : '+'}${value.toFixed(2)}`,
    );
    const lines = [score.toFixed(2) + (held ? ' · held' : ''), ...(rank < EXPLAINED ? reasons : [])];
    if (rank < SCORED || held) hud.tag(pos, lines.join('\n'), colour);
  });
}

function parts({ actors, overInk, shows }: Picture, hud: Hud): void {
  const cast = [...actors.values()].filter(({ view, down, at }) => view.part !== null && !down && shows(at));
  for (const { view, at, style } of cast) {
    const leader = cast.find((other) => other.view.team === view.team && other.view.leader);
    if (leader) overInk.pen(style.colour, 0.6).dashes(leader.at, at, 0.05);
    hud.tag(at, `${style.symbol} ${view.part}`, style.colour);
  }
}

const PAINTERS: Record<Overlay, (picture: Picture, hud: Hud) => void> = {
  navmesh,
  paths,
  sight,
  noises,
  cover,
  beliefs,
  parts,
};

export function drawOverlays(picture: Picture, hud: Hud): void {
  for (const [name, paint] of Object.entries(PAINTERS)) if (picture.moment.overlays.has(name)) paint(picture, hud);
  for (const [name, { paint }] of OWN_OVERLAYS) if (picture.moment.overlays.has(name)) paint(picture, hud);
}
