import {
  definePlugin,
  emit,
  entitiesWith,
  goalOfAgent,
  goalOfTeam,
  idOf,
  Life,
  type World,
  withdraw,
} from '../../api/engine.ts';
import { headForExit, isAtExit } from '../exit/index.ts';

function leaveByExits(world: World): void {
  const { standing, role } = world.components;
  let anyEscapes = false;
  for (let team = 0; team < world.team.goal.length; team++) anyEscapes ||= goalOfTeam(world, team).flees;
  if (!anyEscapes) return;
  for (const agent of entitiesWith(standing)) {
    if (goalOfAgent(world, agent).name !== 'escape' || !isAtExit(world, agent)) continue;
    withdraw(world, agent, Life.escaped);
    world.team.escaped[role.team[agent]]++;
    if (world.listening) emit(world, { type: 'escape', agent: idOf(world, agent) });
  }
}

export default definePlugin({
  name: 'escape',
  goals: {
    escape: {
      about: 'to escape',
      reaches: ['exits'],
      intrudes: true,
      flees: true,
      plan: { actions: { headForExit }, states: { leave: { run: 'headForExit', doing: () => 'Making for the exit' } } },
      endings: ['escaped'],
      hasWon: ({ team: { standing, escaped } }, team) => (standing[team] === 0 && escaped[team] > 0 ? 'escaped' : null),
    },
  },
  systems: { escape: { phase: 'leave', query: ['exit'], run: leaveByExits } },
  schedules: { runForExit: { tasks: ['topUp', 'slipTo(objective)'], interrupts: ['newObjective'] } },
});
