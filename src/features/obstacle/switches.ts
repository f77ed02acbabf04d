import {
  type Box,
  matchName,
  NOBODY,
  type Plugin,
  type Point,
  setMembership,
  type ThingKind,
  thingOf,
  thingsIn,
  toTicks,
  unknownName,
  Vec3,
  type World,
} from '../../api/engine.ts';
import { setPresent } from './change.ts';
import { isThere } from './declarations.ts';
import { learn } from './knowledge.ts';
import { nearestOn } from './shape.ts';

interface Switch {
  id: string;
  at: Point;
  obstacle: string;
  present?: boolean;
  on?: string;
  of?: string;
  delay: number;
}

const START = 'start';

const settingsOf = (world: World, entity: number): Switch => thingOf<Switch>(world, entity);

const wouldChange = (world: World, entity: number): boolean =>
  isThere(world, world.components.switch.obstacle[entity]) !== settingsOf(world, entity).present;

function throwSwitch(world: World, by: number, entity: number): void {
  const obstacle = world.components.switch.obstacle[entity];
  if (wouldChange(world, entity))
    setPresent(world, obstacle, settingsOf(world, entity).present ? 'appeared' : 'went', by);
  if (by !== NOBODY) learn(world, by, obstacle);
}

/** A switch with a trigger throws itself once. */
export function watchSwitch(world: World, entity: number): void {
  const { pendingSwitch } = world.components;
  const { on = START, of, delay } = settingsOf(world, entity);
  const now = world.run.tick[0];
  if (pendingSwitch.throwsAt[entity] === 0) {
    const thing = of === undefined ? NOBODY : (world.sites.get(of) as number);
    if (on !== START && !world.game.triggers.get(on)?.hasFired(world, thing)) return;
    pendingSwitch.throwsAt[entity] = Math.max(1, (on === START ? 0 : now) + toTicks(delay));
  }
  if (now < pendingSwitch.throwsAt[entity]) return;
  setMembership(world, entity, pendingSwitch, false);
  throwSwitch(world, NOBODY, entity);
}

export const SWITCH: ThingKind = {
  about: 'Panels that bring an obstacle or take it away, by hand or when something happens.',
  list: 'switches',
  look: { shape: 'box', size: [0.3, 0.4, 0.2], lift: 1.1, colour: '#e0a526' },
  fields: {
    obstacle: {
      type: 'text',
      fixed: true,
      optional: true,
      about: 'The obstacle that it works: the nearest unless given.',
    },
    present: {
      type: 'flag',
      optional: true,
      about: 'Whether it brings the obstacle. Unless given, it changes how the obstacle starts.',
    },
    on: {
      type: 'text',
      optional: true,
      fixed: true,
      about: 'What sets it off, once: "start", or a trigger such as "alarm" or "vaultOpened".',
    },
    of: { type: 'text', optional: true, fixed: true, about: "The id that its trigger takes, such as a vault's." },
    delay: { default: 0, unit: 's', range: [0, 86_400], about: 'How long after being set off it works.' },
  },
  setUp(world, entity, { obstacle, on }) {
    world.components.switch.obstacle[entity] = world.sites.get(obstacle as string) as number;
    setMembership(world, entity, world.components.pendingSwitch, on !== undefined);
  },
  use: {
    isUsable: (world, _agent, entity) => wouldChange(world, entity),
    time: (world) => world.tuning.obstacle.switchTime,
    finish: throwSwitch,
    doing: () => 'Working a switch',
  },
};

export const prepareSwitches: Plugin['prepare'] = (scene, refuse, listTriggers) => {
  const { obstacles = [] } = scene.level;
  for (const [i, entry] of (thingsIn(scene, 'switches') as unknown as Switch[]).entries()) {
    const named = (field: 'obstacle' | 'on' | 'of', noun: string, names: readonly string[]): string =>
      matchName(entry[field] as string, names) ??
      refuse(['switches', i, field], unknownName(noun, entry[field] as string, names));
    if (obstacles.length === 0) refuse(['switches', i], 'a switch needs one of "level.obstacles" to work.');
    const metresTo = (box: Box): number => nearestOn(box, new Vec3().load(entry.at), new Vec3());
    entry.obstacle ??= obstacles.reduce((best, next) => (metresTo(next) < metresTo(best) ? next : best)).id;
    const ids = obstacles.map(({ id }) => id);
    entry.obstacle = named('obstacle', 'obstacle', ids);
    entry.present ??= !obstacles[ids.indexOf(entry.obstacle)].present;
    const triggers = entry.on === undefined ? null : listTriggers();
    if (triggers) entry.on = named('on', 'trigger', [START, ...triggers.keys()]);
    const taken = triggers?.get(entry.on as string);
    if (taken && entry.of === undefined)
      refuse(['switches', i, 'on'], `"${entry.on}" needs "of", one of: ${taken.join(', ') || 'none in this scene'}.`);
    if (taken) entry.of = named('of', 'id', taken);
    else if (entry.of !== undefined) refuse(['switches', i, 'of'], 'this goes with an "on" that takes an id.');
  }
};
