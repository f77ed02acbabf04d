import { describe, expect, test } from 'vitest';
import { NOBODY } from '../../src/components/codes.ts';
import { SHIPPED_NAMES } from '../../src/scene/shipped.ts';
import * as sim from '../../src/sim/index.ts';
import { shipped } from '../scene/helpers.ts';
import { bake, direct, fell } from '../support/stage.ts';

const CLAIMS = {
  cover: ({ cover }, agent) => cover.point[agent] >= 0,
  patient: ({ duty }, agent) => duty.patient[agent] !== NOBODY,
  door: ({ duty }, agent) => duty.turn[agent] !== NOBODY,
  job: ({ duty }, agent) => duty.job[agent] !== NOBODY,
};
const claimsOf = (world, agent) => Object.keys(CLAIMS).filter((name) => CLAIMS[name](world.components, agent));

/** A moment for each task that anyone was seen in, with each set of claims. */
const moments = new Map();

async function playThrough(name, seed) {
  const scene = await shipped(name);
  const play = direct(sim.createWorld(scene, bake(scene), { seed }));
  const told = new Map();
  let [read, mismatch] = [0, null];
  play.wait(scene.timeLimit, () => {
    for (const event of play.events.slice(read)) {
      if (event.type === 'state' || event.type === 'escape') told.set(event.agent, event.to ?? []);
    }
    read = play.events.length;
    if (sim.tickOf(play.world) % 3 !== 0) return;
    for (const { id, task, state, health } of play.frame().agents) {
      if (String(told.get(id) ?? []) !== String(state)) mismatch ??= `${id} at ${play.seconds} s`;
      const claims = claimsOf(play.world, play.entity(id));
      const key = `${task} holding [${claims}]`;
      if (task && health > 0 && !moments.has(key) && !sim.isOver(play.world))
        moments.set(key, { scene, id, claims, saved: sim.snapshot(play.world) });
    }
  });
  return { name, seed, mismatch, result: play.result(), states: play.all('state') };
}

const runs = [];
for (const name of SHIPPED_NAMES) for (const seed of [1, 2]) runs.push(await playThrough(name, seed));

describe.each(runs)('$name, seed $seed', ({ mismatch, result, states }) => {
  test('keeps every invariant to its end', () => {
    expect(result.reason).not.toBeNull();
  });

  test('has state paths, nested ones too, that can be rebuilt from its events alone', () => {
    expect(states.some(({ to }) => to.length > 1)).toBe(true);
    expect(mismatch).toBeNull();
  });
});

describe.each([
  ['is knocked down', [], 'KNOCK'],
  ['dies', [{ type: 'set', path: 'bleedOutTime', value: 0 }], 'DEAD'],
])('an agent that %s', (_, commands, state) => {
  test('in any task releases its cover, patient, door and job, and fires no further shot', () => {
    const held = new Set([...moments.values()].flatMap(({ claims }) => claims));
    expect([...held].sort()).toEqual(Object.keys(CLAIMS).sort());
    expect(moments.size).toBeGreaterThan(25);
    for (const [moment, { scene, id, saved }] of moments) {
      const world = sim.createWorld(scene, bake(scene));
      sim.restore(world, saved);
      const play = direct(world);
      play.send({ type: 'set', path: 'endless', value: true }, ...commands, fell(id));
      const fallen = play.events.length;
      expect(claimsOf(world, play.entity(id)), moment).toEqual([]);
      expect(world.claims, moment).not.toContain(play.entity(id));
      play.wait(1);
      const own = play.events.slice(fallen).filter(({ agent }) => agent === id);
      // A grenade that it had thrown still bursts, and is heard.
      const bursts = own.filter(({ type }) => ['blast', 'flash', 'smoke'].includes(type));
      const deeds = own.filter(
        (event) => !bursts.some((burst) => burst === event || (event.type === 'noise' && event.tick === burst.tick)),
      );
      expect(
        deeds.filter(({ type }) => type !== 'state' && type !== 'schedule'),
        moment,
      ).toEqual([]);
      expect(play.agent(id), moment).toMatchObject({ state: [state], task: null, carrying: false, progress: 0 });
    }
  });
});
