import type { System } from '../components/contracts.ts';
import { fileAgents } from '../mechanics/neighbours.ts';
import { reviewJobs } from '../squad/jobs.ts';
import { followPlan } from '../squad/plan.ts';
import { reviewSquad } from '../squad/review.ts';
import { reviewOrders } from '../squad/review-orders.ts';
import { avoid } from './avoid.ts';
import { landBlasts } from './blasts.ts';
import { watchForIdleness } from './idleness.ts';
import { judge } from './judge.ts';
import { landBlow } from './melee.ts';
import { move } from './move.ts';
import { returnToPose, setDownToWalk } from './poses.ts';
import { reportRooms } from './rooms.ts';
import { runScripts } from './scripts.ts';
import { sense } from './sense.ts';
import { walkSent } from './sent.ts';
import { steer } from './steer.ts';
import { restartMind, thinkAsAgents, thinkAsSquads } from './think.ts';
import { bringWaves } from './waves.ts';
import { fireWeapons } from './weapons.ts';
import { work } from './work.ts';
import { resolveWounds } from './wounds.ts';

/** The engine's own share of the tick, in order. Plugins' systems follow these within each phase. */
export const ENGINE_SYSTEMS: Readonly<Record<string, System>> = {
  bringWaves: { phase: 'arrive', run: bringWaves },
  fileAgents: { phase: 'arrive', run: fileAgents },
  sense: { phase: 'sense', query: ['standing'], run: sense },
  runScripts: { phase: 'sense', run: runScripts },
  reviewSquads: { phase: 'review', query: ['squad'], each: reviewSquad },
  followPlans: { phase: 'plan', query: ['active'], each: followPlan },
  reviewJobs: { phase: 'assign', query: ['active'], each: reviewJobs },
  reviewOrders: { phase: 'order', query: ['active', 'tactical'], each: reviewOrders },
  thinkAsSquads: { phase: 'tactics', query: ['tactical'], run: thinkAsSquads },
  thinkAsAgents: { phase: 'think', query: ['present', '!climbing'], run: thinkAsAgents },
  restartMinds: { phase: 'think', query: ['climbing'], each: restartMind },
  walkSent: { phase: 'think', query: ['sent', '!climbing'], each: walkSent },
  setDownToWalk: { phase: 'move', query: ['posed'], each: setDownToWalk },
  steer: { phase: 'move', query: ['present', '!climbing'], run: steer },
  avoid: { phase: 'move', query: ['standing', '!climbing'], run: avoid },
  move: { phase: 'move', query: ['present', '!climbing'], run: move },
  returnToPose: { phase: 'move', query: ['posed'], each: returnToPose },
  work: { phase: 'work', query: ['present', '!climbing'], run: work },
  fireWeapons: { phase: 'strike', query: ['standing', '!stunned', '!climbing'], run: fireWeapons },
  landBlows: { phase: 'strike', query: ['melee', 'standing', '!stunned'], each: landBlow },
  landBlasts: { phase: 'strike', query: ['blast'], each: landBlasts },
  resolveWounds: { phase: 'wound', query: ['present'], run: resolveWounds },
  watchForIdleness: { phase: 'wound', query: ['present'], run: watchForIdleness },
  reportRooms: { phase: 'judge', query: ['present'], run: reportRooms },
  judge: { phase: 'judge', run: judge },
};
