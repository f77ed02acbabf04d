import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import sirv from 'sirv';
import type { Plugin } from '../api/plugin.ts';
import { OPENED_ELEMENT, OPENED_URLS, type Opened, type Subject } from '../core/opened.ts';
import { readInput } from './input.ts';
import { causeOf } from './messages.ts';
import { OpenedFiles } from './opened-files.ts';
import type { ServedPlugin } from './plugins/served.ts';
import { pluginArguments } from './plugins.ts';
import { versionWith } from './stamps.ts';

/** The build puts all code in one folder, beside the sandbox. */
const SANDBOX = join(import.meta.dirname, '../sandbox');

type Route = (query: URLSearchParams) => Promise<[type: string, body: string | Uint8Array | AsyncIterable<Uint8Array>]>;

async function readText(file: string): Promise<string> {
  return new TextDecoder().decode(await readInput(file));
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

async function servedPlugins(plugins: Plugin[], watch: (file: string) => void): Promise<ServedPlugin[]> {
  if (plugins.length === 0) return [];
  const { ServedPlugin } = await import('./plugins/served.ts');
  return plugins.map((plugin) => new ServedPlugin(plugin, watch));
}

/** Serves the sandbox, the opened file with its mesh, and the named plugins. */
export async function createSandboxServer(subject: Subject, plugins: Plugin[], pluginFiles: string[]): Promise<Server> {
  const opened = {
    ...subject,
    path: resolve(subject.file),
    plugins: pluginFiles.map((_, i) => `/opened/plugin-${i}.js`),
  };
  const pages = new Set<ServerResponse>();
  const files = new OpenedFiles(subject, plugins, (change) => {
    for (const page of pages) page.write(`data: ${change}\n\n`);
  });
  const served = await servedPlugins(plugins, (file) => files.watchPlugin(file));
  // A plugin may have been edited since the page was last loaded.
  async function page(): Promise<string> {
    await Promise.all(served.map((plugin) => plugin.rebuild()));
    const version = versionWith(served.map(({ stamp }) => stamp));
    return pageWith({ ...opened, version, replayArguments: pluginArguments(pluginFiles) });
  }
  const routes = new Map<string, Route>([
    ['/', async () => ['text/html; charset=utf-8', await page()]],
    [`/${OPENED_URLS.file}`, async () => ['application/octet-stream', await files.readMain()]],
    [
      `/${OPENED_URLS.beside}`,
      async (query) => ['application/octet-stream', await files.readBeside(query.get('path') ?? '')],
    ],
  ]);
  served.forEach((plugin, i) => {
    routes.set(opened.plugins[i], async () => ['text/javascript; charset=utf-8', plugin.code]);
  });
  const serveSandbox = sirv(SANDBOX);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname, searchParams } = new URL(request.url ?? '/', 'http://localhost');
    const route = routes.get(pathname === '/index.html' ? '/' : pathname);
    if (route) {
      const [type, body] = await route(searchParams);
      response.writeHead(200, { 'Content-Type': type });
      if (typeof body === 'string' || body instanceof Uint8Array) response.end(body);
      // On a failure the connection is closed, which the page reports.
      else await pipeline(body, response).catch(() => {});
    } else if (pathname === `/${OPENED_URLS.changes}`) {
      response.writeHead(200, { 'Content-Type': 'text/event-stream' }).flushHeaders();
      pages.add(response.on('close', () => pages.delete(response)));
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
