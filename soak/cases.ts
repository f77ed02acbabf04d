import fc, { type Arbitrary } from 'fast-check';
import { ORDERS, type TimedCommand, VITALS } from '../src/core/commands.ts';
import { ACTIVITIES } from '../src/core/definitions.ts';
import { MAX_SEED } from '../src/core/random.ts';
import { RELATIONS } from '../src/core/relations.ts';
import { toTicks } from '../src/core/units.ts';
import type { Point } from '../src/core/vec3.ts';
import { createCatalogue } from '../src/plugins/catalogue.ts';
import { WEAPONS } from '../src/roles/weapons.ts';
import type { SceneSource } from '../src/scene/index.ts';
import type { Schema } from '../src/scene/schema/fields.ts';
import { kitFieldsOf, traitFields, weaponFields } from '../src/scene/schema/roles.ts';
import { definitionOf, noteOf } from '../src/scene/schema/walk.ts';
import type { Building } from './buildings.ts';

const { words, brains: BRAINS } = createCatalogue();
const GOALS = [...words.goals.keys()];
const TACTICS = [...words.tactics.keys()];
const kitFields = kitFieldsOf(words);

export const RUNS_IN_A_CASE = 10;
const LONGEST = 25;
const TEAMS = ['a', 'b', 'c'];

export interface Run {
  seed: number;
  commands: TimedCommand[];
  /** The share of the run after which its snapshot is taken. */
  restoreAt: number;
}

/** A scene for a building, and runs of it. */
export interface Case {
  setup: Omit<SceneSource, 'level'>;
  runs: Run[];
}

const oneOf = <Value>(values: readonly Value[]): Arbitrary<Value> => fc.constantFrom(...values);
const between = (min: number, max: number): Arbitrary<number> =>
  fc.nat(1000).map((share) => min + ((max - min) * share) / 1000);
const rarely = <Value>(rare: Arbitrary<Value>, usual: Arbitrary<Value>, odds: number): Arbitrary<Value> =>
  fc.oneof({ arbitrary: usual, weight: odds }, { arbitrary: rare, weight: 1 });
const upTo = <Value>(most: number, item: Arbitrary<Value>, least = 0): Arbitrary<Value[]> =>
  fc.array(item, { minLength: least, maxLength: most, size: 'max' });
const maybe = <Value>(value: Arbitrary<Value>, odds = 1): Arbitrary<Value | undefined> =>
  rarely(value, fc.constant(undefined), odds);

/** One field of the schema's, at either end of its allowed range or anywhere in it. */
function settingOf(fields: Record<string, Schema>): Arbitrary<[string, number]> {
  const settings = Object.entries(fields).flatMap(([name, schema]) => {
    const { range } = noteOf(schema);
    if (!range) return [];
    const [min, max] = range;
    const value = fc.oneof(oneOf(range), between(min, max), between(min, Math.min(max, 10)));
    const whole = 'format' in definitionOf(schema);
    return fc.tuple(fc.constant(name), whole ? value.map(Math.round) : value);
  });
  return fc.oneof(...settings);
}

const role = rarely(fc.constant('civilian'), oneOf([...words.roles.keys()]), 8);
const trait = settingOf(traitFields);
const kit = settingOf(kitFields);
const weapon = settingOf(weaponFields);
/** One of the game's numbers, at either end of its range or anywhere in it. */
const number = fc.oneof(
  ...[...words.tuning].flatMap(([group, settings]) =>
    Object.entries(settings).map(([name, { range, whole }]) => {
      const value = fc.oneof(oneOf(range), between(...range));
      return fc.tuple(fc.constant(group), fc.constant(name), whole ? value.map(Math.round) : value);
    }),
  ),
);
const tuning = upTo(8, number, 1).map((numbers) => {
  const groups: Record<string, Record<string, number>> = {};
  for (const [group, name, value] of numbers) groups[group] = { ...groups[group], [name]: value };
  return groups;
});
const seconds = rarely(oneOf([0, 86_400]), between(0, 4), 3);
const heading = fc.tuple(oneOf([-1, 0, 0.3, 1, 1e5]), oneOf([-1, 0, 0.7, 1]));
const some = (setting: Arbitrary<[string, number]>): Arbitrary<object> =>
  rarely(upTo(3, setting, 1).map(Object.fromEntries), fc.constant({}), 2);
