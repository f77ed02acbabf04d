import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { untilInterrupted } from '../interrupt.ts';
import { causeOf, Failure, print, say } from '../messages.ts';
import type { OpenOptions } from '../options.ts';
import { readOverrides } from '../overrides.ts';
import { loadPlugins } from '../plugins.ts';
import { readSceneOrTrace, readSubject, shippedName } from '../scenes.ts';
import { createSandboxServer } from '../server.ts';

/** The browser keeps unsaved work by port, so the same one is used whenever it is free. */
const USUAL_PORT = 4747;
const LOOPBACK = '127.0.0.1';

async function listen(server: Server, port: number | undefined): Promise<number> {
  try {
    await once(server.listen(port ?? USUAL_PORT, LOOPBACK), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    throw new Failure(`Cannot listen on port ${port}: ${causeOf(error)}. Choose another with --port.`);
  }
}

export async function open(argument: string, options: OpenOptions): Promise<void> {
  const plugins = await loadPlugins(options.plugin);
  const overrides = await readOverrides(options);
  const shipped = shippedName(argument);
  const content = shipped ? null : await readSceneOrTrace(argument);
  const kind = content ? (content instanceof Uint8Array ? 'scene' : 'trace') : 'shipped';
  // A trace plays from its frames, whatever this version makes of its scene.
  if (kind !== 'trace') await readSubject(argument, overrides, plugins);

  const server = await createSandboxServer(
    { kind, file: shipped ?? argument, seed: options.seed, overrides, tick: options.tick, agent: options.agent },
    plugins,
    options.plugin ?? [],
  );
  const url = `http://${LOOPBACK}:${await listen(server, options.port)}/`;
  print(url);
  say('The sandbox is at that address. Ctrl-C stops it.');
  if (options.browser && process.stdout.isTTY) {
    const { default: openInBrowser } = await import('open');
    // With no browser to start, the printed address still serves.
    await openInBrowser(url).then(
      (child) => child.on('error', () => {}),
      () => {},
    );
  }
  await untilInterrupted();
  server.close();
  server.closeAllConnections();
}
