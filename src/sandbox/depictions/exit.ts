import { GO_GREEN } from '../view/palette.ts';
import type { Depiction } from './depiction.ts';

export default {
  things: {
    exit: {
      tool: { label: 'Exit', key: 'x', hint: 'Click where the bags leave.' },
      figure({ at, radius }) {
        const reach = Number(radius);
        return ({ ink }) => {
          ink.pen(GO_GREEN, 0.1).ring(at, reach, reach);
          ink.pen(GO_GREEN, 0.8);
          for (let i = 0; i < 12; i++) ink.ring(at, reach, 0.1, { turn: (i * Math.PI) / 6, share: 1 / 18 });
        };
      },
    },
  },
} satisfies Depiction;
