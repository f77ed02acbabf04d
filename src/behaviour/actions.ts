import { NOBODY } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { ACTIVITIES } from '../core/definitions.ts';
import { playActivity } from '../hfsm/index.ts';
import { shareSightings } from '../mechanics/beliefs.ts';
import { releaseClaims, releaseCover } from '../mechanics/claims.ts';
import { callOut } from '../mechanics/report.ts';
import { isStanding } from '../mechanics/squads.ts';
import { GESTURE_LASTS } from './tasks/idle.ts';
import { endScript } from './tasks/script.ts';

export interface ActionWord {
  about?: string;
  run(world: World, agent: number): void;
}

const CHEER = ACTIVITIES.indexOf('cheer');

export const ACTIONS: Readonly<Record<string, ActionWord>> = {
  callContact: { about: 'Calls out "Contact!"', run: (world, agent) => callOut(world, agent, 'Contact!') },
  reportEnemies: {
    about: 'Tells teammates at once of every enemy in view',
    run(world, agent) {
      shareSightings(world, agent);
      callOut(world, agent, 'Enemy spotted, marking them');
    },
  },
  cheerIfWon: {
    about: 'Gives up its cover, and cheers if its last enemy has just fallen',
    run(world, agent) {
      const { combat } = world.components;
      releaseCover(world, agent);
      const won = world.run.tick[0] - combat.wonAt[agent] < world.ticks.memory.justWon;
      if (!won || combat.target[agent] !== NOBODY || !isStanding(world, agent)) return;
      playActivity(world.minds, agent, CHEER, GESTURE_LASTS);
      callOut(world, agent, 'Clear!');
    },
  },
  dropEverything: {
    about: 'Gives up its cover, patient, door, job and script',
    run(world, agent) {
      releaseClaims(world, agent);
      endScript(world, agent);
    },
  },
  dropLock: {
    about: 'Forgets the lock that it was picking',
    run(world, agent) {
      world.components.duty.chore[agent] = NOBODY;
    },
  },
};
