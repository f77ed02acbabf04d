import type { Graph } from '../../../hfsm/diagram.ts';

/** The states of one parent, and the ways between them. */
export interface Ring {
  parent: string | null;
  states: string[];
  /** `own` is false where the rule is an ancestor's, and so leads out of every state of the ring. */
  ways: { from: string; to: string; own: boolean }[];
}

/** One ring for the top of the machine, and one for the inside of each state on `path`. Hidden states are looked through. */
export function ringsOf({ states, edges }: Graph, path: readonly string[]): Ring[] {
  const byName = new Map(states.map((state) => [state.name, state]));
  function lineage(name: string | null): string[] {
    const state = byName.get(name ?? '');
    return state ? [...lineage(state.parent), state.name] : [];
  }
  const shown = (name: string): string[] => lineage(name).filter((each) => !byName.get(each)?.hidden);
  return [null, ...path].flatMap((parent): Ring[] => {
    const members = states
      .filter(({ name, hidden }) => !hidden && (shown(name).at(-2) ?? null) === parent)
      .map(({ name }) => name);
    const memberOver = (name: string | null): string | undefined =>
      lineage(name).find((each) => members.includes(each));
    const ways = new Map<string, Ring['ways'][number]>();
    for (const edge of edges) {
      const [owner, to] = [memberOver(edge.from), memberOver(edge.to)];
      const sources = owner
        ? [owner]
        : members.filter((name) => edge.from === null || lineage(name).includes(edge.from));
      for (const from of sources) {
        const key = JSON.stringify([from, to]);
        if (to && from !== to && !ways.get(key)?.own) ways.set(key, { from, to, own: Boolean(owner) });
      }
    }
    return members.length > 0 ? [{ parent, states: members, ways: [...ways.values()] }] : [];
  });
}
