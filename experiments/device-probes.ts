import { onEvent, readResult, type World } from '../src/sim/index.ts';
import { outcome, type Sample } from './probes.ts';

/** What became of a team's throws and of its fallen, and whether a camera reported. */
function devices(world: World, team: string): Sample {
  const own = new Set(world.scene.agents.flatMap(({ id, team: name }) => (name === team ? id : [])));
  const sample = { falls: 0, revives: 0, throws: 0, reported: 0, caughtAFriend: 0 };
  const stop = onEvent(world, (event) => {
    if (event.type === 'cameraReport') sample.reported = 1;
    if (!('agent' in event) || !own.has(event.agent ?? '')) return;
    if (event.type === 'fall') sample.falls++;
    if (event.type === 'revive') sample.revives++;
    if (event.type === 'grenade') sample.throws++;
    const caught = event.type === 'blast' ? event.hurt : event.type === 'flash' ? event.stunned : [];
    if (caught.some(({ target }) => own.has(target))) sample.caughtAFriend = 1;
  });
  const ending = outcome(world, team);
  stop();
  return { ...ending, ...sample, alarm: Number(readResult(world).alarm) };
}

export const DEVICE_PROBES = { devices };
