import {
  agentOf,
  type Command,
  causeUproar,
  count,
  countEach,
  definePlugin,
  entitiesWith,
  type Frame,
  fileAgents,
  findSpot,
  goalOfTeam,
  InputError,
  instantly,
  isStanding,
  isUproar,
  Life,
  metres,
  NOBODY,
  Spot,
  setJob,
  setMembership,
  signal,
  statOf,
  type World,
} from '../../api/engine.ts';
import { needsPicking } from '../door/swing.ts';
import { check } from './check.ts';
import { seeToCivilians } from './crowd-control.ts';
import { components, resources, tuning } from './declarations.ts';
import { isFrightened, noticeTrouble } from './fear.ts';
import { HOSTAGE_USES, refuseWork, shoutDown, slipAway } from './hostages.ts';
import { CIVILIAN, CONDITIONS, SCHEDULES, STATES } from './mind.ts';
import { holdBackAssault } from './standoff.ts';
import { claimPhone, leaveByRefuges, readPastime, readSafety, tipOffPolice } from './ways.ts';

export * from './declarations.ts';

const spot = new Spot();

function equip(world: World, agent: number): void {
  const { civilian, position } = world.components;
  const isCivilian = statOf(world, agent, 'civilian') === 1 && world.components.role.apart[agent] === 1;
  if (isCivilian && !civilian.has[agent]) {
    setMembership(world, agent, civilian, true);
    spot.read(position, agent).write(civilian.threat, agent);
    // One that is added in mid-run, or to a team that keeps no posts, suspects nothing either.
    world.components.senses.wary[agent] = world.components.role.external[agent];
    world.components.senses.evidence[agent] = 0;
  }
  setMembership(world, agent, civilian, isCivilian);
  if (isCivilian) civilian.roams[agent] = statOf(world, agent, 'roams');
  else setMembership(world, agent, world.components.hostage, false);
}

function planShout(world: World, { agent: id }: Extract<Command, { type: 'shout' }>): () => string | undefined {
  const agent = agentOf(world, id);
  if (world.components.civilian.has[agent]) throw new InputError(`${id} is a civilian, whom nobody would obey`);
  return () => {
    if (!isStanding(world, agent)) return `${id} is not on its feet`;
    fileAgents(world);
    shoutDown(world, agent);
  };
}

/** A crowd is told by its numbers. */
function describeCrowd(world: World, frame: Frame): void {
  const { civilian, hostage, role, health } = world.components;
  const lotOf = (agent: number): string => {
    if (!isStanding(world, agent))
      return health.life[agent] === Life.escaped ? 'away' : health.life[agent] === Life.absent ? '' : 'down';
    if (hostage.has[agent]) return hostage.tied[agent] ? 'tied' : 'held';
    return isFrightened(world, agent) ? 'in a panic' : 'calm';
  };
  for (const [team, view] of frame.teams.entries()) {
    const lots = countEach(entitiesWith(civilian).flatMap((agent) => (role.team[agent] === team ? lotOf(agent) : [])));
    const counts = ['calm', 'in a panic', 'held', 'tied', 'away', 'down'].flatMap((lot) =>
      lots.has(lot) ? `${lots.get(lot)} ${lot}` : [],
    );
    if (counts.length > 0 && goalOfTeam(world, team).bystands) view.doing = counts.join(', ');
  }
}

