import { agentOf, type Care, idOrNull, type World } from '../../api/engine.ts';

/** What an agent is doing about the wounded. How it came to its choice is in its `triage` events. */
export function readCare(world: World, id: string): Care {
  const { intent, medkits, duty } = world.components;
  const agent = agentOf(world, id);
  const handled = intent.use[agent];
  return {
    medkits: medkits.count[agent],
    patient: idOrNull(world, duty.patient[agent]),
    treating: handled <= world.lastAgent ? idOrNull(world, handled) : null,
  };
}
