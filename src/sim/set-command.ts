import type { Plugin } from '../api/plugin.ts';
import { entitiesWith, setMembership } from '../components/membership.ts';
import { giveNews } from '../components/signals.ts';
import type { Command } from '../core/commands.ts';
import { InputError } from '../core/errors.ts';
import type { Settings } from '../core/settings.ts';
import { thingsIn } from '../core/things.ts';
import { toTicks } from '../core/units.ts';
import { haltMind } from '../hfsm/index.ts';
import { releaseClaims } from '../mechanics/claims.ts';
import { agentsOf } from '../mechanics/lookup.ts';
import { endOrder } from '../mechanics/orders.ts';
import { memberOf } from '../mechanics/squads.ts';
import { declarationsOf } from '../plugins/read-extensions.ts';
import { type Scene, withOverrides } from '../scene/index.ts';
import { editsOf } from '../scene/overrides.ts';
import { catalogueFor } from '../scene/resolve/behaviour.ts';
import { setAmendments } from './amendments.ts';
import { fitBrain } from './enlist.ts';
import { equip } from './equip.ts';
import type { Plan } from './plan.ts';
import type { World } from './world.ts';

type Setting = Extract<Command, { type: 'set' }>;

/** What a world is built around, and so cannot change while it runs. */
function skeletonOf(scene: Scene): string {
  const { agents, teams, kinds, scripts, spawnCapacity } = scene;
  const fixedOf = (fields: Settings): string[] => [
    'id',
    'at',
    ...Object.keys(fields).filter((key) => fields[key].fixed),
  ];
  return JSON.stringify([
    agents.map(({ id, role, at, facing, leader, control, vitals, wave }) => [
      id,
      role,
      at,
      facing,
      leader,
      control,
      vitals,
      wave,
    ]),
    teams.map(({ name, goal, keys, relations, approaches, waves }) => [
      name,
      goal,
      keys,
      relations,
      approaches,
      waves.map(({ trigger }) => trigger),
    ]),
    kinds.map(({ list, fields }) => thingsIn(scene, list).map((thing) => fixedOf(fields).map((key) => thing[key]))),
    [scripts, spawnCapacity],
  ]);
}

/** A mind's record means nothing to another machine. Events of the halt are told in the old one's terms. */
function forgetMachine(world: World, agent: number, old: World['machines'][number]): void {
  world.machines[agent] = old;
  haltMind(old, world.minds, world, agent);
  releaseClaims(world, agent);
  fitBrain(world, agent);
  // The halt has cleared its conditions.
  giveNews(world, agent);
}

function followBrains(world: World): void {
  const { squad: squads, tactical } = world.components;
  for (const squad of entitiesWith(squads)) {
    const isTactical =
      world.scene.teams[squads.team[squad]].brain === 'squad' &&
      !world.components.role.apart[memberOf(world, squad, 0)];
    if (isTactical === (tactical.has[squad] === 1)) continue;
    haltMind(world.game.squadMachine, world.squadMinds, world, squad);
    setMembership(world, squad, tactical, isTactical);
    // Another brain would never see an order through, and would be given no work while it had one.
    for (let i = 0; i < squads.size[squad] && !isTactical; i++) endOrder(world, memberOf(world, squad, i));
  }
}

/** A wave on its way keeps the moment at which it was called, and arrives at once if its new delay has passed. */
function rescheduleWaves(world: World, before: Scene): void {
  const delaysOf = ({ teams }: Scene): number[] =>
    teams.flatMap(({ waves }) => waves.map(({ delay }) => Math.max(1, toTicks(delay))));
  const { arrivesAt } = world.wave;
  const old = delaysOf(before);
  for (const [wave, delay] of delaysOf(world.scene).entries()) {
    if (arrivesAt[wave] > 0) arrivesAt[wave] = Math.max(world.run.tick[0], arrivesAt[wave] + delay - old[wave]);
  }
}

/** The scene of a run after a `set`. Throws InputError if the run cannot take it. */
export function sceneAfterSet(scene: Scene, { path, value }: Setting, plugins: readonly Plugin[]): Scene {
  const next = withOverrides(scene, { [path]: value }, plugins);
  const sameBehaviour = JSON.stringify(next.extensions) === JSON.stringify(scene.extensions);
  const [section, owner, name] = editsOf(scene, { [path]: value }, plugins)[0].path.map(String);
  const { params, tuning, teamFields } = declarationsOf(plugins);
  const setting =
    section === 'teams' ? teamFields.get(name) : (section === 'plugins' ? params : tuning).get(owner)?.[name];
  const { roles } = catalogueFor(scene.extensions, plugins);
  // Those with their own tree are in squads of their own.
  const changesSort = next.agents.some(
    ({ tree }, i) => !roles[tree]?.ownTree !== !roles[scene.agents[i]?.tree]?.ownTree,
  );
  if (
    setting?.fixed ||
    changesSort ||
    next.level !== scene.level ||
    !sameBehaviour ||
    skeletonOf(next) !== skeletonOf(scene)
  ) {
    throw new InputError(`${path} cannot change during a run: set it before the run starts`);
  }
  return next;
}

export function planSet(world: World, setting: Setting): Plan {
  const { path, value } = setting;
  const next = sceneAfterSet(world.scene, setting, world.plugins);
  return () => {
    const before = world.scene;
    const roster = [...world.roster];
    const machines = [...world.machines];
    setAmendments(world, { ...world.amendments, sets: [...world.amendments.sets, { path, value }] }, next);
    for (const agent of agentsOf(world)) {
      equip(world, agent, roster[agent]);
      if (world.machines[agent] !== machines[agent]) forgetMachine(world, agent, machines[agent]);
    }
    followBrains(world);
    rescheduleWaves(world, before);
  };
}
