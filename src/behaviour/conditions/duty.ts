import { NO_PART, OrderCode, Stay } from '../../components/codes.ts';
import type { Condition } from '../../components/contracts.ts';
import type { World } from '../../components/world.ts';
import { ORDERS } from '../../core/commands.ts';
import { isWithinWalk } from '../../mechanics/reach.ts';
import { onNews } from './table.ts';

const STAYING = ORDERS.length;

function orderOf({ components: { order } }: World, agent: number): number {
  return order.stay[agent] === Stay.arrived ? STAYING : order.kind[agent];
}

const told = (is: number, what: string): Condition => ({
  about: `it was told to ${what}`,
  not: `it was not told to ${what}`,
  given: 'ordered',
  of: orderOf,
  is,
});

/** Each part of a tactic, and each goal, adds a condition of its own to these. */
export const DUTY_CONDITIONS = onNews({
  ordered: {
    about: 'it is under an order',
    not: 'it is under no order',
    test: (world, agent) => world.components.order.kind[agent] !== OrderCode.free,
  },
  orderFollow: told(OrderCode.follow, 'follow the leader'),
  orderHold: told(OrderCode.hold, "hold for the leader's cue"),
  orderGuard: told(OrderCode.guard, 'guard a teammate'),
  orderGoTo: told(OrderCode.goTo, 'go somewhere'),
  orderUse: told(OrderCode.use, 'use something'),
  orderStay: { ...told(STAYING, 'stay where it is'), about: 'it has arrived where it was told to stay' },
  nearWard: {
    about: 'it is beside the teammate that it guards',
    not: 'it is away from the teammate that it guards',
    given: 'ordered',
    test(world, agent) {
      const { order, position } = world.components;
      if (order.kind[agent] !== OrderCode.guard) return false;
      return isWithinWalk(world, position, agent, position, order.target[agent], world.tuning.orders.besideWard);
    },
  },
  hasPart: {
    about: "it has a part in its squad's tactic",
    not: 'it has no part in a tactic',
    test: (world, agent) => world.components.part.code[agent] !== NO_PART,
  },
  squadSaysGo: {
    about: 'its squad has called for the moving half of its part',
    not: 'its squad has not called for it to move',
    given: 'hasPart',
    test: (world, agent) => world.components.part.go[agent] !== 0,
  },
});
