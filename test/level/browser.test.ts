import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { expect, test } from 'vitest';
import { bakeLevel } from '../../src/level/bake.ts';
import { readMesh } from '../../src/level/mesh/read-mesh.ts';
import { saveLevel } from '../../src/level/store.ts';
import { describeWithChromium, launchChromium, openPage } from '../support/browser.ts';
import { servePage } from '../support/page.ts';
import { house } from './fixtures.ts';
import { io, model } from './models.ts';

describeWithChromium('in a browser', () => {
  test('a compressed, tilted mesh bakes to the same bytes as in Node', async ({ onTestFinished }) => {
    const [server, browser] = await Promise.all([servePage('test/level/page'), launchChromium()]);
    onTestFinished(() => Promise.all([server.close(), browser.close()]));
    const { page, errors } = await openPage(browser, server.url);
    for (const extension of [KHRDracoMeshCompression, EXTMeshoptCompression]) {
      const file = await io.writeBinary(
        model(({ document, empty, place }) => {
          document.createExtension(extension).setRequired(true);
          const tilted = empty('tilted').setRotation([0.02, 0.26, 0, 0.965401]);
          for (const solid of house().boxes) place(solid, tilted);
        }),
      );
      const { mesh } = await readMesh('level.glb', async () => file);
      const inBrowser = await page.evaluate((bytes) => window.bakeFile(bytes), [...file]);
      expect(Buffer.from(inBrowser).equals(saveLevel(bakeLevel(mesh)))).toBe(true);
    }
    expect(errors).toEqual([]);
  });
});
