import type { Command } from '../../src/core/commands.ts';
import type { SimEvent } from '../../src/core/events.ts';

/** Looks at the world after a step, and says what is wrong with it, if anything. */
export type Check = (events: readonly SimEvent[]) => string | null;

/** Whether a command of one of these types was carried out. */
export function commanded(events: readonly SimEvent[], types: readonly Command['type'][]): boolean {
  for (const event of events) {
    if (event.type === 'command' && !event.refused && types.includes(event.command.type)) return true;
  }
  return false;
}

/** The commands of this type that were carried out. */
export function carriedOut<Type extends Command['type']>(
  events: readonly SimEvent[],
  type: Type,
): Extract<Command, { type: Type }>[] {
  return events.flatMap((event) =>
    event.type === 'command' && !event.refused && event.command.type === type ? [event.command as never] : [],
  );
}

/** Whether a medic or the host got the agent up. */
export function gotUp(events: readonly SimEvent[], id: string): boolean {
  return (
    events.some((event) => event.type === 'revive' && event.target === id) ||
    carriedOut(events, 'setHealth').some(({ agent, health }) => agent === id && health > 0)
  );
}
