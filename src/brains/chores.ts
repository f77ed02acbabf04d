import { type Believed, type Decision, kit, type Outlook, type World } from './api.ts';

/** Seconds with no news of the enemy after which a medic goes any distance. */
const LULL = 2;

export const CHORES = ['treat', 'work', 'brawl'] as const;
/** The schedule that it borrows on each condition. */
const GRENADES = { grenadeNear: 'dodgeGrenade', bunchToBreak: 'fragBunch', roomToFlash: 'flashRoom' };
export const BORROWED = Object.values(GRENADES);

/** It gives up a shot only for the fallen. */
function isTimeToTreat(world: World, outlook: Outlook, mark: Believed | undefined, within: number): boolean {
  const { self, patient, enemies } = outlook;
  if (outlook.is('underFire') || (mark && !outlook.is('allyDown'))) return false;
  return enemies.every(({ age }) => age > LULL) || kit.distance(self.pos, kit.positionOf(world, patient)) < within;
}

/** What comes before the brain's own plan: a grenade, a patient within `treatWithin` metres, a job, or fists for want of rounds. */
export function findChore(
  world: World,
  outlook: Outlook,
  mark: Believed | undefined,
  treatWithin: number,
): Decision | undefined {
  const { self, patient, job, enemies } = outlook;
  const urge = 'grenade' in world.components && Object.entries(GRENADES).find(([condition]) => outlook.is(condition));
  if (urge) return { doing: urge[1], shoot: true, fire: 'sustained' };
  const isEmpty = self.ammo + self.spareRounds === 0;
  if (patient && (outlook.doing === 'treat' || isTimeToTreat(world, outlook, mark, treatWithin)))
    return { doing: 'treat', use: patient };
  if (job && (isEmpty || !mark)) return { doing: 'work', use: job };
  if (!isEmpty || enemies.length === 0) return undefined;
  return {
    doing: 'brawl',
    because: 'no rounds left',
    goTo: enemies[0].pos,
    shoot: enemies[0].id,
    strike: 'heavyPunch',
  };
}
