import { bakeLevel } from '../../../src/level/bake.ts';
import { stillFrame, stillMoment } from '../../../src/sandbox/editor/still.ts';
import { createView } from '../../../src/sandbox/view/view.ts';

const main = document.querySelector('main');

function mount() {
  window.heard = [];
  window.covered = [];
  window.view = createView(main, {
    covered: () => covered,
    onPick: (picked) => heard.push(picked),
    onCameraTaken: () => heard.push('taken'),
  });
}

/** Draws, and gives both canvases as one picture. The WebGL one can only be read before the page next paints. */
function snap(moment) {
  view.draw(moment);
  const context = new OffscreenCanvas(view.canvas.width, view.canvas.height).getContext('2d');
  for (const canvas of main.querySelectorAll('canvas')) context.drawImage(canvas, 0, 0);
  return new Uint32Array(context.getImageData(0, 0, view.canvas.width, view.canvas.height).data.buffer);
}

const changedPixels = (a, b) => a.reduce((count, pixel, i) => count + Number(pixel !== b[i]), 0);
const moment = (frame, extras) => ({ ...stillMoment(frame), ...extras });

Object.assign(window, { mount, snap, changedPixels, moment, stillFrame, bakeLevel });
