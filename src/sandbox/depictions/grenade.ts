import { Color, Matrix4 } from 'three';
import { randomStream } from '../../core/random.ts';
import { TICKS_PER_SECOND } from '../../core/units.ts';
import type { Point } from '../../core/vec3.ts';
import { keyOf } from '../session/things.ts';
import { around, between, raised } from '../view/draw/ink.ts';
import { type Model, part, standing } from '../view/draw/model.ts';
import { ALARM_RED } from '../view/palette.ts';
import { ageOf, type Picture } from '../view/picture.ts';
import type { Depiction, Painter } from './depiction.ts';

const FLASH_TICKS = 10;
const PUFFS = 16;
const WHITE = new Color('#ffffff');
const SMOKE = new Color('#d5d9df');
const KINDS = ['frag', 'flash', 'smoke'] as const;
const COLOURS = { frag: ALARM_RED, flash: '#fff3a8', smoke: '#aab3c0' };

// Larger than life, so that they read from the usual distance.
const can = (band: string): Model => [
  part('tube', '#2b303d', [0, 0.18, 0], [0.22, 0.38, 0.22]),
  part('spark', band, [0, 0.18, 0], [0.32, 0.2, 0.32]),
];
const MODELS = {
  frag: [
    part('ball', '#4d5c2b', [0, 0.16, 0], [0.32, 0.38, 0.32]),
    part('spark', ALARM_RED, [0, 0.37, 0], [0.14, 0.14, 0.14]),
  ],
  flash: can(COLOURS.flash),
  smoke: can(COLOURS.smoke),
};
const STAR: Model = [part('spark', COLOURS.flash, [0, 0, 0], [0.17, 0.17, 0.17])];

/** Each spawned entity with this component, placed between two ticks. */
function spawned(
  { moment: { previous, current, alpha }, shows }: Picture,
  name: string,
): { key: string; at: Point; values: Record<string, unknown> }[] {
  return current.things.flatMap((view) => {
    const values = view.components[name];
    if (!values || !shows(raised(view.pos, -1))) return [];
    const before = previous.things.find(({ entity, components }) => entity === view.entity && components[name]);
    return { key: keyOf(view), at: between(before?.pos ?? view.pos, view.pos, alpha), values };
  });
}

function drawCloud({ things, seconds }: Picture, key: string, centre: Point, radius: number): void {
  const random = randomStream(0, key);
  for (let i = 0; i < PUFFS; i++) {
    const size = radius * (0.55 + 0.3 * random());
    const at = around(raised(centre, random() - 0.4), i * 2.4 + seconds * 0.15, radius * 0.7 * Math.sqrt(i / PUFFS));
    things.put('haze', SMOKE, new Matrix4().makeScale(size, size * 0.8, size).setPosition(...at));
  }
}

const paint: Painter = (picture) => {
  const { things, ink, overInk, actors, shows, seconds } = picture;
  for (const { at, values } of spawned(picture, 'grenade'))
    things.draw(MODELS[KINDS[Number(values.kind)]] ?? [], standing(at));
  for (const { key, at, values } of spawned(picture, 'cloud')) drawCloud(picture, key, at, Number(values.radius));
  for (const event of picture.events) {
    const age = ageOf(picture, event);
    if (
      event.type === 'grenade' &&
      shows(event.at) &&
      age < (picture.scene.tuning[event.kind]?.fuse ?? 0) * TICKS_PER_SECOND
    )
      overInk.pen(COLOURS[event.kind], 0.8).ring(event.at, 0.55 + 0.1 * Math.sin(age), 0.1, { sides: 16 });
    if (event.type !== 'flash' || age >= FLASH_TICKS || !shows(event.at)) continue;
    const left = 1 - age / FLASH_TICKS;
    ink.pen('#ffffff', left).pool(event.at, event.radius);
    overInk.pen(COLOURS.flash, left).ring(event.at, event.radius * Math.sqrt(1 - left), 0.3, { sides: 48 });
    things.put(
      'spark',
      WHITE,
      new Matrix4().makeScale(2 * left, 2 * left, 2 * left).setPosition(...raised(event.at, 0.4)),
    );
  }
  for (const { view, at, height, down } of actors.values()) {
    if (!view.components?.stunned || down || !shows(at)) continue;
    for (let i = 0; i < 4; i++)
      things.draw(STAR, standing(around(raised(at, height + 0.1), seconds * 5 + (i * Math.PI) / 2, 0.42)));
  }
};

/** How far each live grenade will reach, and when. */
const reach: Painter = (picture, hud) => {
  const { overInk, scene, time } = picture;
  for (const { at, values } of spawned(picture, 'grenade')) {
    const kind = KINDS[Number(values.kind)];
    overInk.pen(COLOURS[kind], 0.8).ring(at, scene.tuning[kind].radius, 0.08, { sides: 48 });
    const left = Math.max(0, Number(values.burstsAt) - time) / TICKS_PER_SECOND;
    hud.tag(at, `${kind} from ${values.thrower} · ${left.toFixed(1)} s`, COLOURS[kind]);
  }
  for (const { at, values } of spawned(picture, 'cloud'))
    overInk.pen(COLOURS.smoke, 0.8).ring(at, Number(values.radius), 0.08);
};

export default {
  paint,
  drawsSpawned: ['grenade', 'cloud'],
  overlays: {
    grenades: {
      label: 'Grenades’ reach',
      paint: reach,
      isOffered: ({ agents }) => agents.some(({ frags, flashes, smokes }) => frags || flashes || smokes),
    },
  },
  marks: { grenade: { glyph: '✸' } },
} satisfies Depiction;
