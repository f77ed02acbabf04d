import { createScanner, findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import type { Path } from '../core/data-path.ts';
import { isRecord } from '../core/records.ts';
import { formatScene } from './format.ts';
import { treeOf } from './locate.ts';

// jsonc-parser's own `modify` reflows what is near an edit, and deletes the comments between an entry and the one before.

/** Sets the value at a path, making any missing objects and lists on the way. `undefined` removes it. */
export interface Edit {
  path: Path;
  value: unknown;
  /** The entry to move there as it is written, in place of `value`. */
  from?: Path;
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

function commentsIn(text: string): string[] {
  const scanner = createScanner(text);
  const comments: string[] = [];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (/^\/[/*]/.test(token)) comments.push(token);
  }
  return comments;
}

/** The comments inside a node, written so that they can stand before whatever takes its place. */
function rescued(text: string, node: Node): string {
  const line = text.slice(text.lastIndexOf('\n', node.offset) + 1, node.offset);
  const lineBreak = (text.includes('\r\n') ? '\r\n' : '\n') + /^[ \t]*/.exec(line)?.[0];
  return commentsIn(text.slice(node.offset, endOf(node)))
    .map((comment) => comment + (comment.startsWith('//') ? lineBreak : ' '))
    .join('');
}

/** Adds an entry after the last of a list or object, on a line of its own if that one has one. */
export function append(text: string, container: Node, entry: string): string {
  const last = container.children?.at(-1);
  if (!last)
    return splice(text, container.offset + 1, container.offset + 1, container.type === 'object' ? ` ${entry} ` : entry);
  const lineBreak = breakBefore(text, last);
  if (lineBreak === null) return splice(text, endOf(last), endOf(last), `, ${entry}`);
  const end = text.slice(0, endOf(container) - 1).trimEnd().length;
  const added = splice(text, end, end, lineBreak + entry.trimStart().replaceAll(/\r?\n/g, lineBreak));
  return commaAfter(text, last) < 0 ? splice(added, endOf(last), endOf(last), ',') : added;
}

function remove(text: string, value: Node): string {
  const node = value.parent?.type === 'property' ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const comma = commaAfter(text, node);
  const separator = comma < 0 && previous ? commaAfter(text, previous) : comma;
  const endsLine = /^,?[ \t]*\r?\n/.test(text.slice(endOf(node)));
  const comments = rescued(text, node);
  const gap = (endsLine && breakBefore(text, node)) || (text[node.offset - 1] === ' ' && previous ? ' ' : '');
  const cuts: [number, number, string?][] = [
    comments
      ? [node.offset, endOf(node), endsLine ? comments.trimEnd() : comments]
      : [node.offset - gap.length, endOf(node)],
  ];
  if (separator >= 0) cuts.push([separator, separator + 1]);
  return cuts.sort((a, b) => b[0] - a[0]).reduce((rest, cut) => splice(rest, ...cut), text);
}

/** A list or object with comments in it is changed entry by entry, so that each stays beside what it is about. */
function replace(text: string, node: Node, path: Path, value: unknown): string {
  const comments = rescued(text, node);
  const isAlike = node.type === 'array' ? Array.isArray(value) : node.type === 'object' && isRecord(value);
  if (!comments || !isAlike) return splice(text, node.offset, endOf(node), comments + written(value));
  const entries = new Map(Object.entries(value as object));
  // Last first, so that each index is still right when its turn comes.
  const gone = Object.keys(getNodeValue(node))
    .filter((key) => !entries.has(key))
    .reverse();
  const stepOf = (key: string): string | number => (node.type === 'array' ? Number(key) : key);
  return applyEdits(
    text,
    [...gone, ...entries.keys()].map((key) => ({ path: [...path, stepOf(key)], value: entries.get(key) })),
  );
}

function written(value: unknown): string {
  return formatScene(value as object).trimEnd();
}

/** Puts a value's text at a path where there is none. */
function insert(text: string, path: Path, value: string): string {
  const [parentPath, step] = [path.slice(0, -1), path[path.length - 1]];
  const entry = typeof step === 'number' ? value : `${JSON.stringify(step)}: ${value}`;
  const parent = findNodeAtLocation(treeOf(text), parentPath);
  if (parent) return append(text, parent, entry);
  return insert(text, parentPath, typeof step === 'number' ? `[${entry}]` : `{ ${entry} }`);
}

/** The comments on the lines just above an entry and at the end of its last line go with it, as do those inside. */
function move(text: string, from: Path, to: Path): string {
  const node = findNodeAtLocation(treeOf(text), [...from]) as Node;
  const lineBreak = breakBefore(text, node);
  const lineStart = node.offset - (lineBreak?.length ?? 0);
  const above = lineBreak && /(?:\r?\n[ \t]*\/\/[^\r\n]*)*$/.exec(text.slice(0, lineStart))?.[0];
  const [, comma = '', beside = ''] =
    (lineBreak && /^([ \t]*,?)([ \t]*\/\/[^\r\n]*)/.exec(text.slice(endOf(node)))) || [];
  const notes = [...commentsIn(above ?? ''), ...commentsIn(beside)];
  const entry = [...(notes.length > 0 ? ['', ...notes] : []), text.slice(node.offset, endOf(node))].join(
    lineBreak ?? '',
  );
  const [start, end] = [lineStart - (above?.length ?? 0), endOf(node) + comma.length + beside.length];
  const emptied = splice(text, start, end, `${lineBreak ?? ''}null${comma}`);
  return applyEdit(insert(emptied, to, entry), { path: from, value: undefined });
}

function applyEdit(text: string, { path, value, from }: Edit): string {
  if (from) return move(text, from, path);
  const node = findNodeAtLocation(treeOf(text), [...path]);
  if (value === undefined) return node ? remove(text, node) : text;
  return node ? replace(text, node, path, value) : insert(text, path, written(value));
}

/** Changes a scene's text, and leaves the rest of it as it was. No comment is ever dropped. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  return edits.reduce(applyEdit, text);
}
