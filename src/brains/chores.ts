import { type Believed, type Decision, kit, type Outlook, type World } from './api.ts';

export const CHORES = ['treat', 'work', 'brawl'] as const;

/** What comes before the brain's own plan: a patient within `treatWithin` metres, a job, or fists for want of rounds. */
export function findChore(
  world: World,
  outlook: Outlook,
  mark: Believed | undefined,
  treatWithin: number,
): Decision | undefined {
  const { self, patient, job, enemies } = outlook;
  const isEmpty = self.ammo + self.spareRounds === 0;
  const isSafe = !outlook.is('underFire') || outlook.doing === 'treat';
  if (patient && isSafe) {
    const within = enemies.some(({ age }) => age < 2) ? treatWithin : Infinity;
    const isWorthIt = !mark || outlook.is('allyDown');
    if (isWorthIt && kit.distance(self.pos, kit.positionOf(world, patient)) < within)
      return { doing: 'treat', use: patient };
  }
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
