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
