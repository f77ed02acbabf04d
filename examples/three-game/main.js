// The game owns input, drawing and its rules. Heistlab owns the guards.
import {
  bakeLevel,
  command,
  createWorld,
  loadScene,
  onEvent,
  readFrame,
  resetWorld,
  step,
  TICK_SECONDS,
} from 'heistlab';
import source from './scene.json';
import { addGold, addLevel, aim, draw } from './view.js';

const GOLD = [
  [5.5, 13],
  [15, 4],
  [28.5, 1.5],
  [28.5, 16.5],
];

const scene = await loadScene(source);
const world = createWorld(scene, bakeLevel(scene.level));
addLevel(scene.level.boxes);
const gold = GOLD.map(addGold);

let shots = [];
let frame = readFrame(world);
onEvent(world, (event) => {
  if (event.type === 'shot') shots.push(event);
  if (event.type === 'callout') document.querySelector('#callout').textContent = `“${event.text}”`;
});

const held = new Set();
addEventListener('pointerdown', () => held.add('fire'));
addEventListener('pointerup', () => held.delete('fire'));
addEventListener('blur', () => held.clear());
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('keydown', ({ code, repeat }) => {
  held.add(code);
  if (code === 'KeyQ' && !repeat) command(world, { type: 'noise', agent: 'player', at: [aim.x, 0, aim.z], radius: 16 });
  if (code !== 'KeyR') return;
  resetWorld(world, world.seed + 1);
  for (const piece of gold) piece.visible = true;
  frame = readFrame(world);
});

const player = () => frame.agents.find(({ id }) => id === 'player');
const goldLeft = () => gold.filter(({ visible }) => visible).length;

function tick() {
  const [x, , z] = player().pos;
  const move = [held.has('KeyD') - held.has('KeyA'), held.has('KeyS') - held.has('KeyW')];
  command(world, { type: 'steer', agent: 'player', move, facing: [aim.x - x, aim.z - z], crouch: held.has('KeyC') });
  if (held.has('fire')) command(world, { type: 'fire', agent: 'player', at: aim.toArray() });
  const taken = gold.find(({ visible, position }) => visible && Math.hypot(position.x - x, position.z - z) < 1);
  if (taken) taken.visible = false;
  if (taken && goldLeft() === 1) command(world, { type: 'spawn', team: 'guards', role: 'police', at: [20, 0, 9] });
  step(world);
  frame = readFrame(world);
  shots = shots.filter((shot) => frame.tick - shot.tick < 3 && shot.tick <= frame.tick);
}

function status() {
  const { health, ammo } = player();
  if (goldLeft() === 0) return 'You have it all. Press R to play again';
  if (health <= 0) return 'Caught. Press R to try again';
  const any = (state) => frame.agents.some((agent) => !agent.external && agent.state[0] === state);
  const danger = any('COMBAT') ? 'Spotted' : any('ALERT') ? 'Suspected' : 'Unseen';
  return `Gold ${gold.length - goldLeft()}/${gold.length} · Health ${Math.ceil(health)} · Ammo ${ammo} · ${danger}`;
}

let last = performance.now();
let owed = 0;
requestAnimationFrame(function animate(now) {
  // The cap keeps a tab that comes back from the background from racing to catch up.
  const seconds = Math.min(Math.max(now - last, 0) / 1000, 0.25);
  last = now;
  for (owed += seconds; owed >= TICK_SECONDS; owed -= TICK_SECONDS) if (goldLeft() > 0) tick();
  draw({ agents: frame.agents, shots, gold }, seconds);
  document.querySelector('#status').textContent = status();
  requestAnimationFrame(animate);
});
