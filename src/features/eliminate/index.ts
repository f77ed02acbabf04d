import {
  bringToGround,
  type ComponentTable,
  canGetTo,
  chooseLookout,
  definePlugin,
  type Goal,
  GUN_SLOTS,
  isAnyoneNear,
  isDoneWithPoint,
  isDugIn,
  isSearchedSince,
  isStanding,
  isWithin,
  isWithinView,
  lookInto,
  lookOverGround,
  lookoutsOf,
  markSearched,
  memberOf,
  metres,
  NOBODY,
  PASSED,
  readLookout,
  Spot,
  SQUAD_REVIEW_EVERY,
  type StoresOf,
  setObjective,
  type TuningOf,
  type World,
} from '../../api/engine.ts';

const components = {
  sweeping: {
    of: 'squad',
    all: true,
    fields: { /** The lookout that is its objective, from 1, or 0. */ lookout: 'int' },
  },
} as const satisfies ComponentTable;

const tuning = {
  hunt: {
    leadMoved: metres(4, 'A hunting squad turns aside when its lead has moved this far.'),
  },
};

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface Tuning extends TuningOf<typeof tuning> {}
}

const spot = new Spot();

function hasReachedClue(world: World, agent: number): boolean {
  const { position, senses } = world.components;
  return isWithinView(world, position, agent, senses.clue, agent, PASSED);
}

/** The member with the freshest clue that it has yet to reach, or nobody. With `dropReached`, the others are given up. */
function findSuspicious(world: World, squad: number, dropReached: boolean): number {
  const { senses, squad: squads } = world.components;
  let freshest = world.run.tick[0];
  let found = NOBODY;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isStanding(world, member) || senses.suspiciousUntil[member] <= freshest) continue;
    if (!hasReachedClue(world, member)) {
      freshest = senses.suspiciousUntil[member];
      found = member;
    } else if (dropReached) senses.suspiciousUntil[member] = 0;
  }
  return found;
}

function followLead(world: World, squad: number, lead: Spot): void {
  bringToGround(world, world.components.squad.leader[squad], lead);
  const { objective, hasObjective } = world.components.squad;
  const moved =
    Math.abs(lead.x - objective.x[squad]) +
    Math.abs(lead.y - objective.y[squad]) +
    Math.abs(lead.z - objective.z[squad]);
  if (
    !hasObjective[squad] ||
    moved > world.tuning.hunt.leadMoved ||
    (moved > 1 && isAnyoneNear(world, squad, objective, 1))
  ) {
    setObjective(world, squad, lead);
  }
}

/** One member looks round in every other review, which is often enough at a jog. True once the objective is seen. */
function searchOnTheWay(world: World, squad: number): boolean {
  const { sweeping, squad: squads } = world.components;
  const lookout = sweeping.lookout[squad] - 1;
  const review = (world.run.tick[0] / SQUAD_REVIEW_EVERY) | 0;
  const isObjective = lookout >= 0 && isWithin(lookoutsOf(world.level).places, lookout, squads.objective, squad, 0);
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isStanding(world, member)) continue;
    if (review % (2 * squads.size[squad]) === 2 * i) lookOverGround(world, member);
    if (isObjective) lookInto(world, member, lookout);
  }
  return isObjective && isSearchedSince(world, squads.leader[squad], lookout, squads.objectiveSince[squad]);
}

/** An enemy that dug in is sought where it was, before anywhere else. */
function headForGun(world: World, squad: number): boolean {
  const { guns, squad: squads } = world.components;
  for (let slot = squad * GUN_SLOTS; slot < squad * GUN_SLOTS + guns.count[squad]; slot++) {
    if (!isDugIn(world, slot) || !canGetTo(world, squads.leader[squad], guns.place, slot)) continue;
    followLead(world, squad, spot.read(guns.place, slot));
    return true;
  }
  return false;
}

function headForUnsearched(world: World, squad: number): void {
  const { position, sweeping, squad: squads } = world.components;
  const leader = squads.leader[squad];
  // One that was given up must not be picked again.
  if (sweeping.lookout[squad] > 0) markSearched(world, leader, sweeping.lookout[squad] - 1);
  const lookout = chooseLookout(world, leader, spot.read(position, leader), null);
  sweeping.lookout[squad] = lookout + 1;
  if (lookout >= 0) setObjective(world, squad, readLookout(world, lookout, spot));
}

const knowsEnemy = (world: World, squad: number): boolean => world.components.squad.enemy[squad] !== NOBODY;

/**
 * A goal of going for the enemy if the squad knows of one, else for a clue, else to where `nextStop` sends it, else
 * through the rooms that it has not searched.
 */
export function hunting(about: string, nextStop?: (world: World, squad: number) => boolean): Goal {
  function sweep(world: World, squad: number): void {
    const { squad: squads } = world.components;
    const leader = squads.leader[squad];
    findSuspicious(world, squad, true);
    const stranded = !canGetTo(world, leader, squads.objective, squad);
    const done =
      searchOnTheWay(world, squad) || !squads.hasObjective[squad] || stranded || isDoneWithPoint(world, squad);
    if (!headForGun(world, squad) && done && !nextStop?.(world, squad)) headForUnsearched(world, squad);
  }
  const sweeping = (): string => 'Sweeping for the enemy';
  return {
    about,
    hunts: true,
    plan: {
      conditions: {
        hasLead: {
          about: 'a member knows where an enemy is, or lately was',
          not: 'no member knows of an enemy',
          test: knowsEnemy,
        },
        hasClue: {
          about: 'it knows of no enemy, and a member has a noise or a glimpse to look into',
          not: 'it has no clue to follow',
          test: (world, squad) => !knowsEnemy(world, squad) && findSuspicious(world, squad, false) !== NOBODY,
        },
      },
      actions: {
        sweep,
        followClue: (world, squad) =>
          followLead(world, squad, spot.read(world.components.senses.clue, findSuspicious(world, squad, true))),
        followEnemy: (world, squad) => followLead(world, squad, spot.read(world.components.squad.threat, squad)),
      },
      states: {
        hunt: {
          rules: [
            { when: ['hasLead'], go: 'chase' },
            { when: ['hasClue'], go: 'investigate' },
            { unless: ['hasLead', 'hasClue'], go: 'sweep' },
          ],
        },
        sweep: { parent: 'hunt', run: 'sweep', doing: sweeping },
        investigate: { parent: 'hunt', run: 'followClue', doing: sweeping },
        chase: { parent: 'hunt', run: 'followEnemy', doing: () => 'Closing on the enemy' },
      },
    },
    endings: ['eliminated'],
    hasWon: (world, team, teamsLeft) => (world.team.standing[team] > 0 && teamsLeft === 1 ? 'eliminated' : null),
  };
}

export default definePlugin({
  name: 'eliminate',
  components,
  tuning,
  goals: { eliminate: hunting('to seek out the others') },
});
