import {
  amount,
  type Believed,
  type Decision,
  definePlugin,
  kit,
  type Outlook,
  type Point,
  type ValuesOf,
  type World,
} from './api.ts';
import { CHORES, findChore } from './chores.ts';
import { fileOf } from './file.ts';
import { cheapest, groundBeside, headingTo, stepped } from './points.ts';
import { chooseMark, facesWithShield, fireAt, mainThreat, shootingParams, standReady } from './shooting.ts';

const params = {
  closeTo: amount(0.45, '', 0.05, 1, "It stops to fire at this share of its weapon's range."),
  fireFrom: amount(0.9, '', 0.05, 1, "It fires on the run from this share of its weapon's range, which costs it pace."),
  pack: amount(3, 'm', 0.5, 40, 'Until it has a shot, it gets no further ahead of the last of its squad than this.'),
  aimWithin: amount(12, 'm', 0, 40, 'It runs with its weapon on an enemy believed to be this near.'),
  circleWithin: amount(8, 'm', 0, 30, 'It runs round a shield that faces it from this near.'),
  treatWithin: amount(4, 'm', 0, 30, 'How far a medic goes for a patient during a fight.'),
  ...shootingParams({ focus: 4, perHealth: 0.2, shielded: 40 }),
};

declare module '../api/engine.ts' {
  interface Params {
    rusher: ValuesOf<typeof params>;
  }
}

/** Metres to the side of a shield, and past it. */
const ROUND = 2.5;
const PAST = 1;
const LONGEST_WAIT = 4;

/** Half the squad goes round each side, so that the shield cannot face them all. */
function wayRound(world: World, { self }: Outlook, { pos }: Believed): Point | undefined {
  const sides = self.entity % 2 === 0 ? [ROUND, -ROUND] : [-ROUND, ROUND];
  const places = sides.map((side) => groundBeside(world, pos, stepped(pos, headingTo(self.pos, pos), PAST, side)));
  return places.find((place) => place !== null);
}

function attack(world: World, outlook: Outlook, mark: Believed): Decision {
  const { closeTo, fireFrom, circleWithin } = world.params.rusher;
  const { self } = outlook;
  const arms = fireAt(world, outlook, mark);
  const circles = mark.distance < circleWithin && facesWithShield(world, mark, self.pos);
  const round = circles ? wayRound(world, outlook, mark) : undefined;
  if (round) return { ...arms, doing: 'circle', because: 'a shield faces it', goTo: round };
  if (mark.distance < closeTo * self.range || outlook.blocked) return { ...arms, doing: 'fire' };
  return { ...(mark.distance < fireFrom * self.range ? arms : {}), doing: 'rush', goTo: mark.pos };
}

function waitsForPack(world: World, agent: number, outlook: Outlook, goal: Point): boolean {
  const last = cheapest(fileOf(world, outlook), ({ pos }) => -kit.distance(pos, goal)) ?? outlook.self;
  const lead = kit.distance(last.pos, goal) - kit.distance(outlook.self.pos, goal);
  if (lead > world.params.rusher.pack) return !kit.isTimeUp(world, agent, 'rusherWaitsUntil');
  kit.startTimer(world, agent, 'rusherWaitsUntil', LONGEST_WAIT);
  return false;
}

export default definePlugin({
  name: 'rusher',
  params,
  numbers: ['rusherWaitsUntil'],
  brains: {
    rusher: {
      about: 'A pack that runs at the enemy, fires on the way and goes round shields',
      options: ['gather', 'rush', 'circle', 'fire', ...CHORES],
      think(world, agent, outlook) {
        const { aimWithin, treatWithin } = world.params.rusher;
        const mark = chooseMark(world, outlook, world.params.rusher);
        const chore = findChore(world, outlook, mark, treatWithin);
        if (chore) return chore;
        if (mark) return attack(world, outlook, mark);
        const threat = mainThreat(outlook);
        const arms = standReady(outlook, threat && threat.distance < aimWithin ? threat.pos : undefined);
        const goTo = threat && !outlook.is('goalEscape') && !outlook.blocked ? threat.pos : outlook.objective;
        if (!goTo || (!outlook.is('underFire') && waitsForPack(world, agent, outlook, goTo)))
          return { ...arms, doing: 'gather' };
        return { ...arms, doing: 'rush', goTo };
      },
    },
  },
});
