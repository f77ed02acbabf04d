import { definePlugin } from '../../api/engine.ts';

export default definePlugin({
  name: 'noGoal',
  goals: {
    none: {
      about: 'none',
      bystands: true,
      keepsPosts: true,
      plan: { states: { carryOn: { hidden: true } } },
      endings: [],
      hasWon: () => null,
    },
  },
});
