function fold(name: string): string {
  return name.normalize().toLowerCase();
}

/** The known name that a person meant: letter case and the encoding of accents do not count. */
export function matchName(name: string, known: readonly string[]): string | undefined {
  if (known.includes(name)) return name;
  const folded = fold(name);
  return known.find((candidate) => fold(candidate) === folded);
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** What a shipped definition is called once a user's has taken its name. */
export const nameAside = (name: string): string => `shipped${capitalised(name)}`;

/** Whether an agent is in this shipped state, under either of its names. */
export function isInShipped({ state }: { state: readonly string[] }, name: string): boolean {
  return state.includes(name) || state.includes(nameAside(name));
}
