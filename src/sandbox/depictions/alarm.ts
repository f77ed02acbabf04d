import type { Thing } from '../../core/things.ts';
import { around, raised } from '../view/draw/ink.ts';
import { ALONG_Z, type Model, part, standing } from '../view/draw/model.ts';
import { ALARM_RED } from '../view/palette.ts';
import type { Building } from '../view/place/building.ts';
import { GUNMETAL, WALL_REACH } from '../view/place/fixture-models.ts';
import type { Depiction, Painter } from './depiction.ts';

const ALARM_PANEL: Model = [
  part('box', GUNMETAL, [0, 0.8, 0.03], [0.08, 1.6, 0.06]),
  part('soft', '#c8372d', [0, 1.3, 0.07], [0.42, 0.52, 0.16]),
  part('tube', '#f4f1e6', [0, 1.3, 0.15], [0.2, 0.04, 0.2], ALONG_Z),
];

function beacon(lit: boolean): Model {
  return [part(lit ? 'spark' : 'ball', lit ? ALARM_RED : '#7c2622', [0, 1.7, 0.07], [0.26, 0.3, 0.26])];
}

const BEACONS = [beacon(false), beacon(true)];

function figure({ at }: Thing, _index: number, building: Building): Painter {
  const wall = building.wallNear(at, WALL_REACH) ?? { at: around(at, Math.PI, 0.5), yaw: 0 };
  const place = standing(wall.at, wall.yaw);
  return ({ things, ink, moment, seconds }) => {
    things.draw(ALARM_PANEL, place);
    things.draw(BEACONS[Number(moment.current.alarm)], place);
    if (!moment.current.alarm) return;
    ink.pen(ALARM_RED, 0.45).pool(wall.at, 2.5);
    for (const turn of [seconds * 4, seconds * 4 + Math.PI]) {
      ink.triangle(raised(wall.at, 1.66), around(wall.at, turn - 0.3, 5), around(wall.at, turn + 0.3, 5), 0);
    }
  };
}

export default {
  things: { alarmPanel: { figure, tool: { label: 'Alarm', key: 'l', hint: 'Click in front of a wall.' } } },
  marks: { alarm: { glyph: '⚠' } },
} satisfies Depiction;
