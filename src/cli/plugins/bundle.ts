import { readFileSync, realpathSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BuildFailure, type BuildOptions, build, type Message, type Plugin, transform } from 'esbuild';
import { SHARED_FILES, SHARED_GLOBAL } from '../../core/shared-modules.ts';
import { digest } from '../digest.ts';
import { keepOwnPlace, preambleFor } from './own-place.ts';

/** A plugin's files as one module. It is plain data, so that every thread runs the very same code. */
export interface Bundle {
  /** As the user wrote it. */
  file: string;
  code: string;
  /** Of what the code does: the same in any folder, on any machine and with any comments. */
  hash: string;
  /** Every file that went into it. */
  sources: string[];
}

/** Imports that lead to the running Heistlab's own modules, which the build puts in one folder with this one. */
const SHARED = new Map(Object.entries(SHARED_FILES));
const NOT_A_PATH = /^[^./]/;
const PACKAGE_FOLDER = /^.*[/\\]node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/;

/** The files that would satisfy an import which leads nowhere. */
function filesAwaited(text: string, importer: string): string[] {
  const name = /^Could not resolve "(\..*)"/.exec(text)?.[1];
  if (name === undefined) return [];
  const file = resolve(dirname(importer), name);
  return [file, ...['.js', '.ts'].map((extension) => file.replace(/\.js$/, '') + extension)];
}

/** A plugin that cannot be bundled. `sources` are the files that could mend it. */
export class BundleError extends Error {
  readonly sources: string[];

  constructor(errors: Message[], folder: string) {
    const fileOf = (name: string): string => resolve(folder, name);
    const lines = errors.map(({ location, text }) =>
      location ? `${relative('.', fileOf(location.file))}:${location.line}: ${text}` : text,
    );
    super(lines.join('\n'));
    this.sources = errors.flatMap(({ location, text }) =>
      location ? [fileOf(location.file), ...filesAwaited(text, fileOf(location.file))] : [],
    );
  }
}

async function bundle(entry: string, options: BuildOptions): Promise<{ code: string; sources: string[] }> {
  const folder = dirname(entry);
  const { outputFiles, metafile } = await build({
    ...options,
    entryPoints: [entry],
    absWorkingDir: folder,
    bundle: true,
    format: 'esm',
    // Decorators and `using` are rewritten, since the oldest supported Node lacks them.
    target: 'node20.19',
    write: false,
    metafile: true,
    logLevel: 'silent',
  }).catch((error: BuildFailure) => {
    throw error.errors ? new BundleError(error.errors, folder) : error;
  });
  const inputs = Object.keys(metafile.inputs).map((name) => name.replace(/ with \{.*\}$/, ''));
  return { code: outputFiles[0].text, sources: inputs.map((name) => resolve(folder, name)) };
}

function versionOf(packageFolder: string): string {
  try {
    return JSON.parse(readFileSync(join(packageFolder, 'package.json'), 'utf8')).version;
  } catch {
    return 'unknown';
  }
}

/**
 * Leaves installed packages to Node, since one may hold native code or read its own files. `labels` gets, for each
 * address on this machine, a name that is the same on any.
 */
function linkForNode(labels: Map<string, string>): Plugin {
  return {
    name: 'link for Node',
    setup(bundler) {
      bundler.onResolve({ filter: NOT_A_PATH }, async ({ path: name, kind, resolveDir, importer, pluginData }) => {
        if (pluginData || kind === 'entry-point' || isBuiltin(name)) return null;
        const external = (file: string, label: string): { path: string; external: true } => {
          const path = kind.startsWith('require') ? file : pathToFileURL(file).href;
          labels.set(path, label);
          return { path, external: true };
        };
        const shared = SHARED.get(name);
        if (shared) return external(join(import.meta.dirname, shared), name);
        const { path } = await bundler.resolve(name, { kind, resolveDir, importer, pluginData: true });
        const packageFolder = PACKAGE_FOLDER.exec(path)?.[0];
        return packageFolder ? external(path, `${name}@${versionOf(packageFolder)}`) : null;
      });
    },
  };
}

export async function bundleForNode(file: string): Promise<Bundle> {
  const entry = realpathSync(file);
  const labels = new Map<string, string>();
  const { code, sources } = await bundle(entry, {
    platform: 'node',
    // Node does not know the condition "module", which the bundler would otherwise follow.
    conditions: [],
    mainFields: ['main'],
    charset: 'utf8',
    plugins: [linkForNode(labels), keepOwnPlace(dirname(entry))],
  });
  let portable = code;
  for (const [address, label] of labels) {
    portable = portable.replaceAll(JSON.stringify(address), () => JSON.stringify(label));
  }
  const essence = await transform(portable, { format: 'esm', minify: true, legalComments: 'none' });
  // The name keeps the module's whole text out of stack traces.
  const name = `//# sourceURL=${pathToFileURL(entry).href}.bundle`;
  return {
    file,
    code: `${preambleFor(entry)}${code.replace(/^#!.*/, '')}${name}`,
    hash: digest(essence.code),
    sources,
  };
}

/** The same files with their packages, taking the shared modules from the page or the worker that runs them. */
export function bundleForBrowser(file: string): Promise<Pick<Bundle, 'code' | 'sources'>> {
  const link: Plugin = {
    name: 'link for a browser',
    setup(bundler) {
      bundler.onResolve({ filter: NOT_A_PATH }, ({ path, kind }) => {
        if (SHARED.has(path)) return { path, namespace: 'shared' };
        if (!path.startsWith('node:')) return null;
        if (kind !== 'import-statement') return { external: true };
        return { errors: [{ text: `it imports ${path}, which a browser does not have.` }] };
      });
      bundler.onLoad({ filter: /./, namespace: 'shared' }, ({ path }) => ({
        contents: `module.exports = globalThis.${SHARED_GLOBAL}[${JSON.stringify(path)}];`,
      }));
    },
  };
  return bundle(realpathSync(file), { platform: 'browser', sourcemap: 'inline', plugins: [link] });
}
