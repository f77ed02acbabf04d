import { type Node, parseTree } from 'jsonc-parser';
import type { Plugin } from '../roles/extensions.ts';
import { followPath } from './locate.ts';
import { editsOf, effectiveSource } from './overrides.ts';
import type { Scene } from './scene.ts';
import { isRecord } from './schema/fields.ts';
import { valueAt } from './schema/walk.ts';

const LINE_WIDTH = 120;

function onOneLine(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(onOneLine).join(', ')}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const fields = fieldsOf(value).map(([label, field]) => label + onOneLine(field));
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

function fieldsOf(value: object): [label: string, field: unknown][] {
  const given = Object.entries(value).filter(([, field]) => field !== undefined);
  return given.map(([key, field]) => [Array.isArray(value) ? '' : `${JSON.stringify(key)}: `, field]);
}

function layOut(value: unknown, indent: string, label: string): string {
  const line = indent + label + onOneLine(value);
  if (line.length < LINE_WIDTH || typeof value !== 'object' || value === null) return line;
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const lines = fieldsOf(value).map(([inner, field]) => layOut(field, `${indent}  `, inner));
  return `${indent}${label}${open}\n${lines.join(',\n')}\n${indent}${close}`;
}

/** A scene object as a person would lay it out: whatever fits on a line stays on one. */
export function formatScene(source: object): string {
  return `${layOut(source, '', '')}\n`;
}

/** Adds a field after an object's last, on a line of its own if that one has one. jsonc-parser would reflow the object. */
function addField(text: string, object: Node, field: string): string {
  const last = object.children?.at(-1);
  if (!last) return `${text.slice(0, object.offset + 1)} ${field} ${text.slice(object.offset + 1)}`;
  const indent = /\r?\n[ \t]*$/.exec(text.slice(object.offset, last.offset).slice(-LINE_WIDTH))?.[0];
  const end = last.offset + last.length;
  return `${text.slice(0, end)},${indent ?? ' '}${field}${text.slice(end)}`;
}

/** The scene's text with its overrides written in. Comments and layout are kept. */
export function exportScene(scene: Scene, plugins: readonly Plugin[] = []): string {
  const source = effectiveSource(scene, plugins);
  if (scene.text === null) return formatScene(source);
  return editsOf(scene, scene.overrides, plugins).reduce((text, { path }) => {
    const { depth, node } = followPath(parseTree(text, [], { allowTrailingComma: true }) as Node, path);
    const isNewKey = node.type === 'object' && depth < path.length;
    const value = onOneLine(valueAt(source, path.slice(0, isNewKey ? depth + 1 : depth)));
    if (isNewKey) return addField(text, node, `${JSON.stringify(path[depth])}: ${value}`);
    return text.slice(0, node.offset) + value + text.slice(node.offset + node.length);
  }, scene.text);
}
