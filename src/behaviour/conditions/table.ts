import type { Condition } from '../../components/contracts.ts';

export type ConditionTable = Readonly<Record<string, Condition>>;

/** Marks every condition of a table as refreshed only when the agent takes stock. */
export function onNews(table: ConditionTable): ConditionTable {
  return Object.fromEntries(
    Object.entries(table).map(([name, condition]) => [name, { refresh: 'news', ...condition }]),
  );
}
