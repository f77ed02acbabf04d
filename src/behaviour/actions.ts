import { NOBODY } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { ACTIVITIES } from '../core/definitions.ts';
import { playActivity } from '../hfsm/index.ts';
import { shareSightings } from '../mechanics/beliefs.ts';
import { releaseClaims, releaseCover } from '../mechanics/claims.ts';
import { callOut } from '../mechanics/report.ts';
import { isStanding } from '../mechanics/squads.ts';
import { JUST_WON } from './gather.ts';
import { GESTURE_LASTS } from './tasks/idle.ts';
import { endScript } from './tasks/script.ts';

const CHEER = ACTIVITIES.indexOf('cheer');

export const ACTIONS = {
  callContact(world: World, agent: number): void {
    callOut(world, agent, 'Contact!');
  },
  /** The scout passes on what it sees at once; others wait for their turn on the radio. */
  reportEnemies(world: World, agent: number): void {
    shareSightings(world, agent);
    callOut(world, agent, 'Enemy spotted, marking them');
  },
  cheerIfWon(world: World, agent: number): void {
    releaseCover(world, agent);
    const won = world.combat.target[agent] === NOBODY && world.run.tick[0] - world.combat.wonAt[agent] < JUST_WON;
    if (!won || !isStanding(world, agent)) return;
    playActivity(world.minds, agent, CHEER, GESTURE_LASTS);
    callOut(world, agent, 'Clear!');
  },
  dropEverything(world: World, agent: number): void {
    releaseClaims(world, agent);
    endScript(world, agent);
  },
  dropLock(world: World, agent: number): void {
    world.duty.lock[agent] = NOBODY;
  },
};
export type ActionName = keyof typeof ACTIONS;
