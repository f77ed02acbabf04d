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
