import { type Model, part, row, standing } from '../view/draw/model.ts';
import { BRASS } from '../view/place/props.ts';
import type { Depiction } from './depiction.ts';

function ammoBox(stocked: boolean): Model {
  return [
    part('box', stocked ? '#5d6f3c' : '#4a4f45', [0, 0.15, 0], [0.66, 0.3, 0.4]),
    part('box', '#20261a', [0, 0.3, 0], [0.58, 0.01, 0.32]),
    ...(stocked ? row(0.52, 0.13, (x) => part('box', BRASS, [x, 0.33, 0], [0.08, 0.12, 0.24])) : []),
  ];
}

const BOXES = [ammoBox(false), ammoBox(true)];

export default {
  things: {
    ammoBox: {
      tool: { label: 'Ammo', key: 'm', hint: 'Click to place a box of magazines.' },
      figure({ at }, index) {
        const place = standing(at, 0.2);
        return ({ things, moment }) => things.draw(BOXES[Number(moment.current.ammo[index] > 0)], place);
      },
    },
  },
} satisfies Depiction;
