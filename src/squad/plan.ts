import { NOBODY, Purpose } from '../components/codes.ts';
import type { Goal, PlanState, SquadCondition } from '../components/contracts.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { type MachineDefinition, think } from '../hfsm/index.ts';
import { roll } from '../mechanics/dice.ts';
import { goalOfSquad } from '../mechanics/goals.ts';
import { planSquadTests, runSquadTests, squadMachineBasics } from './machines.ts';
import { isDoneWithPoint, noteArrivals, setObjective } from './objectives.ts';
import { stageMarch } from './stage-march.ts';

const spot = new Spot();

/** True while the squad is still on the way in that the seed picked. */
function followApproach(world: World, squad: number): boolean {
  const { approach, approachStop, leader, team, enemy, hasObjective } = world.components.squad;
  const { approaches } = world.scene.teams[team[squad]];
  if (approaches.length === 0) return false;
  if (world.run.tick[0] === 1) approach[squad] = roll(world, leader[squad], Purpose.plan, approaches.length);
  const stops = approaches[approach[squad]];
  if (enemy[squad] !== NOBODY && goalOfSquad(world, squad).hunts) approachStop[squad] = stops.length;
  if (approachStop[squad] >= stops.length) return false;
  if (hasObjective[squad]) {
    if (!isDoneWithPoint(world, squad)) return true;
    approachStop[squad]++;
  }
  while (approachStop[squad] < stops.length && !spot.load(stops[approachStop[squad]]).settle(world, 2))
    approachStop[squad]++;
  if (approachStop[squad] >= stops.length) return false;
  setObjective(world, squad, spot);
  return true;
}

export const APPROACHING: SquadCondition = {
  about: 'it is still on the way in that the scene gave it',
  not: 'its way in is behind it',
  test: (world, squad) => world.components.squad.approaching[squad] === 1,
};

/** A goal's machine: the way in, and then the goal's own states. */
export function definePlan({ plan }: Goal): MachineDefinition<World> & { states: Record<string, PlanState> } {
  const conditions = Object.entries({ approaching: APPROACHING, ...plan?.conditions });
  const tests = planSquadTests(new Map(conditions));
  const states = plan?.states ?? { waiting: {} };
  return {
    ...squadMachineBasics('plan'),
    conditions: conditions.map(([name]) => name),
    initial: 'approach',
    states: {
      approach: { doing: () => 'Moving in', rules: [{ unless: ['approaching'], go: Object.keys(states)[0] }] },
      ...states,
    },
    actions: plan?.actions,
    gatherConditions: (world, squad) => runSquadTests(world, world.planMinds, squad, tests),
  };
}

export function followPlan(world: World, squad: number): void {
  const { squad: squads, tactical } = world.components;
  if (squads.posted[squad] || world.components.role.apart[squads.leader[squad]]) return;
  squads.approaching[squad] = followApproach(world, squad) ? 1 : 0;
  think(goalOfSquad(world, squad).plan, world.planMinds, world, squad);
  noteArrivals(world, squad);
  if (tactical.has[squad] && squads.hasObjective[squad]) stageMarch(world, squad);
}
