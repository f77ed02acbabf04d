import { isRecord } from '../core/records.ts';

const LINE_WIDTH = 120;

export function onOneLine(value: unknown): string {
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
