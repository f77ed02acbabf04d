import { printParseErrorCode, visit } from 'jsonc-parser';
import { decodeText } from '../core/decode-text.ts';
import { InputError } from '../core/errors.ts';
import { LIMITS } from './limits.ts';

const SYNTAX: Record<string, string> = {
  InvalidSymbol: 'this is not JSON; names and text go in straight double quotes',
  InvalidNumberFormat: 'a malformed number',
  UnexpectedEndOfNumber: 'a malformed number',
  PropertyNameExpected: 'expected a key in double quotes',
  ValueExpected: 'expected a value',
  ColonExpected: 'expected ":"',
  CommaExpected: 'expected "," before this',
  CloseBraceExpected: 'expected "}"',
  CloseBracketExpected: 'expected "]"',
  EndOfFileExpected: 'expected the end of the file',
  UnexpectedEndOfComment: 'a comment is never closed',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidEscapeCharacter: 'a backslash in text must be doubled; paths can use "/"',
};

/** Whether the file itself holds U+FFFD, which otherwise stands for bytes that could not be read. */
function holdsReplacement(bytes: Uint8Array): boolean {
  return bytes.some((byte, i) => byte === 0xef && bytes[i + 1] === 0xbf && bytes[i + 2] === 0xbd);
}

/** The text of a scene or a parameter file. */
export function textOf(input: string | Uint8Array, file: string): string {
  if (input.length > LIMITS.fileBytes) {
    throw new InputError(`${file}: the file is larger than the limit of ${LIMITS.fileBytes / 1e6} MB.`);
  }
  if (typeof input === 'string') return input.replace(/^\uFEFF/, '');
  const text = decodeText(input);
  const lost = text.indexOf('\uFFFD');
  if (lost < 0 || holdsReplacement(input)) return text;
  const line = text.slice(0, lost).split('\n').length;
  throw new InputError(`${file}:${line}: this is not UTF-8 text. Save it with the encoding UTF-8.`);
}

interface Container {
  entries: Map<string | number, unknown>;
  /** The key or index of the value being read. */
  key: string | number | null;
}

/** Parses JSON with comments and trailing commas, refusing duplicate keys. `__proto__` is a key like any other. */
export function parseText(text: string, file: string): unknown {
  const open: Container[] = [];
  let result: unknown;

  function refuse(line: number, message: string): never {
    const path = open.flatMap(({ key }) => key ?? []).join('.');
    throw new InputError(`${file}:${line + 1}: ${path && `${path}: `}${message}`);
  }
  function begin(key: Container['key'], line: number): void {
    if (open.length === LIMITS.nesting) refuse(line, `nested deeper than the limit of ${LIMITS.nesting}.`);
    open.push({ entries: new Map(), key });
  }
  function add(value: unknown): void {
    const container = open.at(-1);
    if (!container) result = value;
    else container.entries.set(typeof container.key === 'number' ? container.key++ : (container.key as string), value);
  }

  if (text.trim() === '') refuse(0, 'the file is empty.');
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => begin(null, line),
      onArrayBegin: (_offset, _length, line) => begin(0, line),
      onObjectEnd: () => add(Object.fromEntries((open.pop() as Container).entries)),
      onArrayEnd: () => add([...(open.pop() as Container).entries.values()]),
      onLiteralValue: add,
      onObjectProperty(key, _offset, _length, line) {
        const container = open.at(-1) as Container;
        container.key = key;
        if (container.entries.has(key)) refuse(line, `duplicate key "${key}". Keep one of the two.`);
      },
      onError(code, offset, length, line) {
        const found = text.slice(offset, offset + Math.min(length, 30));
        const whole = /-?\d+(?=,$)/.exec(text.slice(Math.max(0, offset - 20), offset))?.[0];
        if (whole && /^\d/.test(found)) refuse(line, `${whole},${found} has a decimal comma. Write ${whole}.${found}`);
        const cause = SYNTAX[printParseErrorCode(code)] ?? 'a character that JSON does not allow';
        refuse(line, `syntax error at ${found ? JSON.stringify(found) : 'the end of the file'}: ${cause}.`);
      },
    },
    { allowTrailingComma: true },
  );
  return result;
}
