import { RelationCode, RouteState } from '../../src/components/codes.ts';
import { entitiesWith } from '../../src/components/membership.ts';
import { goalOfTeam } from '../../src/mechanics/goals.ts';
import { relationOfTeams } from '../../src/mechanics/relations.ts';
import { readAgent, type World } from '../../src/sim/index.ts';
import type { Check } from './check.ts';

/** A hostage is a frightened civilian on its feet who goes nowhere and works nothing, and no civilian fights. */
export function hostagesKeepStill(world: World): Check {
  const { hostage, civilian, standing, route, duty, role, decision, weapon } = world.components;
  let held: readonly number[] = [];
  return () => {
    const followsItsTree = (agent: number): boolean => !role.external[agent] && !decision.has[agent];
    for (const agent of entitiesWith(hostage)) {
      const id = world.roster[agent]?.id as string;
      if (!civilian.has[agent] || !standing.has[agent] || civilian.fear[agent] < 1)
        return `${id} is a hostage, and cannot be`;
      // One that was shouted down in this very tick may have yet to think about it.
      if (!held.includes(agent) || !followsItsTree(agent)) continue;
      const { state, schedule } = readAgent(world, id);
      if (schedule === 'dodgeGrenade') continue;
      if (state[0] !== 'STANDBY' || route.state[agent] === RouteState.following || duty.job[agent])
        return `${id} is a hostage, and busy in [${state}]`;
    }
    held = entitiesWith(hostage);
    const fighter = entitiesWith(civilian).find(
      (agent) => weapon.firedAt[agent] === world.run.tick[0] && followsItsTree(agent),
    );
    return fighter ? `${world.roster[fighter]?.id} is a civilian, and fired` : null;
  };
}

/** Relations hold both ways, and a team with no goal never wins. */
export function relationsHold(world: World): Check {
  return (events) => {
    if (!events.some(({ type }) => type === 'end' || type === 'command')) return null;
    for (const [team, { name }] of world.scene.teams.entries()) {
      if (world.team.won[team] && goalOfTeam(world, team).bystands) return `${name} has no goal, and won`;
      if (relationOfTeams(world, team, team) !== RelationCode.allied) return `${name} is not allied to itself`;
      const oneSided = world.scene.teams.find(
        (_, other) => relationOfTeams(world, team, other) !== relationOfTeams(world, other, team),
      );
      if (oneSided) return `the relation of ${name} and ${oneSided.name} holds one way`;
    }
    return null;
  };
}
