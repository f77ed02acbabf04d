import { effect } from '@preact/signals';
import { h, render } from 'preact';
import { Editor } from '../../../src/sandbox/editor/editor.tsx';
import { openFiles } from '../../../src/sandbox/opening.ts';
import { editing, work } from '../../../src/sandbox/state.ts';

const main = document.querySelector('main');

function onClose(play) {
  if (play) window.played = work.value.scene.value;
}

editing.value = true;
effect(() => render(work.value && h(Editor, { work: work.value, onClose }), main));

window.edit = (text) => openFiles([new File([text], 'shop.jsonc')]);
