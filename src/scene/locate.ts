import { type Node, parseTree } from 'jsonc-parser';
import type { Path } from '../core/data-path.ts';
import { InputError } from '../core/errors.ts';
import { matchName } from '../core/names.ts';
import { SceneFault } from './fault.ts';

/** Where a scene came from. One given as an object has no text, and so no lines. */
export interface Origin {
  file: string;
  text: string | null;
}

/** The syntax tree of a text that is known to parse. */
export function treeOf(text: string): Node {
  return parseTree(text, [], { allowTrailingComma: true }) as Node;
}

/** Follows a path through the text as far as it goes, which is `depth` steps. */
export function followPath(root: Node, path: Path): { offset: number; depth: number; node: Node } {
  let node = root;
  let offset = root.offset;
  let depth = 0;
  for (const step of path) {
    const children = node.children ?? [];
    const keys = children.map((child, index) => String(node.type === 'object' ? child.children?.[0].value : index));
    const key = matchName(String(step), keys);
    if (key === undefined) break;
    const child = children[keys.indexOf(key)];
    depth++;
    offset = child.offset;
    node = node.type === 'object' ? (child.children?.[1] ?? child) : child;
  }
  return { offset, depth, node };
}

/** Gives a function that writes `file:line: path`, parsing the text at most once. */
export function placesIn({ file, text }: Origin): (path: Path) => string {
  let root: Node | undefined;
  return (path) => {
    const suffix = path.length > 0 ? `: ${path.join('.')}` : '';
    if (text === null) return file + suffix;
    root ??= treeOf(text);
    return `${file}:${text.slice(0, followPath(root, path).offset).split(/\r\n?|\n/).length}${suffix}`;
  };
}

/** Runs `work`, turning a fault at a path into the message that a user sees. */
export function locatingFaults<Result>(origin: Origin, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof SceneFault)
      throw new InputError(`${placesIn(origin)(error.path)}: ${error.message}`, { cause: error });
    throw error;
  }
}