// Scenes name their agents like this, so most names are taken and some are not.
const agent = fc
  .tuple(rarely(fc.constant('c'), oneOf(['a', 'b']), 8), rarely(fc.nat(3), fc.nat(1), 3))
  .map((parts) => parts.join(''));
const anyone = rarely(oneOf(['new0', 'new1']), agent, 4);

function teamIn(place: Arbitrary<Point>, name: string): Arbitrary<object> {
  const entry = fc
    .tuple(
      fc.record({
        role,
        at: place,
        facing: maybe(
          oneOf([
            [1, 0],
            [-0.6, -0.8],
          ]),
        ),
        control: rarely(fc.constant('external'), fc.constant('ai'), 9),
        vitals: rarely(fc.constant('host'), fc.constant('world'), 9),
        patrol: maybe(upTo(3, place), 3),
        tree: maybe(role, 9),
        ...Object.fromEntries(['frags', 'flashes', 'smokes'].map((stat) => [stat, maybe(oneOf([1, 5]), 2)])),
        traits: some(trait),
        weapon: some(weapon),
      }),
      some(kit),
    )
    .map(([fields, values]) => ({ ...fields, ...values }));
  const crowd = fc.record({ role, at: place, count: rarely(fc.constant(13), fc.nat(2), 12) });
  const wave = fc.record({ trigger: oneOf(['alarm', 'start']), delay: seconds, agents: upTo(1, crowd, 1) });
  return fc.record({
    goal: oneOf(GOALS),
    brain: rarely(oneOf(BRAINS), fc.constant('squad'), 2),
    keys: maybe(fc.boolean(), 3),
    // Only the last team has any, so that none contradicts another.
    ...(name === 'c' && { allies: oneOf([[], ['a']]), neutralTo: oneOf([[], ['b']]) }),
    charges: maybe(fc.nat(2)),
    approaches: maybe(upTo(2, upTo(2, place, 1)), 5),
    agents: upTo(4, entry, 1).map((entries) => entries.map((fields, i) => ({ ...fields, id: `${name}${i}` }))),
    waves: maybe(upTo(1, wave, 1), 3),
  });
}

function crowdIn(place: Arbitrary<Point>): Arbitrary<object> {
  const group = fc.record({
    role: fc.constant('civilian'),
    at: place,
    count: oneOf([1, 2, 6]),
    roams: oneOf([0, 5, 50]),
  });
  return fc.record({ neutral: fc.constant(true), agents: upTo(2, group, 1) });
}

