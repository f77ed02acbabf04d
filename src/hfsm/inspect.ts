import { hasCondition } from './conditions.ts';
import type { Machine } from './machine.ts';
import { type Minds, STATE, STEP } from './minds.ts';

/** The active states from the outermost, hidden ones left out; empty before the first think. Shared: do not change it. */
export function statePath<Context>(machine: Machine<Context>, minds: Minds, id: number): readonly string[] {
  return machine.states[minds.records[id * minds.stride + STATE]].path;
}

export function scheduleName<Context>(machine: Machine<Context>, minds: Minds, id: number): string | null {
  return machine.steps[minds.records[id * minds.stride + STEP]]?.schedule.name ?? null;
}

export function taskName<Context>(machine: Machine<Context>, minds: Minds, id: number): string | null {
  return machine.steps[minds.records[id * minds.stride + STEP]]?.task.name ?? null;
}

export function activeConditions<Context>(machine: Machine<Context>, minds: Minds, id: number): string[] {
  const active: string[] = [];
  machine.conditions.forEach((index, name) => {
    if (hasCondition(minds, id, index)) active.push(name);
  });
  return active;
}
