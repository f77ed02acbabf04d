import { type ASTNode, Environment, ParseError } from '@marcbachmann/cel-js';
import { InputError, unknownName } from '../../core/errors.ts';

// CEL, bent toward what people type: every number is a double, and a field that an event lacks is null.

const MOST_CHARACTERS = 2000;
const MOST_PARTS = 300;

/** `null` as a variable, since CEL lets only a value of unknown type stand beside a number or a flag. */
const NOTHING = '_nil';
/** `size`, giving a double. */
const LENGTH = '_size';
const FUNCTIONS = ['size', 'abs', 'min', 'max'];
const METHODS = ['size', 'contains', 'startsWith', 'endsWith', 'exists', 'all', 'filter'];
/** Each binds a name. None may be inside another, and `map`, `bind` and `matches` are left out: all can cost without limit. */
const LOOPS = ['exists', 'all', 'filter'];

/** Each keeps its length, so that a fault is reported where it was typed. */
const SPELLINGS: Record<string, string> = { and: '&& ', or: '||', '===': '== ', '!==': '!= ', null: NOTHING };
const STRING_OR_SPELLING =
  /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[“”][^“”]*[“”]|‘[^’]*’|\b(?:and|or|not|null)\b|[=!]==|[<>!=]?=/gi;

function createLanguage(): Environment {
  const language = new Environment({
    unlistedVariablesAreDyn: true,
    homogeneousAggregateLiterals: false,
    limits: { maxAstNodes: MOST_PARTS, maxDepth: 40 },
  })
    .registerOperator('list<string> == string', (path: string[], name: string) => path.includes(name))
    .registerOperator('dyn<list<string>> in list<string>', (path: string[], names: string[]) =>
      path.some((name) => names.includes(name)),
    )
    .registerOperator('string in string', (part: string, whole: string) => whole.includes(part))
    .registerOperator('string in null', () => false)
    .registerOperator('double % double', (a: number, b: number) => a % b)
    .registerFunction(`${LENGTH}(dyn): double`, (value) => value?.length ?? 0)
    .registerFunction(`dyn.${LENGTH}(): double`, (value) => value?.length ?? 0)
    .registerFunction('abs(double): double', Math.abs)
    .registerFunction('min(double, double): double', Math.min)
    .registerFunction('max(double, double): double', Math.max);
  for (const order of ['<', '<=', '>', '>=']) {
    language
      .registerOperator(`null ${order} double`, () => false)
      .registerOperator(`double ${order} null`, () => false);
  }
  return language;
}

let language: Environment | undefined;

export function childrenOf(node: ASTNode): ASTNode[] {
  if (node.op === 'value' || node.op === 'id') return [];
  return [node.args].flat(3).filter((part): part is ASTNode => typeof part === 'object' && part !== null);
}

/** What was typed, for pointing at a fault in it. */
export class Source {
  readonly text: string;

  constructor(text: string) {
    if (typeof text !== 'string' || text.trim() === '') throw new InputError('An expression is empty.');
    if (text.length > MOST_CHARACTERS) {
      throw new InputError(`An expression has ${text.length} characters; the most is ${MOST_CHARACTERS}.`);
    }
    this.text = text;
  }

  refuse({ start, end }: { start: number; end: number }, message: string): never {
    const marks = ' '.repeat(start) + '^'.repeat(Math.max(1, end - start));
    throw new InputError(
      `Wrong expression, at column ${start + 1}: ${message}\n  ${this.text.replace(/\s/g, ' ')}\n  ${marks}`,
    );
  }

  /** The text as CEL spells it. */
  respelt(): string {
    return this.text.replace(STRING_OR_SPELLING, (word, start: number) => {
      if (/^[“”‘]/.test(word)) return `"${word.slice(1, -1)}"`;
      const place = { start, end: start + word.length };
      if (word === '=') this.refuse(place, 'write == to compare.');
      if (word.toLowerCase() === 'not') this.refuse(place, 'write !(...) for "not".');
      return SPELLINGS[word.toLowerCase()] ?? word;
    });
  }