function setupIn(place: Arbitrary<Point>, site: Arbitrary<string>): Arbitrary<Case['setup']> {
  const named = (id: string, fields: Record<string, Arbitrary<unknown>>): Arbitrary<unknown> =>
    fc.record({ id: fc.constant(id), at: place, ...fields });
  const one = (key: string, value: Arbitrary<unknown>): Arbitrary<object> => fc.record({ [key]: value });
  const script = fc.record({
    agent: oneOf(['a0', 'b0']),
    interruptible: fc.boolean(),
    trigger: fc.oneof(
      one('time', seconds),
      one('zone', fc.record({ at: place, radius: oneOf([0.1, 5, 1000]) })),
      oneOf([{ alarm: true }, { vaultOpened: 'safe' }]),
    ),
    steps: upTo(
      4,
      fc.oneof(
        ...['walkTo', 'runTo', 'face'].map((key) => one(key, place)),
        one('wait', seconds),
        one('play', oneOf(ACTIVITIES)),
        one(
          'use',
          site.filter((id) => id !== 'box'),
        ),
      ),
      1,
    ),
  });
  const camera = fc.record({
    team: oneOf(['a', 'b']),
    // Higher up, it could be in a lintel or a ceiling.
    at: place.map(([x, y, z]) => [x, y + 1.5, z]),
    facing: oneOf([
      [1, 0],
      [-3, 4],
    ]),
    sweep: oneOf([0, 90, 360]),
    fieldOfView: oneOf([1, 50, 360]),
    range: oneOf([1, 14, 200]),
    period: oneOf([1, 12, 600]),
  });
  const scripts = upTo(2, script).map((list) => list.map((fields, i) => ({ ...fields, id: `script${i}` })));
  return fc.record({
    timeLimit: rarely(fc.constant(0.05), between(5, LONGEST), 50),
    bleedOutTime: rarely(seconds, fc.constant(30), 2),
    lockTime: seconds,
    tuning: maybe(tuning),
    spawnCapacity: fc.nat(2),
    vaults: fc.tuple(
      named('safe', {
        crackTime: seconds,
        jams: oneOf([0, 0, 1, 100]),
        setUpTime: seconds,
        fixTime: seconds,
        key: maybe(fc.constant('card'), 4),
        bags: rarely(fc.constant(100), oneOf([1, 2, 3]), 100),
      }),
    ),
    exits: fc.tuple(named('out', { radius: rarely(oneOf([0.5, 1000]), fc.constant(2), 8) })),
    alarms: upTo(1, named('panel', {}), 1),
    ammo: upTo(1, named('box', { magazines: oneOf([0, 1, 4, 10_000]) }), 1),
    phones: upTo(1, named('phone', {})),
    // A carried key that nobody can reach is only a warning, so every such scene runs.
    items: fc.tuple(fc.record({ id: fc.constant('card'), heldBy: oneOf(['a0', 'b0']) }), named('pass', {})),
    cameras: upTo(2, camera).map((list) => list.map((fields, i) => ({ ...fields, id: `camera${i}` }))),
    monitors: upTo(1, named('monitor', { team: oneOf(['a', 'b']) })),
    refuges: upTo(1, named('refuge', {})),
    scripts: maybe(scripts),
    teams: fc.record({
      a: teamIn(place, 'a'),
      b: teamIn(place, 'b'),
      c: maybe(teamIn(place, 'c'), 3),
      public: maybe(crowdIn(place), 2),
    }),
  }) as Arbitrary<Case['setup']>;
}

