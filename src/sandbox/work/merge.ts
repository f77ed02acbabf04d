import { diff3Merge } from 'node-diff3';

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
/** A comment or a string is one word, so that two rewordings of it are never mixed. */
const wordsOf = (text: string): string[] => text.match(/\/\/[^\r\n]*|"(?:[^"\\\n]|\\.)*"|[\w.+-]+|\s+|./g) ?? [];
/** Comparing takes time by the square of this. */
const MOST_PIECES = 20_000;

function mergeBy(texts: string[], [split, ...finer]: (typeof linesOf)[]): string | null {
  const [mine, base, theirs] = texts.map(split);
  if (base.length > MOST_PIECES) return null;
  const regions = diff3Merge(mine, base, theirs).map(({ ok, conflict }) => {
    if (!conflict) return ok?.join('');
    const sides = [conflict.a, conflict.o, conflict.b].map((pieces) => pieces.join(''));
    return finer.length > 0 ? mergeBy(sides, finer) : null;
  });
  return regions.includes(null) ? null : regions.join('');
}

/** The text with both sets of changes and the line ends of `theirs`, or null if both changed the same word. */
export function mergeTexts(mine: string, base: string, theirs: string): string | null {
  const texts = [mine, base, theirs].map((text) => text.replaceAll('\r\n', '\n'));
  const merged = mergeBy(texts, [linesOf, wordsOf]);
  return merged !== null && theirs.includes('\r\n') ? merged.replaceAll('\n', '\r\n') : merged;
}
