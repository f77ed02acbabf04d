import { watch } from '../../soak/watch.ts';
import { toTicks } from '../../src/core/units.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { levelKey } from '../../src/level/store.ts';
import { agentOf } from '../../src/mechanics/lookup.ts';
import { loadScene } from '../../src/scene/index.ts';
import * as sim from '../../src/sim/index.ts';

/** An open floor of 30 x 16 m. */
export const YARD = { floors: [{ from: [0, 0], to: [30, 16] }] };
/** The yard, cut in two at x = 15. */
export const WALLED = { ...YARD, walls: [{ from: [15, 0], to: [15, 16] }] };
export const withDoor = (door = {}) => ({ ...WALLED, doors: [{ id: 'door', at: [15, 0, 8], ...door }] });

export const EAST = [1, 0];
export const WEST = [-1, 0];
/** Numbers that tests count on, whatever the roles are tuned to. At this endurance a hit takes its full damage. */
const BODY = { health: 100, speed: 4, sightRange: 40, reactionTime: 0.2, stealth: 0, traits: { endurance: 0.5 } };
const GUN = {
  damage: 10,
  shotsPerSecond: 5,
  spread: 0,
  range: 40,
  magazine: 20,
  reloadTime: 1,
  aimTime: 0.2,
  loudness: 30,
};

export function person(id, x, z, { weapon, ...rest } = {}) {
  return { id, role: 'rifleman', at: [x, 0, z], facing: EAST, ...BODY, weapon: { ...GUN, ...weapon }, ...rest };
}
export const puppet = (id, x, z, rest = {}) => person(id, x, z, { control: 'external', ...rest });
export const team = (goal, ...agents) => ({ goal, agents });

const levels = new Map();

export function bake(scene) {
  const key = levelKey(scene.level);
  if (!levels.has(key)) levels.set(key, bakeLevel(scene.level));
  return levels.get(key);
}

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);

/** Drives a world, holding it to the soak's invariants at every step. */
export function direct(world) {
  const events = [];
  const watched = watch(world);
  const play = {
    world,
    events,
    get seconds() {
      return sim.tickOf(world) / toTicks(1);
    },
    agent: (id) => sim.readAgent(world, id),
    mind: (id) => sim.inspectAgent(world, id),
    entity: (id) => agentOf(world, id),
    frame: () => sim.readFrame(world),
    result: () => sim.readResult(world),
    /** The events so far of one type, with these fields. */
    all: (type, fields = {}) =>
      events.filter((event) => event.type === type && Object.entries(fields).every(([key, is]) => event[key] === is)),
    saw: (type, fields) => play.all(type, fields).length > 0,
    isIn: (id, state) => play.agent(id).state.includes(state),
    /** The high states that an agent has been through. */
    states: (id) => play.all('state', { agent: id }).flatMap(({ from, to }) => (from[0] === to[0] ? [] : [to[0]])),
    step: () => events.push(...watched.step()),
    /** Sends commands, and takes the step that carries them out. */
    send(...commands) {
      for (const input of commands) sim.command(world, input);
      play.step();
    },
    wait(seconds, afterStep = () => {}) {
      for (let left = toTicks(seconds); left > 0 && !sim.isOver(world); left--) {
        play.step();
        afterStep();
      }
    },
    /** Steps until it is so, and returns how many seconds that took. Fails if it does not come about. */
    until(isSo, limit = 60) {
      const start = play.seconds;
      while (!isSo()) {
        if (sim.isOver(world) || play.seconds - start >= limit) throw new Error(`Not so at ${play.seconds} s: ${isSo}`);
        play.step();
      }
      return play.seconds - start;
    },
    toEnd() {
      while (!sim.isOver(world)) play.step();
      return play.result();
    },
  };
  return play;
}

export const sceneOf = (source, plugins) => loadScene({ level: YARD, endless: true, ...source }, { plugins });

/** A scene, endless and in the yard unless it says otherwise, ready to be played. */
export async function stage(source, options = {}) {
  const scene = await sceneOf(source, options.plugins);
  return direct(sim.createWorld(scene, bake(scene), options));
}

export const fell = (agent) => ({ type: 'damage', agent, amount: 1e9 });
export const goTo = (agent, x, z) => ({ type: 'order', order: 'goTo', agent, at: [x, 0, z] });