function commandIn(
  place: Arbitrary<Point>,
  site: Arbitrary<string>,
  door: Arbitrary<string>,
  obstacles: string[],
): Arbitrary<TimedCommand> {
  const tick = fc.oneof(fc.nat(40), fc.nat(toTicks(LONGEST) / 2));
  const of = (type: string, fields: Record<string, Arbitrary<unknown>>): Arbitrary<TimedCommand> =>
    fc.record({ type: fc.constant(type), tick, ...fields }) as Arbitrary<TimedCommand>;
  const team = oneOf(TEAMS);
  const flag = maybe(fc.boolean());
  const control = oneOf(['ai', 'external']);
  const aside = rarely(oneOf([-40, 9000]), oneOf([0, 0, 0.2, -0.7, 2]), 12);
  const pose = fc
    .tuple(place, aside, rarely(oneOf([-0.3, -50, 9000]), oneOf([0, 0.05, 1.1, 5]), 8), aside)
    .map(([[x, y, z], east, up, south]) => [x + east, y + up, z + south]);
  const under = (path: string, setting: Arbitrary<[string, unknown]>): Arbitrary<[string, unknown]> =>
    fc.tuple(team, setting).map(([name, [key, value]]) => [`teams.${name}.${path}${key}`, value]);
  const setting = fc.oneof(
    under('traits.', trait),
    under('agents.0.', kit),
    under('agents.0.weapon.', weapon),
    under('agents.0.', fc.tuple(fc.constant('tree'), role)),
    under('agents.0.', fc.tuple(fc.constant('weapon'), oneOf(Object.keys(WEAPONS)))),
    under('', fc.tuple(fc.constant('brain'), oneOf(BRAINS))),
    under('tactics.', fc.tuple(oneOf(TACTICS), fc.boolean())),
    fc.tuple(oneOf(['bleedOutTime', 'lockTime', 'vaults.safe.crackTime', 'teams.a.waves.0.delay']), seconds),
  );
  return rarely(
    // A `set` costs as much as a hundred ticks.
    fc.tuple(tick, setting).map(([at, [path, value]]) => ({ type: 'set', tick: at, path, value }) as TimedCommand),
    fc.oneof(
      of('order', { order: oneOf(ORDERS), agent: anyone, target: fc.oneof(anyone, site), at: place }),
      of('order', { order: oneOf(ORDERS), team, target: fc.oneof(anyone, site), at: place, stay: fc.boolean() }),
      of('reseed', { seed: fc.nat(MAX_SEED) }),
      of('control', { agent: anyone, control }),
      of('steer', { agent: anyone, move: heading, facing: maybe(heading), crouch: flag }),
      of('use', { agent: anyone }),
      of('setPose', { agent: anyone, pos: place, facing: maybe(heading), crouch: flag }),
      of('setPose', { agent: anyone, pos: pose }),
      of('setHealth', { agent: anyone, health: oneOf([0, 0, 1e-9, 40, 5000]) }),
      of('order', { order: fc.constant('goTo'), agent: anyone, at: place }),
      of('alarm', {}),
      of('fire', { agent: anyone, target: maybe(anyone), at: place }),
      of('damage', { agent: anyone, amount: oneOf([0, 30, 60, 1e9]), by: maybe(anyone) }),
      of('noise', { at: place, radius: oneOf([0, 10, 1000]), agent: maybe(anyone) }),
      of('setDoor', { id: door, open: flag, locked: flag }),
      of('setRelation', { teams: fc.tuple(team, oneOf([...TEAMS, 'public'])), relation: oneOf(RELATIONS) }),
      of('throw', { agent: anyone, kind: oneOf(['frag', 'flash', 'smoke']), at: place }),
      of('shout', { agent: anyone }),
      ...(obstacles.length > 0
        ? [{ weight: 3, arbitrary: of('setObstacle', { id: oneOf(obstacles), present: fc.boolean() }) }]
        : []),
      of('spawn', {
        team,
        role,
        at: place,
        id: oneOf(['new0', 'new1']),
        control: maybe(control),
        vitals: maybe(oneOf(VITALS)),
      }),
      of('remove', { agent: fc.oneof(anyone, oneOf(['new0', 'new1'])) }),
    ),
    30,
  );
}

/** Takes an agent over before every other command that needs it, or nearly all of those would be refused. */
function withControl(input: TimedCommand): TimedCommand[] {
  const isSending = input.type === 'order' && input.order === 'goTo';
  const drives =
    isSending || input.type === 'steer' || input.type === 'use' || input.type === 'setPose' || input.type === 'fire';
  if (!drives || !input.agent || input.tick % 2 === 1) return [input];
  return [{ type: 'control', agent: input.agent, control: 'external', tick: input.tick }, input];
}

export function casesIn({ places, doors, obstacles }: Building): Arbitrary<Case> {
  // Mostly close together, so that a short run has its fight.
  const place = rarely(oneOf(places), oneOf(places.slice(0, 12)), 3);
  const door = oneOf(doors.slice(0, 4));
  const site = fc.oneof(door, oneOf(['safe', 'panel', 'box', 'card', 'pass', ...obstacles.slice(-3)]));
  const run = fc.record({
    seed: fc.nat(MAX_SEED),
    commands: upTo(16, commandIn(place, site, door, obstacles)).map((commands) => commands.flatMap(withControl)),
    restoreAt: between(0, 1),
  });
  return fc.record({ setup: setupIn(place, site), runs: upTo(RUNS_IN_A_CASE, run, RUNS_IN_A_CASE) });
}
