import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { DUEL, FLOOR_OBJ, MESH_DUEL, pluginWith } from '../cli/scenes.ts';
import { describeWithChromium, launchChromium, openPage, serveFolder } from '../support/browser.ts';
import { ROOT } from '../support/build.ts';
import { folderWith, start } from '../support/command.ts';

const INSTALL_TIMEOUT = 900_000;

/** As in a user's own shell: nothing of the test run's mode or of the npm script that started it. */
const env = {
  NODE_ENV: undefined,
  ...Object.fromEntries(
    Object.keys(process.env).flatMap((name) => (/^npm_(?!config_)|^npm_config_local/.test(name) ? [[name]] : [])),
  ),
};

async function run(cwd, program, ...args) {
  const { status, stdout, stderr } = await start(program, args, { cwd, env }).ended;
  expect(status, `${program} ${args.join(' ')}\n${stdout}\n${stderr}`).toBe(0);
  return stdout;
}

/** The working tree as a repository of its own, with no build and no packages. */
async function freshClone() {
  const clone = folderWith();
  const listed = await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of listed.split('\0').filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(clone, file));
  }
  await run(clone, 'git', 'init', '-q');
  await run(clone, 'git', 'add', '.');
  const author = ['user.name=test', 'user.email=test@localhost', 'commit.gpgsign=false'].flatMap((set) => ['-c', set]);
  await run(clone, 'git', ...author, 'commit', '-qm', 'Test');
  return clone;
}

const PROGRAM = `
  import { bakeLevel, batch, createWorld, loadScene, runToEnd, type RunResult } from 'heistlab';
  import { compile } from 'heistlab/hfsm';
  import { toMermaid } from 'heistlab/hfsm/tools';

  const scene = await loadScene(${JSON.stringify(DUEL)});
  const world = createWorld(scene, bakeLevel(scene.level), { seed: 2 });
  const result: RunResult = runToEnd(world);
  // @ts-expect-error: the declarations are not just any.
  const wrong: string = result.ticks;
  const { definition } = compile({ conditions: [], initial: 'on', states: { on: {} } });
  const { runs } = await batch(scene, { runs: 3 });
  console.log(JSON.stringify([result.hash, runs, toMermaid(definition).includes('"on"')]));
`;

const TYPED_PLUGIN = `
  import { kit, type Plugin } from 'heistlab';

  const GREETING: string = 'Typed';
  export default {
    name: 'typed',
    actions: { greet: (world, agent) => void kit.say(world, agent, GREETING) },
    roles: { rifleman: { rules: { IDLE: [{ do: 'greet' }] } } },
  } satisfies Plugin;
`;

async function installAndUse(source) {
  const cwd = folderWith({
    'package.json': { private: true, type: 'module' },
    'tsconfig.json': { compilerOptions: { strict: true, module: 'nodenext', target: 'es2023', types: [] } },
    'game.ts': PROGRAM,
    'index.html': '<link rel="icon" href="data:,"><script type="module" src="game.js"></script>',
    'duel.json': DUEL,
    'mesh.json': MESH_DUEL,
    'art/my floor.obj': FLOOR_OBJ,
    'typed.ts': TYPED_PLUGIN,
    'p.mjs': pluginWith("return tickOf(world) > 0 ? 'done' : 'running';", "import { tickOf } from 'heistlab';"),
  });
  await run(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
  const bin = join(cwd, 'node_modules/.bin/heistlab');

  const shipped = readdirSync(join(cwd, 'node_modules/heistlab'), { recursive: true });
  const wanted = /^(dist|scenes|docs|examples|node_modules)\b|^(package\.json|LICENSE|README\.md|CHANGELOG\.md)$/;
  expect(shipped.filter((name) => !wanted.test(name) || /^dist.*\.map$/.test(name))).toEqual([]);
  expect(['three', 'vite', 'navcat'].filter((name) => existsSync(join(cwd, 'node_modules', name)))).toEqual([]);
  const pages = shipped.filter((name) => /^(docs.[^/\\]+|README)\.md$/.test(name));
  const images = pages.flatMap((name) => {
    const page = join(cwd, 'node_modules/heistlab', name);
    return [...readFileSync(page, 'utf8').matchAll(/!\[[^\]]*\]\((.*?)\)/g)].map(([, link]) =>
      join(dirname(page), link),
    );
  });
  expect([images.length > 0, images.filter((image) => !existsSync(image))]).toEqual([true, []]);

  const batch = await run(cwd, bin, 'batch', 'skirmish', 'mesh.json', '--plugin', 'p.mjs', '--runs', '2', '--json');
  expect(JSON.parse(batch).runs).toBe(4);

  await run(cwd, bin, 'run', 'duel.json', '--plugin', 'typed.ts', '--trace', 'typed.jsonl');
  expect(readFileSync(join(cwd, 'typed.jsonl'), 'utf8')).toContain('"text":"Typed"');

  const { hash } = JSON.parse(await run(cwd, bin, 'run', 'duel.json', '--seed', '2', '--json'));
  await run(cwd, process.execPath, join(ROOT, 'node_modules/typescript/bin/tsc'), '-p', '.');
  expect(JSON.parse(await run(cwd, process.execPath, 'game.js'))).toEqual([hash, 3, true]);

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const server = start(bin, ['open', 'mesh.json', '--plugin', 'p.mjs', '--port', '0'], { cwd, env });
  const { page, errors } = await openPage(browser, (await server.printed(/http:\S+(?=\n)/))[0]);
  await page.waitForFunction(() => window.heistlab?.session?.base.file === 'mesh.json');
  await page.locator('canvas').first().waitFor();
  expect(errors).toEqual([]);
  await page.close();
  return { cwd, browser, hash };
}

describeWithChromium('the package, in an empty folder', () => {
  it('works from the tarball, and in a bundle for the browser', { timeout: INSTALL_TIMEOUT }, async () => {
    const clone = await freshClone();
    symlinkSync(join(ROOT, 'node_modules'), join(clone, 'node_modules'));
    const tarball = (await run(clone, 'npm', 'pack', '--silent')).trim().split('\n').at(-1);
    const { cwd, browser, hash } = await installAndUse(join(clone, tarball));

    await build({ root: cwd, configFile: false, logLevel: 'error' });
    const site = await serveFolder(join(cwd, 'dist'));
    onTestFinished(site.close);
    const { page, errors } = await openPage(browser, 'about:blank');
    const [logged] = await Promise.all([page.waitForEvent('console'), page.goto(site.url)]);
    expect([logged.text(), errors]).toEqual([JSON.stringify([hash, 3, true]), []]);
  });

  it('works from a git URL', { timeout: INSTALL_TIMEOUT }, async () => {
    await installAndUse(`git+${pathToFileURL(await freshClone())}`);
  });
});
