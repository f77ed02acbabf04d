import {
  bestMember,
  cast,
  definePlugin,
  FIGHT_IN_THE_OPEN,
  giveSpot,
  goalOfSquad,
  isSpare,
  memberOf,
  memberPlaying,
  NOBODY,
  Spot,
  SQUAD_REVIEW_EVERY,
  StationCode,
  seesTarget,
  type Tactic,
  type World,
} from '../../api/engine.ts';
import { findFlank, tuning } from './way-round.ts';

export { tuning } from './way-round.ts';

/** A way round is dear to find, so it is looked for in one review of this many. */
const ASKED_EVERY = 6;

const spot = new Spot();

/** Neither its station nor a load ties it down. */
function isFree(world: World, agent: number): boolean {
  const station = world.components.role.station[agent];
  if (world.components.body.paceLeft[agent] < 1) return false;
  return (station === StationCode.point || station === StationCode.middle) && isSpare(world, agent);
}

/** The nimblest who is fit. */
function flankerScore(world: World, agent: number): number {
  const { health, traits } = world.components;
  const fit = health.points[agent] > health.max[agent] * world.tuning.flank.fit;
  return fit && isFree(world, agent) ? (1 + traits.agility[agent] * 100) | 0 : 0;
}

/** It is in a gunfight, and has a shot that is worth staying for. */
function isScoring(world: World, agent: number): boolean {
  const { angle, guns, role } = world.components;
  return guns.count[role.squad[agent]] > 1 && angle?.fires[agent] === 1 && seesTarget(world, agent);
}

function canFlank(world: World, squad: number): boolean {
  const { standing, enemies, fightingSince } = world.components.squad;
  if (world.run.tick[0] - fightingSince[squad] <= world.ticks.flank.stalemate || goalOfSquad(world, squad).flees)
    return false;
  if (standing[squad] < world.tuning.flank.least || standing[squad] < enemies[squad]) return false;
  if (((world.run.tick[0] / SQUAD_REVIEW_EVERY) | 0) % ASKED_EVERY !== 0) return false;
  const flanker = bestMember(world, squad, flankerScore);
  return flanker !== NOBODY && !isScoring(world, flanker) && findFlank(world, flanker, spot);
}

function isFlankOver(world: World, squad: number): boolean {
  const { errand, combat } = world.components;
  const flanker = memberPlaying(world, squad, 'flank');
  if (flanker === NOBODY || !errand.hasSpot[flanker]) return true;
  return seesTarget(world, flanker) && combat.distance[flanker] < world.tuning.flank.caught;
}

function pinEnemy(world: World, squad: number): void {
  const { cover, squad: squads } = world.components;
  const flanker = bestMember(world, squad, flankerScore);
  findFlank(world, flanker, spot);
  giveSpot(world, flanker, spot);
  cast(world, flanker, 'flank');
  // It is to take whatever cover it finds there, however lately it took some here.
  cover.tookAt[flanker] = 0;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (member !== flanker && isFree(world, member) && cover.since[member] > 0) cast(world, member, 'suppress');
  }
}

const flank: Tactic = {
  about: 'Those in cover fire at where the enemy is, while the most agile goes round to its side',
  doing: 'Pinning the enemy while one goes round',
  priority: -1,
  applies: {
    about: 'the fight has lasted {flank.stalemate}, and the squad can spare a flanker who has a way round',
    not: 'the fight has not bogged down, or the squad has no flanker with a way round',
    test: canFlank,
  },
  parts: {
    suppress: {
      about: 'it pins the enemy down for a flanker',
      rules: [
        { when: ['gunfight'], run: 'workAngles' },
        { when: ['magazineEmpty'], run: 'reload' },
        { when: ['flanked'], run: 'leaveFlankedCover', urgent: true },
        { unless: ['outOfAmmo'], run: 'pinDown' },
        ...FIGHT_IN_THE_OPEN,
      ],
    },
    flank: {
      about: 'it is the flanker',
      takesNoJobs: true,
      rules: [{ when: ['squadSaysGo'], run: 'outflank', urgent: true }, { run: 'readyToFlank' }, ...FIGHT_IN_THE_OPEN],
      calm: { state: 'flanking', rules: [{ run: 'outflank' }, { run: 'stand' }] },
    },
  },
  conditions: {
    flankOver: {
      about: 'the flanker has arrived, or run into the enemy',
      not: 'the flanker is on its way',
      test: isFlankOver,
    },
  },
  actions: { pinEnemy },
  rules: [{ unless: ['knowsEnemy'], go: 'formation' }],
  phases: {
    pin: {
      enter: 'pinEnemy',
      say: 'They are dug in. Pin them, and one goes round',
      rules: [{ after: 'tuning.flank.pinTime', go: 'outflank' }],
    },
    outflank: {
      moving: ['flank'],
      rules: [
        { when: ['flankOver'], go: 'firefight' },
        { when: ['flank:fireAhead'], after: 0.8, go: 'firefight' },
        { after: 'tuning.flank.longest', go: 'firefight' },
      ],
    },
  },
};

export default definePlugin({
  name: 'flank',
  tuning,
  tactics: { flank },
  schedules: {
    pinDown: { tasks: ['say(Keeping their heads down)', 'peek', 'suppress'], onFail: { noAmmo: 'reload' } },
    readyToFlank: { tasks: ['topUp', 'crouch(0.5)'] },
    outflank: {
      tasks: [
        'say(Going round their side)',
        'topUp',
        'slipTo(spot)',
        'expect(enemy)',
        'findCover(nearest)',
        'pushTo(cover)',
        'leaveSpot',
      ],
      onFail: { noCover: 'endFlank', noTarget: 'endFlank', noPath: 'endFlank' },
      cooldown: 20,
    },
    endFlank: { tasks: ['leaveSpot'], cooldown: 5 },
  },
});
