import { h, render } from 'preact';
import { bakeLevel } from '../../../src/level/bake.ts';
import { Editor } from '../../../src/sandbox/editor/editor.tsx';
import { loadScene } from '../../../src/scene/index.ts';

const main = document.querySelector('main');

function mount(scene) {
  const onPlay = (played) => {
    render(null, main);
    window.played = played;
  };
  render(
    h(Editor, { scene, files: [], bake: async (geometry) => bakeLevel(geometry), plugins: [], onPlay, onClose() {} }),
    main,
  );
}

Object.assign(window, { mount, edit: async (text) => mount(await loadScene(text, { file: 'shop.jsonc' })) });
