import * as heistlab from '../../src/index.ts';

const levels = new Map();

/** Plays an endless scene through the public API alone, with no invariants watching. */
export async function playScene(source, { seed = 1, plugins = [] } = {}) {
  const yard = { floors: [{ from: [0, 0], to: [30, 16] }] };
  const scene = await heistlab.loadScene({ level: yard, endless: true, ...source }, { plugins });
  const key = heistlab.levelKey(scene.level);
  if (!levels.has(key)) levels.set(key, heistlab.bakeLevel(scene.level));
  const world = heistlab.createWorld(scene, levels.get(key), { seed, plugins });
  const events = [];
  heistlab.onEvent(world, (event) => events.push(event));
  const play = {
    world,
    events,
    agent: (id) => heistlab.readAgent(world, id),
    mind: (id) => heistlab.inspectAgent(world, id),
    frame: () => heistlab.readFrame(world),
    result: () => heistlab.readResult(world),
    seconds: () => heistlab.tickOf(world) / heistlab.TICKS_PER_SECOND,
    all: (type, fields = {}) =>
      events.filter((event) => event.type === type && Object.entries(fields).every(([key, is]) => event[key] === is)),
    send(...commands) {
      for (const input of commands) heistlab.command(world, input);
      heistlab.step(world);
    },
    wait(seconds) {
      for (let left = Math.round(seconds * heistlab.TICKS_PER_SECOND); left > 0; left--) heistlab.step(world);
    },
    /** Fails if it does not come about. */
    until(isSo, limit = 30) {
      for (const start = play.seconds(); !isSo(); heistlab.step(world)) {
        if (play.seconds() - start >= limit) throw new Error(`Not so at ${play.seconds()} s: ${isSo}`);
      }
    },
  };
  return play;
}