  parse(code: string): ReturnType<Environment['parse']> {
    language ??= createLanguage();
    try {
      return language.parse(code);
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      return this.refuse(error.range ?? { start: 0, end: code.length }, `${error.summary}.`);
    }
  }
}

/** A checked expression. It has no side effects, and its cost is bounded by its size. */
export class Expression {
  readonly source: Source;
  readonly root: ASTNode;
  /** Every mention of a field. */
  readonly mentions: (ASTNode & { op: 'id' })[] = [];
  readonly fields: string[];
  /** `bool`, `double`, `string`, or `dyn` if it depends on the fields. */
  readonly type: string;
  readonly #evaluate: (scope: Record<string, unknown>) => unknown;

  /** `code` is the part of the source to read, with every character in its place. */
  constructor(source: Source, code = source.respelt()) {
    const parsed = source.parse(code);
    this.source = source;
    this.root = parsed.ast;
    this.#prepare(parsed.ast, null);
    const { type = 'dyn', error } = parsed.check();
    if (error) source.refuse(error.range ?? parsed.ast, `${error.summary.replaceAll('double', 'number')}.`);
    this.type = type;
    this.fields = [...new Set(this.mentions.map(({ args }) => args))];
    this.#evaluate = parsed;
  }

  #prepare(node: ASTNode, bound: string | null): void {
    let [inner, children] = [bound, childrenOf(node)];
    if (node.op === 'value' && typeof node.args === 'bigint') Object.assign(node, { args: Number(node.args) });
    // A trace line calls it `type`, which CEL keeps for itself.
    if (node.op === 'id' && node.args === 'type') Object.assign(node, { args: 'event' });
    if (node.op === 'id' && node.args !== bound && node.args !== NOTHING) this.mentions.push(node);
    // An index stays a whole number.
    if (node.op === '[]' && node.args[1].op === 'value') children = [node.args[0]];
    if (node.op === 'call' || node.op === 'rcall') {
      const [name, known] = [node.args[0], node.op === 'call' ? FUNCTIONS : METHODS];
      if (!known.includes(name)) this.source.refuse(node, unknownName('function', name, known));
      if (name === 'size') node.args[0] = LENGTH;
      if (LOOPS.includes(name)) {
        if (bound !== null) this.source.refuse(node, `${name} cannot be used inside another of ${LOOPS.join(', ')}.`);
        this.#prepare(children[0], null);
        [inner, children] = [String(children[1].args), children.slice(2)];
      }
    }
    for (const child of children) this.#prepare(child, inner);
  }

  /** Null where it has no value, such as a sum with a field that the event lacks. */
  evaluate(scope: Record<string, unknown>): unknown {
    scope[NOTHING] = null;
    try {
      return this.#evaluate(scope);
    } catch {
      return null;
    }
  }
}

export function textsIn(node: ASTNode): (ASTNode & { args: string })[] {
  const nodes = node.op === 'list' ? node.args : [node];
  return nodes.filter(
    (each): each is ASTNode & { args: string } => each.op === 'value' && typeof each.args === 'string',
  );
}

/** The only types of event for which it can be true, or null if it does not say. */
export function typesAdmitted(node: ASTNode): string[] | null {
  if (node.op === '&&' || node.op === '||') {
    const [left, right] = node.args.map(typesAdmitted);
    if (node.op === '||') return left && right && [...left, ...right];
    return left && right ? left.filter((type) => right.includes(type)) : (left ?? right);
  }
  if (node.op !== '==' && node.op !== 'in') return null;
  const [field, value] = node.op === '==' && node.args[1].op === 'id' ? node.args.toReversed() : node.args;
  if (field.op !== 'id' || field.args !== 'event' || (node.op === 'in' && value.op !== 'list')) return null;
  const texts = textsIn(value);
  return texts.length === (value.op === 'list' ? value.args.length : 1) ? texts.map(({ args }) => args) : null;
}
