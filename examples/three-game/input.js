// The keys that are held, the presses that the game has yet to act on, and the pointer.
import { Vector2 } from 'three';

export const held = new Set();
export const pressed = new Set();
/** From -1 to 1 across the window, and up it. */
export const pointer = new Vector2(0.5, 0);

function press(code) {
  if (!held.has(code)) pressed.add(code);
  held.add(code);
}

addEventListener('keydown', ({ code }) => press(code));
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('pointerdown', () => press('Fire'));
addEventListener('pointerup', () => held.delete('Fire'));
addEventListener('blur', () => held.clear());
addEventListener('pointermove', ({ clientX, clientY }) => {
  pointer.set((clientX / innerWidth) * 2 - 1, 1 - (clientY / innerHeight) * 2);
});
