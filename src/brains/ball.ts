import {
  amount,
  type Believed,
  type Decision,
  definePlugin,
  kit,
  type Outlook,
  type Self,
  type ValuesOf,
  type World,
} from './api.ts';
import { BORROWED, CHORES, findChore } from './chores.ts';
import { fileOf, placeBehind, widestGap } from './file.ts';
import { bearsShield, chooseMark, fireAt, mainThreat, shootingParams, standReady } from './shooting.ts';

const params = {
  spacing: amount(0.64, 'm', 0.6, 4, 'The gap between one and the next in the file.'),
  engage: amount(35.2, 'm', 3, 40, 'The head of the file stops to fight an enemy in view within this.'),
  patience: amount(
    8.6,
    's',
    0,
    12,
    'How long the file keeps its aim on an enemy that has ducked, before it goes after it.',
  ),
  slack: amount(6.55, 'm', 0.3, 10, 'How far out of its place behind a shield one with a shot stays to fire.'),
  runUntil: amount(60, 'm', 0, 60, 'With a known enemy nearer than this, the file walks, which makes no sound.'),
  treatWithin: amount(30, 'm', 0, 30, 'How far a medic goes for a patient during a fight.'),
  ...shootingParams({ focus: 0, perHealth: 1, shielded: 32, sniper: 50 }),
};

declare module '../api/engine.ts' {
  interface Params {
    ball: ValuesOf<typeof params>;
  }
}

/** Metres of gap beyond the spacing at which the head waits, and the seconds that it waits at most. */
const STRUNG_OUT = 3;
const LONGEST_WAIT = 4;
/** All plugins' numbers share one list of names, so the shipped ones keep out of users' way. */
const [HOLDS_UNTIL, WAITS_UNTIL] = ['heistlab:ball.holdsUntil', 'heistlab:ball.waitsUntil'];

function waitsForFile(world: World, agent: number, file: readonly Self[]): boolean {
  if (widestGap(file) > world.params.ball.spacing + STRUNG_OUT) return !kit.isTimeUp(world, agent, WAITS_UNTIL);
  kit.startTimer(world, agent, WAITS_UNTIL, LONGEST_WAIT);
  return false;
}

function lead(world: World, agent: number, outlook: Outlook, file: readonly Self[], mark?: Believed): Decision {
  const { engage, patience, runUntil } = world.params.ball;
  const threat = mark ?? mainThreat(outlook);
  const arms = mark ? fireAt(world, outlook, mark) : standReady(outlook, threat?.pos);
  if (mark && mark.distance < engage) {
    kit.startTimer(world, agent, HOLDS_UNTIL, patience);
    return { ...arms, doing: 'fight' };
  }
  const holds = threat && !kit.isTimeUp(world, agent, HOLDS_UNTIL) && !outlook.is('underFire');
  if (holds) return { ...arms, doing: 'fight', because: 'its target may show again' };
  const goTo = (threat && !outlook.is('goalEscape') && !outlook.blocked ? threat.pos : outlook.objective) ?? undefined;
  if (!goTo || waitsForFile(world, agent, file)) return { ...arms, doing: threat ? 'fight' : 'advance' };
  return {
    ...arms,
    doing: threat ? 'fight' : 'advance',
    goTo,
    pace: threat && threat.distance < runUntil ? 'walk' : 'run',
  };
}

function follow(world: World, outlook: Outlook, file: readonly Self[], mark?: Believed): Decision {
  const { spacing, slack, engage } = world.params.ball;
  const { self, enemies } = outlook;
  const [head] = file;
  const rank = file.indexOf(self);
  const threat = enemies.find(({ id }) => id === head.target) ?? mark ?? mainThreat(outlook);
  if (!threat) {
    const ahead = file[rank - 1].pos;
    const goTo = kit.distance(self.pos, ahead) > spacing + 0.3 ? ahead : undefined;
    return { ...standReady(outlook, undefined), doing: 'follow', goTo };
  }
  const place = placeBehind(world, head.pos, threat.pos, rank * spacing);
  const astray = kit.distance(self.pos, place);
  if (!mark) {
    const goTo = astray > 0.4 ? place : undefined;
    // Its aim would cost it pace that it needs to keep up.
    return { ...standReady(outlook, astray > STRUNG_OUT ? undefined : threat.pos), doing: 'fight', goTo };
  }
  const arms = fireAt(world, outlook, mark);
  const stays = bearsShield(world, head.entity) ? astray < slack : mark.distance < engage + rank * spacing;
  return stays
    ? { ...arms, doing: 'fight' }
    : { ...arms, doing: 'fight', because: 'it closes up as it fires', goTo: place };
}

export default definePlugin({
  name: 'ball',
  params,
  numbers: [HOLDS_UNTIL, WAITS_UNTIL],
  brains: {
    ball: {
      about: 'A tight file behind its shield, which kneels, shares one target and holds its triggers down',
      options: ['advance', 'follow', 'fight', ...CHORES],
      borrows: BORROWED,
      think(world, agent, outlook) {
        const mark = chooseMark(world, outlook, world.params.ball);
        const chore = findChore(world, outlook, mark, world.params.ball.treatWithin);
        if (chore) return chore;
        const file = fileOf(world, outlook);
        return file[0].entity === agent ? lead(world, agent, outlook, file, mark) : follow(world, outlook, file, mark);
      },
    },
  },
});
