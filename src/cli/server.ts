import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { init, parse } from 'es-module-lexer';
import sirv from 'sirv';
import { OPENED_ELEMENT, OPENED_URLS, type Opened, type Subject } from '../core/opened.ts';
import type { Plugin } from '../roles/extensions.ts';
import { readInput } from './input.ts';
import { causeOf } from './messages.ts';
import { OpenedFiles } from './opened-files.ts';
import { pluginArguments } from './plugins.ts';
import { stampPlugins, versionWith } from './stamps.ts';

/** The build puts all code in one folder, beside the sandbox. */
const CODE = import.meta.dirname;
const SANDBOX = join(CODE, '../sandbox');

const LIBRARY_URL = '/library';
const LIBRARY_ENTRIES = new Map([
  ['heistlab', 'index.js'],
  ['heistlab/hfsm', 'hfsm.js'],
  ['heistlab/hfsm/tools', 'hfsm-tools.js'],
]);

type Route = (query: URLSearchParams) => Promise<[type: string, body: string | Uint8Array]>;

async function readText(file: string): Promise<string> {
  return new TextDecoder().decode(await readInput(file));
}

/** Points a plugin's imports of the library at the served copy. An import map would not reach the page's workers. */
async function forBrowser(source: string): Promise<string> {
  await init;
  const [imports] = parse(source);
  return imports.reduceRight((text, { n: name = '', s: start, e: end }) => {
    const entry = LIBRARY_ENTRIES.get(name);
    if (!entry) return text;
    return text.slice(0, start) + text.slice(start, end).replace(name, `${LIBRARY_URL}/${entry}`) + text.slice(end);
  }, source);
}

async function pageWith(opened: Opened): Promise<string> {
  const json = JSON.stringify(opened).replaceAll('<', '\\u003c');
  const element = `<script type="application/json" id="${OPENED_ELEMENT}">${json}</script>`;
  return (await readText(join(SANDBOX, 'index.html'))).replace('</head>', () => `${element}</head>`);
}

/** Another site can point a name of its own at loopback, and would then be of the same origin as the page. */
function isForUs({ headers: { host = '' } }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(host);
}

function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(message);
}

/** Serves the sandbox, the opened file with its mesh, and the named plugins. */
export async function createSandboxServer(subject: Subject, plugins: Plugin[], pluginFiles: string[]): Promise<Server> {
  const opened = { ...subject, plugins: pluginFiles.map((_, i) => `/opened/plugin-${i}.js`) };
  const pages = new Set<ServerResponse>();
  const files = new OpenedFiles(subject, plugins, (change) => {
    for (const page of pages) page.write(`data: ${change}\n\n`);
  });
  // A plugin may have been edited since the page was last loaded.
  const page = async (): Promise<string> =>
    pageWith({
      ...opened,
      version: versionWith(await stampPlugins(plugins, pluginFiles)),
      replayArguments: pluginArguments(pluginFiles),
    });
  const routes = new Map<string, Route>([
    ['/', async () => ['text/html; charset=utf-8', await page()]],
    [`/${OPENED_URLS.file}`, async () => ['application/octet-stream', await files.readMain()]],
    [
      `/${OPENED_URLS.beside}`,
      async (query) => ['application/octet-stream', await files.readBeside(query.get('path') ?? '')],
    ],
  ]);
  pluginFiles.forEach((file, i) => {
    files.watchPlugin(file);
    routes.set(opened.plugins[i], async () => [
      'text/javascript; charset=utf-8',
      await forBrowser(await readText(file)),
    ]);
  });
  const [serveSandbox, serveLibrary] = [sirv(SANDBOX), sirv(CODE)];

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname, searchParams } = new URL(request.url ?? '/', 'http://localhost');
    const route = routes.get(pathname === '/index.html' ? '/' : pathname);
    if (route) {
      const [type, body] = await route(searchParams);
      response.writeHead(200, { 'Content-Type': type }).end(body);
    } else if (pathname === `/${OPENED_URLS.changes}`) {
      response.writeHead(200, { 'Content-Type': 'text/event-stream' }).flushHeaders();
      pages.add(response.on('close', () => pages.delete(response)));
    } else if (pathname.startsWith(`${LIBRARY_URL}/`)) {
      request.url = pathname.slice(LIBRARY_URL.length);
      serveLibrary(request, response);
    } else serveSandbox(request, response);
  }

  return createServer((request, response) => {
    response.setHeader('Cache-Control', 'no-store');
    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
    if (isForUs(request)) answer(request, response).catch((error) => refuse(response, 404, causeOf(error)));
    else refuse(response, 403, 'The sandbox answers only as 127.0.0.1 or localhost.');
  });
}
