import { Life, NOBODY } from '../../components/codes.ts';
import type { World } from '../../components/world.ts';
import { isOutOfAmmo } from '../../mechanics/arms.ts';
import { isWithinWalk } from '../../mechanics/reach.ts';
import { specOf } from '../../mechanics/report.ts';
import { isInReach } from '../../mechanics/sites.ts';
import { onNews } from './table.ts';

const AT_POST = 1.6;

const lifeOf = (world: World, agent: number): number => world.components.health.life[agent];

export const SELF_CONDITIONS = onNews({
  knocked: { about: 'its health has run out', not: 'it has health left', evenDown: true, of: lifeOf, is: Life.knocked },
  dead: { about: 'it has died', not: 'it is alive', evenDown: true, of: lifeOf, is: Life.dead },
  stunned: { about: 'it is stunned', not: 'it is not stunned', needs: 'stunned', test: () => true },
  lowHealth: {
    about: 'it has under {threat.lowHealth} of its health',
    not: 'it is not badly hurt',
    test: ({ components: { health }, tuning }, agent) =>
      health.points[agent] < health.max[agent] * tuning.threat.lowHealth,
  },
  lowMagazine: {
    about: 'its magazine is under half full and it has more rounds',
    not: 'it has no need to top up its magazine',
    test: ({ components: { ammo } }, agent) => ammo.loaded[agent] * 2 < ammo.magazine[agent] && ammo.spare[agent] > 0,
  },
  magazineEmpty: {
    about: 'its magazine is empty and it has more rounds',
    not: 'it does not have to reload',
    given: 'lowMagazine',
    test: (world, agent) => world.components.ammo.loaded[agent] === 0,
  },
  outOfAmmo: {
    about: 'it has no rounds left',
    not: 'it has rounds left',
    test: (world, agent) => isOutOfAmmo(world, agent),
  },
  hasJob: {
    about: 'it has claimed a thing to work',
    not: 'it has no job',
    test: (world, agent) => world.components.duty.job[agent] !== NOBODY,
  },
  atWork: {
    about: 'its job, or a lock that it must pick, is within reach',
    not: 'it has no job within reach',
    test(world, agent) {
      const { duty, intent } = world.components;
      const job = duty.job[agent];
      if (duty.chore[agent] !== NOBODY) return true;
      return job !== NOBODY && isInReach(world, agent, job, intent.use[agent] === job ? 1 : 0);
    },
  },
  atLock: {
    about: 'a locked door stands in its way',
    not: 'no lock stands in its way',
    given: 'atWork',
    test: (world, agent) => world.components.duty.chore[agent] !== NOBODY,
  },
  hasObjective: {
    about: 'its squad has somewhere to go',
    not: 'its squad has nowhere to go',
    test: ({ components: { squad, role } }, agent) => squad.hasObjective[role.squad[agent]] !== 0,
  },
  atObjective: {
    about: "it has reached its squad's objective",
    not: "it has not reached its squad's objective",
    given: 'hasObjective',
    test: (world, agent) => world.components.advance.atObjective[agent] !== 0,
  },
  holdsPost: {
    about: 'it defends a post of its own',
    not: 'it has no post to defend',
    test: ({ components: { squad, role } }, agent) => squad.posted[role.squad[agent]] !== 0,
  },
  hasPatrol: {
    about: 'it has a patrol route',
    not: 'it has no patrol route',
    given: 'holdsPost',
    test: (world, agent) => specOf(world, agent).patrol.length > 0,
  },
  atPost: {
    about: 'it stands at its post',
    not: 'it is away from its post',
    given: 'holdsPost',
    test(world, agent) {
      const { position, post } = world.components;
      return (
        specOf(world, agent).patrol.length === 0 && isWithinWalk(world, position, agent, post.place, agent, AT_POST)
      );
    },
  },
  scripted: {
    about: 'the scene has given it a sequence',
    not: 'it has no scripted sequence',
    test: (world, agent) => world.components.duty.script[agent] >= 0,
  },
  isLeader: {
    about: 'it leads its squad',
    not: 'it is not the leader',
    test: ({ components: { squad, role } }, agent) => squad.leader[role.squad[agent]] === agent,
  },
});
