import { removeComponent } from 'bitecs';
import type { System } from '../components/contracts.ts';
import { componentNamed } from '../components/membership.ts';
import { giveNews } from '../components/signals.ts';

/** The system that takes a timed component away when its time is up. */
export function wearOff(name: string): System {
  return {
    phase: 'arrive',
    query: [name],
    each(world, entity) {
      const store = componentNamed(world, name);
      if (world.run.tick[0] < (store.until as Int32Array)[entity]) return;
      removeComponent(world, entity, store);
      if (entity <= world.lastAgent) giveNews(world, entity);
    },
  };
}
