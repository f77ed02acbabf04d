import type { Plugin } from 'vite';

/**
 * Draco's loader requires `node:fs` to read its decoder, which stops esbuild and webpack from bundling it for a browser.
 * Every build hands it the decoder's bytes, so it needs no files.
 */
export const portableDraco: Plugin = {
  name: 'portable Draco',
  transform: {
    filter: { id: /draco3dgltf.*_nodejs\.js$/ },
    handler: (code) => code.replaceAll('require("node:fs")', 'null').replace(/\b__(dirname|filename)\b/g, '""'),
  },
};
