import {
  bestMember,
  cast,
  count,
  definePlugin,
  FIGHT_IN_THE_OPEN,
  goalOfSquad,
  isSpare,
  memberOf,
  memberPlaying,
  metres,
  NOBODY,
  StationCode,
  seconds,
  share,
  type Tactic,
  type TicksOf,
  type TuningOf,
  type World,
} from '../../api/engine.ts';

const tuning = {
  flank: {
    stalemate: seconds(3, 'A fight that has lasted this long has bogged down.'),
    least: count(3, 'agents', 1, 12, 'The fewest who must stand for one to be spared.'),
    fit: share(0.6, 'The share of its health that a flanker needs.'),
    caught: metres(3, 'A flanker this near to the enemy has run into it.'),
    pinTime: seconds(0.5, 'How long the enemy is pinned before the flanker goes.'),
    longest: seconds(6, 'The longest that a flanker is given to get round.'),
  },
};

declare module '../../api/engine.ts' {
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
}

/** Its station does not tie it down. */
function isFree(world: World, agent: number): boolean {
  const station = world.components.role.station[agent];
  return (station === StationCode.point || station === StationCode.middle) && isSpare(world, agent);
}

/** The nimblest who is fit. */
function flankerScore(world: World, agent: number): number {
  const { health, traits } = world.components;
  const fit = health.points[agent] > health.max[agent] * world.tuning.flank.fit;
  return fit && isFree(world, agent) ? (1 + traits.agility[agent] * 100) | 0 : 0;
}

function canFlank(world: World, squad: number): boolean {
  const { standing, enemies, fightingSince } = world.components.squad;
  if (world.run.tick[0] - fightingSince[squad] <= world.ticks.flank.stalemate || goalOfSquad(world, squad).flees)
    return false;
  if (standing[squad] < world.tuning.flank.least || standing[squad] < enemies[squad]) return false;
  return bestMember(world, squad, flankerScore) !== NOBODY;
}

function isFlankOver(world: World, squad: number): boolean {
  const { cover, combat } = world.components;
  const flanker = memberPlaying(world, squad, 'flank');
  return (
    flanker !== NOBODY &&
    (cover.since[flanker] > 0 || cover.point[flanker] < 0 || combat.distance[flanker] < world.tuning.flank.caught)
  );
}

function pinEnemy(world: World, squad: number): void {
  const { cover, squad: squads } = world.components;
  const flanker = bestMember(world, squad, flankerScore);
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (member !== flanker && isFree(world, member) && cover.since[member] > 0) cast(world, member, 'suppress');
  }
}

const flank: Tactic = {
  about: 'Those in cover fire at where the enemy is, while the most agile goes round to cover at its side',
  doing: 'Pinning the enemy while one goes round',
  priority: -1,
  applies: {
    about: 'the fight has lasted {flank.stalemate}, and the squad can spare a flanker',
    not: 'the fight has not bogged down, or the squad cannot spare a flanker',
    test: canFlank,
  },
  parts: {
    suppress: {
      about: 'it pins the enemy down for a flanker',
      rules: [
        { when: ['magazineEmpty'], run: 'reload' },
        { when: ['flanked'], run: 'leaveFlankedCover', urgent: true },
        { unless: ['outOfAmmo'], run: 'pinDown' },
        ...FIGHT_IN_THE_OPEN,
      ],
    },
    flank: {
      about: 'it is the flanker',
      rules: [
        { run: 'outflank' },
        { when: ['inCover'], unless: ['outOfAmmo'], run: 'fireFromCover' },
        ...FIGHT_IN_THE_OPEN,
      ],
    },
  },
  conditions: {
    flankOver: {
      about: 'the flanker has arrived, or found no way round',
      not: 'the flanker is on its way',
      test: isFlankOver,
    },
  },
  actions: {
    pinEnemy,
    sendFlanker: (world, squad) => cast(world, bestMember(world, squad, flankerScore), 'flank', true),
  },
  rules: [{ unless: ['inContact'], go: 'formation' }],
  phases: {
    pin: {
      enter: 'pinEnemy',
      say: 'They are dug in. Pin them, and one goes round',
      rules: [{ after: 'tuning.flank.pinTime', go: 'outflank' }],
    },
    outflank: {
      enter: 'sendFlanker',
      rules: [
        { when: ['flankOver'], go: 'firefight' },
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
    outflank: {
      tasks: ['expect(enemy)', 'findCover(flank)', 'say(Going round their side)', 'topUp', 'slipTo(cover)'],
      cooldown: 200,
      retryAfter: 200,
    },
  },
});
