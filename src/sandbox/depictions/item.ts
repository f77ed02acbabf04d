import { Vector3 } from 'three';
import { type Thing, thingsIn } from '../../core/things.ts';
import type { Point } from '../../core/vec3.ts';
import { raised } from '../view/draw/ink.ts';
import { ALONG_Z, type Model, part, standing } from '../view/draw/model.ts';
import { KEY_GOLD } from '../view/palette.ts';
import type { Picture } from '../view/picture.ts';
import type { Depiction, Painter } from './depiction.ts';

const CARRIED_SCALE = new Vector3(0.6, 0.6, 0.6);

/** Whatever the item is called, it is the key to something. */
const KEY: Model = [
  part('tube', KEY_GOLD, [-0.28, 0, 0], [0.4, 0.09, 0.4], ALONG_Z),
  part('tube', '#3a2c08', [-0.28, 0, 0], [0.16, 0.11, 0.16], ALONG_Z),
  part('glow', KEY_GOLD, [0.18, 0, 0], [0.6, 0.1, 0.09]),
  ...[0.24, 0.42].map((x) => part('glow', KEY_GOLD, [x, -0.12, 0], [0.1, 0.18, 0.09])),
];

function whereIs({ placed, actors }: Picture, item: Thing): { at: Point; holder: string | null } | null {
  const shown = placed.find(({ key }) => key === item.id);
  const holder = (shown?.view ? shown.view.components.item?.holder : item.heldBy) as string | undefined;
  if (!holder) return { at: shown?.at ?? item.at, holder: null };
  const actor = actors.get(holder);
  return actor ? { at: actor.at, holder } : null;
}

function figure(item: Thing): Painter {
  return (picture) => {
    const { things, ink, seconds } = picture;
    const place = whereIs(picture, item);
    if (place?.holder) things.draw(KEY, standing(raised(place.at, 2.2), seconds).scale(CARRIED_SCALE));
    else if (place) {
      things.draw(KEY, standing(raised(place.at, 1), seconds));
      ink.pen(KEY_GOLD, 0.7).pool(place.at, 1);
    }
  };
}

/** Each key, joined to what it has yet to open. */
const keys: Painter = (picture, hud) => {
  const { scene, moment, overInk, shows } = picture;
  const locks = [
    ...scene.level.doors.filter((_, i) => moment.current.doors[i]?.locked),
    ...scene.vaults.filter((_, i) => !moment.current.vaults[i]?.progress),
  ];
  for (const item of thingsIn(scene, 'items')) {
    const place = whereIs(picture, item);
    if (place && shows(place.at))
      hud.tag(place.at, place.holder ? `${item.id} · with ${place.holder}` : item.id, KEY_GOLD);
    for (const { id, at } of locks.filter(({ key }) => key === item.id)) {
      if (place) overInk.pen(KEY_GOLD, 0.8).dashes(place.at, at, 0.08);
      overInk.pen(KEY_GOLD).ring(at, 0.6, 0.1);
      if (shows(at)) hud.tag(at, `${id} needs ${item.id}`, KEY_GOLD);
    }
  }
};

export default {
  things: {
    item: {
      figure,
      tool: { label: 'Key', hint: 'Click where it lies. Then give its id as the key of a door or a vault.' },
    },
  },
  overlays: {
    keys: { label: 'Keys and locks', paint: keys, isOffered: (scene) => thingsIn(scene, 'items').length > 0 },
  },
  marks: { item: { glyph: '⚷' } },
} satisfies Depiction;
