// The game owns its player and its rules. Heistlab owns the guards and the police.
import {
  advance,
  bakeLevel,
  command,
  createWorld,
  loadScene,
  onEvent,
  readAgent,
  readFrame,
  resetWorld,
} from 'heistlab';
import { Vector3 } from 'three';
import { showCallout, showState, showWound } from './hud.js';
import { held, pointer, pressed } from './input.js';
import { GUN, Player } from './player.js';
import source from './scene.json';
import { solidsOf } from './solids.js';
import { addLevel, addTracer, draw, onScreen, pointedAt } from './view.js';

const GOLD = [
  [5.5, 1.1, 17.5],
  [16.5, 1.1, 10],
  [32.5, 0, 1.5],
  [32.7, 0, 18.7],
];
const VAN = new Vector3(2, 0, 13.5);

const scene = await loadScene(source);
const world = createWorld(scene, bakeLevel(scene.level));
const solids = solidsOf(scene.level);
addLevel(solids, VAN);

/** All that a round holds. It is on `window` so that you can look at it in the console. */
const game = { aim: new Vector3(), onScreen };
window.game = game;

function startRound(seed) {
  resetWorld(world, seed);
  game.frame = readFrame(world);
  game.player = new Player(game.frame.agents.find(({ id }) => id === 'player').pos);
  game.gold = GOLD.map((at) => new Vector3(...at));
  game.ending = '';
}

onEvent(world, (event) => {
  if (event.type === 'shot') addTracer(event, 0xff8a5c);
  if (event.type === 'callout') showCallout(event.agent, event.text);
  if (event.type === 'hit' && event.target === 'player') {
    game.player.hurt(event.amount);
    showWound();
  }
});

/** Before each of the world's ticks: the squad sees, hears and shoots at what the game says is there. */
function tellWorld() {
  const { pos, health, crouched } = game.player;
  const facing = [game.aim.x - pos.x, game.aim.z - pos.z];
  command(world, { type: 'setPose', agent: 'player', pos: pos.toArray(), facing, crouch: crouched });
  if (readAgent(world, 'player').health !== health) command(world, { type: 'setHealth', agent: 'player', health });
}

function fire(around) {
  const enemies = game.frame.agents.filter(({ id, present, health }) => id !== 'player' && present && health > 0);
  const shot = game.player.shoot(game.aim, around, enemies);
  if (!shot) return;
  addTracer(shot, 0xbff3ff);
  command(world, { type: 'noise', agent: 'player', at: game.player.pos.toArray(), radius: GUN.loudness });
  if (shot.struck) command(world, { type: 'damage', agent: shot.struck.id, amount: GUN.damage, by: 'player' });
}

function act(seconds, around) {
  const { player, aim } = game;
  const way = new Vector3(held.has('KeyD') - held.has('KeyA'), 0, held.has('KeyS') - held.has('KeyW'));
  player.crouched = held.has('KeyC');
  if (pressed.has('Space')) player.jump();
  player.update(seconds, way.normalize(), around);
  if (pressed.has('Fire') || held.has('Fire')) fire(around);
  if (pressed.has('KeyH')) player.bandage();
  if (pressed.has('KeyE')) command(world, { type: 'use', agent: 'player' });
  if (pressed.has('KeyQ')) command(world, { type: 'noise', agent: 'player', at: [aim.x, 0, aim.z], radius: 14 });
}

function applyRules() {
  const { player, gold } = game;
  game.gold = gold.filter((piece) => !player.isOnFeet || piece.distanceTo(player.pos) > 0.9);
  if (gold.length > 0 && game.gold.length === 0) {
    command(world, { type: 'alarm' });
    command(world, { type: 'setObstacle', id: 'shutter', present: true });
  }
  if (player.health === 0) game.ending = 'Caught. Press R to try again';
  else if (game.gold.length === 0 && player.pos.distanceTo(VAN) < 1.5)
    game.ending = 'You got away. Press R to play again';
}

startRound(1);
let last = performance.now();
requestAnimationFrame(function animate(now) {
  // A tab that comes back from the background carries on where it was.
  const seconds = Math.min(Math.max(now - last, 0) / 1000, 0.25);
  last = now;
  if (pressed.has('KeyR')) startRound(world.seed + 1);
  const around = solids.filter(({ isThere }) => isThere(game.frame));
  if (!game.ending) {
    pointedAt(pointer, GUN.height, game.aim);
    act(seconds, around);
    game.frame = advance(world, seconds, { beforeStep: tellWorld });
    applyRules();
  }
  pressed.clear();
  draw(game, around, seconds);
  showState(game, GOLD.length);
  requestAnimationFrame(animate);
});
