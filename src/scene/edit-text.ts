import { createScanner, findNodeAtLocation, type Node } from 'jsonc-parser';
import type { Path } from './fault.ts';
import { formatScene } from './format.ts';
import { treeOf } from './locate.ts';

// jsonc-parser's own `modify` reflows what is near an edit, and deletes the comments between an entry and the one before.

/** Sets the value at a path, making any missing objects and lists on the way. `undefined` removes it. */
export interface Edit {
  path: Path;
  value: unknown;
}

/** As a step of a path: after the last entry of a list. */
export const APPEND = -1;

function splice(text: string, start: number, end: number, insert = ''): string {
  return text.slice(0, start) + insert + text.slice(end);
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

/** The offset of the comma after a node, past any comments, or -1. */
function commaAfter(text: string, node: Node): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : -1;
}

/** The line break and indent before a node that starts its line, or else null. */
function breakBefore(text: string, { offset }: Node): string | null {
  return /\r?\n[ \t]*$/.exec(text.slice(Math.max(offset - 200, 0), offset))?.[0] ?? null;
}

/** Adds an entry after the last of a list or object, on a line of its own if that one has one. */
export function append(text: string, container: Node, entry: string): string {
  const last = container.children?.at(-1);
  if (!last)
    return splice(text, container.offset + 1, container.offset + 1, container.type === 'object' ? ` ${entry} ` : entry);
  const lineBreak = breakBefore(text, last);
  if (lineBreak === null) return splice(text, endOf(last), endOf(last), `, ${entry}`);
  const end = text.slice(0, endOf(container) - 1).trimEnd().length;
  const added = splice(text, end, end, lineBreak + entry.replaceAll('\n', lineBreak));
  return commaAfter(text, last) < 0 ? splice(added, endOf(last), endOf(last), ',') : added;
}

function remove(text: string, value: Node): string {
  const node = value.parent?.type === 'property' ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const comma = commaAfter(text, node);
  const separator = comma < 0 && previous ? commaAfter(text, previous) : comma;
  const endsLine = /^,?[ \t]*\r?\n/.test(text.slice(endOf(node)));
  const gap = (endsLine && breakBefore(text, node)) || (text[node.offset - 1] === ' ' && previous ? ' ' : '');
  const cuts = [[node.offset - gap.length, endOf(node)], ...(separator < 0 ? [] : [[separator, separator + 1]])];
  return cuts.sort((a, b) => b[0] - a[0]).reduce((rest, [start, end]) => splice(rest, start, end), text);
}

function applyEdit(text: string, { path, value }: Edit): string {
  const root = treeOf(text);
  const node = findNodeAtLocation(root, [...path]);
  if (value === undefined) return node ? remove(text, node) : text;
  const written = formatScene(value as object).trimEnd();
  if (node) return splice(text, node.offset, endOf(node), written);
  const [parentPath, step] = [path.slice(0, -1), path[path.length - 1]];
  const parent = findNodeAtLocation(root, parentPath);
  if (parent) return append(text, parent, typeof step === 'number' ? written : `${JSON.stringify(step)}: ${written}`);
  return applyEdit(text, { path: parentPath, value: typeof step === 'number' ? [value] : { [step]: value } });
}

/** Changes a scene's text, and leaves the rest of it as it was, comments included. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  return edits.reduce(applyEdit, text);
}
