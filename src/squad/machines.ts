import { durationOf } from '../behaviour/brains.ts';
import { recordCause } from '../behaviour/journal.ts';
import { SQUAD_REVIEW_EVERY } from '../components/phases.ts';
import type { World } from '../components/world.ts';
import { TICK_SECONDS } from '../core/units.ts';
import type { MachineDefinition } from '../hfsm/index.ts';
import { emit } from '../mechanics/report.ts';

/** What a squad's two machines share. Each reports its changes of state as an event of this type. */
export function squadMachineBasics(
  type: 'plan' | 'tactic',
): Pick<MachineDefinition<World>, 'thinkTime' | 'durationOf' | 'onState'> {
  return {
    thinkTime: SQUAD_REVIEW_EVERY * TICK_SECONDS,
    durationOf,
    onState(world, squad, from, to, cause) {
      if (!world.listening) return;
      const team = world.scene.teams[world.components.squad.team[squad]].name;
      emit(world, { type, team, squad: squad - world.lastAgent, from, to, ...recordCause(cause, null) });
    },
  };
}
