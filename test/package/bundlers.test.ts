import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { build } from 'esbuild';
import { expect, it, onTestFinished } from 'vitest';
import webpack from 'webpack';
import { house } from '../level/fixtures.ts';
import { io, model } from '../level/models.ts';
import { describeWithChromium, openPage, serveFolder } from '../support/browser.ts';
import { start } from '../support/command.ts';
import { projectWith } from '../support/install.ts';
import { useBrowser } from '../support/page.ts';

/** It reaches every part that is loaded on demand: a shipped scene, the glTF reader and both decoders. */
const PROGRAM = `
  import { bakeLevel, createWorld, levelKey, loadScene, runToEnd, shippedSceneText } from 'heistlab';
  import { compile } from 'heistlab/hfsm';
  import { toMermaid } from 'heistlab/hfsm/tools';
  import meshes from './meshes.js';

  async function main() {
    const scene = await loadScene(await shippedSceneText('skirmish'));
    const found = [runToEnd(createWorld(scene, bakeLevel(scene.level))).hash];
    found.push(toMermaid(compile({ conditions: [], initial: 'on', states: { on: {} } }).definition));
    for (const bytes of meshes) {
      const squad = (x) => ({ agents: [{ role: 'rifleman', at: [x, 0, 2] }] });
      const source = { level: { mesh: { file: 'house.glb' } }, teams: { red: squad(2), blue: squad(4) } };
      found.push(levelKey((await loadScene(source, { readFile: async () => new Uint8Array(bytes) })).level));
    }
    return JSON.stringify(found);
  }
  main().then(console.log, console.error);
`;

async function compressedHouse(extension) {
  const built = model(({ document, place }) => {
    document.createExtension(extension).setRequired(true);
    for (const solid of house().boxes) place(solid);
  });
  return [...(await io.writeBinary(built))];
}

const withEsbuild = (options) => async (cwd) => {
  const { warnings } = await build({
    absWorkingDir: cwd,
    entryPoints: ['main.js'],
    bundle: true,
    outdir: 'site',
    ...options,
  });
  return warnings.map(({ text }) => text);
};

/** Each with its defaults for a browser. It gives its complaints. */
const BUNDLERS = {
  esbuild: withEsbuild({}),
  'esbuild, in chunks': withEsbuild({ format: 'esm', splitting: true, minify: true }),
  async webpack(cwd) {
    const stats = await promisify(webpack)({
      context: cwd,
      entry: './main.js',
      mode: 'production',
      output: { path: join(cwd, 'site'), publicPath: '' },
      optimization: { minimize: false },
      performance: false,
    });
    return [...stats.compilation.errors, ...stats.compilation.warnings].map(String);
  },
};

describeWithChromium('a program that imports the package', () => {
  const shared = useBrowser();

  it.each(Object.keys(BUNDLERS))('prints the same in Node and, bundled by %s, in a browser', async (name) => {
    const meshes = await Promise.all([KHRDracoMeshCompression, EXTMeshoptCompression].map(compressedHouse));
    const cwd = await projectWith({ 'main.js': PROGRAM, 'meshes.js': `export default ${JSON.stringify(meshes)};` });
    const inNode = await start(process.execPath, ['main.js'], { cwd }).ended;
    expect([inNode.stderr, JSON.parse(inNode.stdout || '[]').length]).toEqual(['', 4]);

    expect(await BUNDLERS[name](cwd)).toEqual([]);
    writeFileSync(
      join(cwd, 'site/index.html'),
      '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>',
    );
    const site = await serveFolder(join(cwd, 'site'));
    onTestFinished(site.close);
    const { page, errors } = await openPage(shared.browser, 'about:blank');
    const [logged] = await Promise.all([page.waitForEvent('console'), page.goto(site.url)]);
    expect([logged.text(), errors]).toEqual([inNode.stdout.trim(), []]);
  });
});
