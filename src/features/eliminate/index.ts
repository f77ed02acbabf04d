import {
  canGetTo,
  chooseUnvisited,
  count,
  definePlugin,
  type Goal,
  isAnyoneNear,
  isDoneWithPoint,
  isStanding,
  isWithinView,
  memberOf,
  metres,
  NOBODY,
  PASSED,
  Spot,
  setObjective,
  type TuningOf,
  type World,
} from '../../api/engine.ts';

const tuning = {
  hunt: {
    leadMoved: metres(4, 'A hunting squad turns aside when its lead has moved this far.'),
    sweepRadius: count(40, 'm', 4, 400, 'How far off a hunting squad picks the next ground to sweep.'),
  },
};

declare module '../../api/engine.ts' {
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

const knowsEnemy = (world: World, squad: number): boolean => world.components.squad.enemy[squad] !== NOBODY;

/**
 * A goal of going for the enemy if the squad knows of one, else for a clue, else to where `nextStop` sends it, else over
 * the ground that it has seen least of.
 */
export function hunting(about: string, nextStop?: (world: World, squad: number) => boolean): Goal {
  function sweep(world: World, squad: number): void {
    const { position, squad: squads } = world.components;
    const leader = squads.leader[squad];
    findSuspicious(world, squad, true);
    const stranded = !canGetTo(world, leader, squads.objective, squad);
    if ((squads.hasObjective[squad] && !stranded && !isDoneWithPoint(world, squad)) || nextStop?.(world, squad)) return;
    if (chooseUnvisited(world, leader, position, leader, world.tuning.hunt.sweepRadius, spot))
      setObjective(world, squad, spot);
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

export default definePlugin({ name: 'eliminate', tuning, goals: { eliminate: hunting('to seek out the others') } });
