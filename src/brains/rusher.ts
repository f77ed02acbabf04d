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
import { BORROWED, CHORES, findChore } from './chores.ts';
import { fileOf } from './file.ts';
import { cheapest, groundBeside, headingTo, stepped } from './points.ts';
import { chooseMark, facesWithShield, fireAt, mainThreat, shootingParams, standReady } from './shooting.ts';

const params = {
  closeTo: amount(1, '', 0.05, 1, "It stops to fire at this share of its weapon's range."),
  fireFrom: amount(
    0.255,
    '',
    0.05,
    1,
    "It fires on the run from this share of its weapon's range, which costs it pace.",
  ),
  pack: amount(0.5, 'm', 0.5, 40, 'Until it has a shot, it slows down when this far ahead of the last of its squad.'),
  aimWithin: amount(0, 'm', 0, 40, 'It runs with its weapon on an enemy believed to be this near.'),
  circleWithin: amount(6, 'm', 0, 30, 'It runs round a shield that faces it from this near.'),
  treatWithin: amount(4, 'm', 0, 30, 'How far a medic goes for a patient during a fight.'),
  ...shootingParams({ focus: 8.6, perHealth: 0, shielded: 91, sniper: 50 }),
};

declare module '../api/engine.ts' {
  interface Params {
    rusher: ValuesOf<typeof params>;
  }
}

/** Metres to the side of a shield, and past it. */
const ROUND = 2.5;
const PAST = 1;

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
  if (round) return { ...arms, doing: 'fight', because: 'it runs round a shield', goTo: round };
  if (mark.distance < closeTo * self.range || outlook.blocked) return { ...arms, doing: 'fight' };
  if (mark.distance < fireFrom * self.range) return { ...arms, doing: 'fight', goTo: mark.pos };
  return { doing: 'fight', goTo: mark.pos };
}

/** Whoever is ahead of the pack slows down, and the further ahead the more. */
function paceInPack(world: World, outlook: Outlook, goal: Point): Decision['pace'] {
  const last = cheapest(fileOf(world, outlook), ({ pos }) => -kit.distance(pos, goal)) ?? outlook.self;
  const lead = kit.distance(last.pos, goal) - kit.distance(outlook.self.pos, goal);
  const { pack } = world.params.rusher;
  return lead < pack || outlook.is('underFire') ? 'run' : lead < 1.5 * pack ? 'jog' : 'walk';
}

export default definePlugin({
  name: 'rusher',
  params,
  brains: {
    rusher: {
      about: 'A pack that runs at the enemy until it has a shot, and never waits',
      options: ['wait', 'rush', 'fight', ...CHORES],
      borrows: BORROWED,
      think(world, _agent, outlook) {
        const { aimWithin, treatWithin } = world.params.rusher;
        const mark = chooseMark(world, outlook, world.params.rusher);
        const chore = findChore(world, outlook, mark, treatWithin);
        if (chore) return chore;
        if (mark) return attack(world, outlook, mark);
        const threat = mainThreat(outlook);
        const arms = standReady(outlook, threat && threat.distance < aimWithin ? threat.pos : undefined);
        const goTo = threat && !outlook.is('goalEscape') && !outlook.blocked ? threat.pos : outlook.objective;
        return goTo
          ? { ...arms, doing: threat ? 'fight' : 'rush', goTo, pace: paceInPack(world, outlook, goTo) }
          : arms;
      },
    },
  },
});
