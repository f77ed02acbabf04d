/** What a piece of the soak did, and what it found. */
export interface Report {
  counts: Record<string, number>;
  failures: string[];
}

export function count({ counts }: Report, what: string, amount = 1): void {
  counts[what] = (counts[what] ?? 0) + amount;
}