export default definePlugin({
  name: 'civilians',
  components,
  resources,
  tuning,
  stats: {
    civilian: count(0, '', 0, 1, '1 for a role with its own tree that takes fright, and can be made a hostage.'),
    roams: metres(0, 'How far a civilian wanders from where it starts.'),
    ties: count(2, 'ties', 0, 10_000, 'Hostages that it can tie.'),
  },
  teamFields: {
    crowdControl: { default: true, about: 'A heist crew shouts civilians down, and ties or watches them.' },
  },
  weapons: { unarmed: { damage: 0, range: 1, magazine: 1, loudness: 0 } },
  roles: { civilian: CIVILIAN },
  states: STATES,
  schedules: SCHEDULES,
  conditions: CONDITIONS,
  actions: {
    claimPhone: { about: 'Makes a phone or an alarm panel that it can get to its job', run: claimPhone },
    slipAway: { about: 'Stops being a hostage', run: slipAway },
  },
  places: {
    threat: {
      about: 'What a civilian is afraid of',
      within: 1,
      read: (world, agent, out) =>
        world.components.civilian.has[agent] === 1 && !!out.read(world.components.civilian.threat, agent),
    },
  },
  tasks: {
    'findSpot(pastime)': { make: () => findSpot(readPastime) },
    'findSpot(safety)': { make: () => findSpot(readSafety) },
    settleDown: {
      about: 'Raises `reachedSafety`',
      make: () => instantly((world, agent) => signal(world, agent, 'reachedSafety')),
    },
    tryHandle: {
      about: 'Fails, and gives up its job, if the door in its way is locked to it',
      make: () => ({
        start(world, agent) {
          const door = world.components.route.door[agent];
          if (door === NOBODY || !needsPicking(world, agent, door)) return 'done';
          setJob(world, agent, NOBODY);
          return 'locked';
        },
      }),
    },
  },
  things: {
    phone: {
      about: 'Where civilians call the police, which raises the alarm.',
      look: { shape: 'box', size: [0.25, 0.4, 0.2], lift: 1.1, colour: '#2f7fd1' },
      use: {
        isUsable: (world) => !isUproar(world),
        time: (world) => world.tuning.civilians.callTime,
        finish: causeUproar,
        isVital: () => true,
        doing: () => 'Calling the police',
      },
    },
    refuge: {
      about: 'Where civilians who flee leave the level. With none that they can reach, they hide.',
      look: { shape: 'disc', size: [3, 0.02, 3], colour: '#7fb8e6' },
    },
  },
  check,
  agentUses: HOSTAGE_USES,
  systems: {
    holdBackAssault: { phase: 'arrive', before: 'bringWaves', query: ['civilian'], run: holdBackAssault },
    tipOffPolice: { phase: 'arrive', query: ['civilian'], run: tipOffPolice },
    noticeTrouble: { phase: 'sense', query: ['civilian', 'standing', '!stunned'], run: noticeTrouble },
    seeToCivilians: { phase: 'assign', query: ['civilian'], run: seeToCivilians },
    refuseWork: { phase: 'assign', query: ['hostage'], each: refuseWork },
    leaveByRefuges: { phase: 'leave', query: ['civilian', 'standing', '!hostage'], run: leaveByRefuges },
  },
  events: {
    fright: {
      about: 'A civilian has taken fright, `because` of something, and its `temper` shows.',
      text: '{agent} takes fright, and is {temper}',
    },
    shoutDown: { about: 'A shout, and the ids of the `hostages` that it made.', text: '{agent} shouts down {whom}' },
    hostage: {
      about: 'The `action` is that `target` was `tied` or `freed`, or `slipped` away.',
      text: '{agent} {deed}',
    },
    standoff: { about: 'Hostages have begun (`on`), or ceased, to keep the waves waiting.', text: '{news}' },
  },
  commands: {
    shout: {
      about: 'Has an agent shout down the civilians around it.',
      fields: { agent: { type: 'text', about: 'Who shouts.' } },
      plan: planShout,
    },
  },
  hooks: {
    equip,
    standDown(world, agent) {
      setMembership(world, agent, world.components.hostage, false);
      world.components.captor.minding[agent] = 0;
    },
    viewAgent(world, agent, view) {
      const { civilian, captor } = world.components;
      // Once it has taken fright, its state says more. A minder's watch has no end to get nearer to.
      if (civilian.has[agent]) view.detection = isFrightened(world, agent) ? 0 : civilian.fear[agent];
      if (captor.minding[agent]) view.progress = 0;
    },
    viewFrame: describeCrowd,
  },
});
