import { definePlugin } from '../../api/engine.ts';

export default definePlugin({
  name: 'noGoal',
  goals: {
    none: {
      about: 'none',
      bystands: true,
      keepsPosts: true,
      plan: { states: { carryOn: { doing: () => 'Going about their business' } } },
      endings: [],
      hasWon: () => null,
    },
  },
});
