import { bakeLevel, createWorld, loadScene, onEvent, step } from 'heistlab';
import { DUEL } from '../cli/scenes.ts';

const level = bakeLevel(DUEL.level);

/** One idle agent of this role, with nobody to fight. */
export const alone = (role = 'rifleman') => ({
  endless: true,
  teams: { red: { goal: 'defend', agents: [{ id: 'ann', role, at: [2, 0, 4], facing: [1, 0] }] } },
});

export const load = (changes, plugins = []) => loadScene({ ...DUEL, ...changes }, { plugins });

/** Plays the duel's scene with these changes. */
export async function play(changes, plugins = [], ticks = 40, seed = 1) {
  const scene = await load(changes, plugins);
  const world = createWorld(scene, changes.level ? bakeLevel(scene.level) : level, { plugins, seed });
  const events = [];
  onEvent(world, (event) => events.push(event));
  for (let tick = 0; tick < ticks; tick++) step(world);
  const of = (type) => events.filter((event) => event.type === type);
  return { world, of, said: of('callout').map(({ text }) => text) };
}
