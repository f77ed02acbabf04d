import { readFile } from 'node:fs/promises';
import { dirname, extname, relative } from 'node:path';
import { init, parse } from 'es-module-lexer';
import { type Loader, type Plugin, transform } from 'esbuild';

const SCRIPT = /\.[cm]?[jt]s$/;
const MAY_ASK_ITS_PLACE = /import\.meta|\bimport\s*\(|__dirname|__filename/;
const META = '__heistlabMeta';
const DEFINE = { 'import.meta': META, __dirname: `${META}.dirname`, __filename: `${META}.filename` };
/** The bundler itself follows `import('./tactics/' + name + '.js')`, to every file that could be meant. */
const PATTERN_OF_FILES = /^\s*["'`]\.\.?\//;

/** Goes before a bundle: `require`, and the `import.meta` of a file by its path from the plugin's folder. */
export function preambleFor(entry: string): string {
  return `const require = process.getBuiltinModule('module').createRequire(${JSON.stringify(entry)});
function __heistlabMetaOf(file) {
  const [path, { pathToFileURL }, { createRequire, isBuiltin }] = ['path', 'url', 'module'].map(require);
  const filename = path.resolve(${JSON.stringify(dirname(entry))}, file);
  const url = pathToFileURL(filename).href;
  const resolve = (name) => isBuiltin(String(name)) ? String(name) : /^([./]|\\w+:)/.test(name)
    ? new URL(name, url).href : pathToFileURL(createRequire(url).resolve(name)).href;
  return { url, filename, dirname: path.dirname(filename), resolve };
}
`;
}

async function withComputedImportsResolved(code: string): Promise<string> {
  await init;
  return parse(code)[0].reduceRight((text, { n: name, d: dynamicAt, s: start, e: end }) => {
    const argument = text.slice(start, end);
    if (dynamicAt < 0 || name !== undefined || PATTERN_OF_FILES.test(argument)) return text;
    return `${text.slice(0, start)}${META}.resolve(${argument})${text.slice(end)}`;
  }, code);
}

/** Once bundled, a file would no longer know where it lies, and could not read the data beside it. */
export function keepOwnPlace(folder: string): Plugin {
  return {
    name: 'own place',
    setup(bundler) {
      bundler.onLoad({ filter: SCRIPT }, async ({ path }) => {
        const source = await readFile(path, 'utf8');
        if (!MAY_ASK_ITS_PLACE.test(source)) return null;
        const loader: Loader = extname(path).endsWith('ts') ? 'ts' : 'js';
        // Left to the bundler, a syntax error is reported with its place.
        const plain = await transform(source, { loader, define: DEFINE, sourcefile: path }).catch(() => null);
        const code = plain && (await withComputedImportsResolved(plain.code));
        if (!code?.includes(META)) return null;
        const file = JSON.stringify(relative(folder, path).replaceAll('\\', '/'));
        // After any hashbang or directive, which must come first.
        const declaration = `var ${META} = __heistlabMetaOf(${file});`;
        return { contents: code.replace(/^(#!.*\n)?("use strict";\n)?/, (first) => first + declaration), loader: 'js' };
      });
    },
  };
}
