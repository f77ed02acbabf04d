import { definePlugin, setMembership } from '../../api/engine.ts';
import { priceLinks } from './costs.ts';
import { advanceOnLink, slip } from './cross.ts';
import { components, NO_CROSSING, tuning } from './declarations.ts';
import { noteLinks, queueAtLinks } from './queue.ts';

export * from './declarations.ts';

export default definePlugin({
  name: 'link',
  components,
  tuning,
  systems: {
    queueAtLinks: { phase: 'move', before: 'avoid', query: ['linkUser', 'standing', '!climbing'], run: queueAtLinks },
    crossLinks: { phase: 'move', query: ['onLink'], each: advanceOnLink },
  },
  events: {
    link: { about: 'An agent gets onto a ladder, a drop or a mantle.', text: '{agent} takes the {kind} {id}' },
    slip: { about: 'An agent is knocked off one, and lands below.', text: '{agent} falls from the {kind} {id}' },
  },
  hooks: {
    equip(world, agent, before) {
      if (before || world.level.links.length === 0) return;
      setMembership(world, agent, world.components.linkUser, true);
      world.components.linkUser.awaited[agent] = NO_CROSSING;
    },
    standDown: slip,
    readyPath: priceLinks,
    takePath: noteLinks,
  },
});
