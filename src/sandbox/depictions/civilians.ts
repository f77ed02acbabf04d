import { isInShipped } from '../../core/names.ts';
import type { Thing } from '../../core/things.ts';
import { around, distance } from '../view/draw/ink.ts';
import { type Model, part, standing } from '../view/draw/model.ts';
import { ALARM_RED, STATE_COLOURS } from '../view/palette.ts';
import type { Actor, Picture } from '../view/picture.ts';
import { ageOf } from '../view/picture.ts';
import type { Building } from '../view/place/building.ts';
import { GUNMETAL, WALL_REACH } from '../view/place/fixture-models.ts';
import type { Depiction, Painter } from './depiction.ts';

const PHONE_BLUE = '#3f8fe0';
const REFUGE = '#9fd0f5';
const SHOUT_TICKS = 16;

const PHONE: Model = [
  part('box', GUNMETAL, [0, 0.7, 0.03], [0.08, 1.4, 0.06]),
  part('soft', PHONE_BLUE, [0, 1.35, 0.1], [0.5, 0.7, 0.22]),
  part('box', '#f4f1e6', [0.09, 1.3, 0.21], [0.16, 0.22, 0.02]),
  // The receiver.
  part('soft', '#16181d', [-0.12, 1.36, 0.25], [0.07, 0.42, 0.07]),
  ...[1.19, 1.53].map((y) => part('ball', '#16181d', [-0.12, y, 0.24], [0.14, 0.13, 0.14])),
];

function phone({ at }: Thing, _index: number, building: Building): Painter {
  const wall = building.wallNear(at, WALL_REACH) ?? { at: around(at, Math.PI, 0.5), yaw: 0 };
  const place = standing(wall.at, wall.yaw);
  return ({ things }) => things.draw(PHONE, place);
}

function refuge({ at }: Thing): Painter {
  return ({ ink }) => {
    ink.pen(REFUGE, 0.12).ring(at, 1.5, 1.5);
    ink.pen(REFUGE, 0.8).ring(at, 1.5, 0.08);
    for (const yaw of [0, Math.PI / 2]) ink.line(around(at, yaw, 0.7), around(at, yaw + Math.PI, 0.7), 0.22);
  };
}

/** Anyone else who is in a state of one of these names is in a user's own. */
const civiliansIn = ({ actors, scene, shows }: Picture): Actor[] =>
  [...actors.values()].filter(({ index, at }) => scene.agents[index]?.civilian === 1 && shows(at));

/** A shout shows as a ring that spreads, and whoever goes for help as a sign: those two decide a quiet heist. */
const paint: Painter = (picture, hud) => {
  const { actors, ink, shows, scene } = picture;
  for (const event of picture.events) {
    const shouter = event.type === 'shoutDown' && actors.get(event.agent);
    const share = ageOf(picture, event) / SHOUT_TICKS;
    if (!shouter || share >= 1 || !shows(shouter.at)) continue;
    ink
      .pen(shouter.style.colour, 0.7 * (1 - share))
      .ring(shouter.at, 0.5 + share * (scene.tuning?.hostages?.shout ?? 12), 0.16, { sides: 48 });
  }
  for (const { view, at } of civiliansIn(picture)) {
    if (isInShipped(view, 'calling') || isInShipped(view, 'INTERACTING')) hud.tag(at, '☎ for help', ALARM_RED);
  }
};

const MOODS = {
  staring: STATE_COLOURS.ALERT,
  frozen: '#ff9d4d',
  calling: ALARM_RED,
  fleeing: '#f078d8',
  hiding: '#9aa7b8',
  watched: '#58d68d',
  unwatched: ALARM_RED,
  tied: STATE_COLOURS.STANDBY,
};

/** What each civilian is up to, and who keeps each hostage down. */
const moods: Painter = (picture, hud) => {
  const { actors, overInk, scene } = picture;
  const intruders = new Set(
    scene.teams.flatMap(({ name, goal }) => (goal === 'heist' || goal === 'escape' ? name : [])),
  );
  const captors = [...actors.values()].filter(({ view, down }) => !down && intruders.has(view.team));
  for (const actor of civiliansIn(picture)) {
    const mood = (Object.keys(MOODS) as (keyof typeof MOODS)[]).findLast((name) => isInShipped(actor.view, name));
    if (!mood) continue;
    overInk.pen(MOODS[mood], 0.55).ring(actor.at, 0.5, 0.5, { sides: 16 });
    if (mood !== 'watched') hud.tag(actor.at, mood, MOODS[mood]);
    const [nearest] =
      mood === 'watched' ? captors.toSorted((a, b) => distance(a.at, actor.at) - distance(b.at, actor.at)) : [];
    if (nearest) overInk.pen(MOODS.watched, 0.5).dashes(nearest.at, actor.at, 0.05);
  }
};

export default {
  things: {
    phone: {
      figure: phone,
      tool: { label: 'Phone', hint: 'Click in front of a wall. Civilians call the police from it.' },
    },
    refuge: { figure: refuge, tool: { label: 'Refuge', hint: 'Click where civilians who flee leave the level.' } },
  },
  paint,
  overlays: {
    civilians: {
      label: 'Civilians and hostages',
      paint: moods,
      isOffered: ({ agents }) => agents.some(({ civilian }) => civilian === 1),
    },
  },
  marks: {
    standoff: { glyph: '◷', when: (event) => event.type === 'standoff' && event.on },
    shoutDown: { glyph: '‼', minor: true, when: (event) => event.type === 'shoutDown' && event.hostages?.length > 0 },
    hostage: { glyph: '∞', minor: true, when: (event) => event.type === 'hostage' && event.action !== 'slipped' },
    // A crowd takes fright all at once, and only the brave change the story.
    fright: { glyph: '☎', minor: true, when: (event) => event.type === 'fright' && event.temper === 'brave' },
  },
} satisfies Depiction;
