import { findKnockDowns, medicsFor } from '../../src/sandbox/session/knock-downs.ts';
import { walkFall } from '../../src/sandbox/session/revive-reasons.ts';
import { Simulation } from '../../src/sandbox/session/simulation.ts';
import { createWorld, isOver, onEvent, readFrame, step } from '../../src/sim/index.ts';
import { examine, fallsIn } from './evidence.ts';

/** The run as an onlooker has it, from a world that the sandbox never touches. */
function film(scene, level, seed) {
  const world = createWorld(scene, level, { seed });
  const [frames, events] = [[readFrame(world)], []];
  onEvent(world, (event) => events.push(event));
  while (!isOver(world)) {
    step(world);
    frames.push(readFrame(world));
  }
  return { frames, events };
}

/** Holds every reason that the sandbox gives, at every tick of every fall, against the frames. Tests `distort` them. */
export function auditFalls(scene, level, seed, distort = (reason) => reason) {
  const { frames, events } = film(scene, level, seed);
  const holds = examine(scene, frames, events);
  const run = new Simulation({ scene, level, seed, plugins: [], commands: [] });
  while (!run.complete) run.explore();
  const falls = findKnockDowns(run);
  const [listed, seen] = [falls.map(({ agent, from }) => `${agent} at ${from}`), fallsIn(frames)].map((each) =>
    each.sort().join(),
  );
  const faults = listed === seen ? [] : [`seed ${seed}: the falls listed are ${listed}, but the frames show ${seen}`];
  const counts = { falls: falls.length, 'falls with a medic to ask': 0 };
  for (const fall of falls) {
    const medics = medicsFor(run, fall);
    if (medics.length > 0) counts['falls with a medic to ask']++;
    for (const medic of medics) {
      for (const [tick, reasons] of walkFall(run, fall, medic)) {
        const place = `seed ${seed}, tick ${tick}, ${fall.agent}`;
        if (reasons.length === 0) faults.push(`${place}: no reason is given`);
        for (const reason of reasons.map(distort)) {
          const name = `reason ${reason.name ?? reason.kind}`;
          counts[name] = (counts[name] ?? 0) + 1;
          if (!holds(reason, { medic, fallen: fall.agent, from: fall.from, tick }))
            faults.push(`${place}: ${JSON.stringify(reason)}`);
        }
      }
    }
  }
  return { counts, faults };
}
