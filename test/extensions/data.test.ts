import { checkBehaviour, hashWorld, InputError, readAgent } from 'heistlab';
import { expect, it } from 'vitest';
import { createCatalogue } from '../../src/plugins/catalogue.ts';
import { vocabularyOf } from '../../src/plugins/read-extensions.ts';
import { DUEL } from '../cli/scenes.ts';
import { alone, load, play } from './rig.ts';

const inIdle = (...rules) => ({ roles: { rifleman: { rules: { IDLE: rules } } } });

it.each(['__proto__', 'constructor', 'toString', '7', 'café.noir', '見張り'])(
  'lets %s name a weapon, a schedule, a state and a role',
  async (name) => {
    const { world, said } = await play({
      ...alone(name),
      weapons: { [name]: { extends: 'pistol', magazine: 3 } },
      schedules: { [name]: { tasks: ['say(Here)', 'wait(9)'] } },
      states: { [name]: { parent: 'IDLE' }, inner: { parent: name, rules: [{ run: name }] } },
      roles: { [name]: { extends: 'sentry', weapon: name } },
    });
    expect(readAgent(world, 'ann')).toMatchObject({ ammo: 3, schedule: 'keepWatch', state: ['IDLE', name, 'inner'] });
    expect(said).toEqual([]);
    const running = await play({
      ...alone(name),
      schedules: { [name]: { tasks: ['say(Here)', 'wait(9)'] } },
      roles: { [name]: { extends: 'sentry', rules: { IDLE: [{ run: name }] } } },
    });
    expect(running.said).toEqual(['Here']);
  },
);

it('keeps the first child of a shipped state first, whatever an added one is called', async () => {
  const states = { 1: { parent: 'ALERT' } };
  const { of } = await play({ states, ...inIdle({ go: 'ALERT' }), ...alone() }, [], 1);
  expect(of('state').find(({ to }) => to[0] === 'ALERT').to).toEqual(['ALERT', 'watchful']);
});

it('gives the same run whatever the letter case and the encoding of accents', async () => {
  const scene = (spell) => ({
    schedules: { Pausé: { tasks: [spell('face(enemy)'), spell('wait(1)')], interrupts: [spell('!seeEnemy')] } },
    states: { [spell('fight')]: { rules: [{ when: [spell('seeEnemy')], run: spell('Pausé') }] } },
  });
  const exact = await play(scene((name) => name));
  const loose = await play(scene((name) => name.toUpperCase().normalize('NFD')));
  expect(exact.of('schedule').map(({ to }) => to)).toContain('Pausé');
  expect(hashWorld(loose.world)).toBe(hashWorld(exact.world));
});

it("inherits along a chain written in any order, with the child's rules first", async () => {
  const speak = (text) => ({ tasks: [`say(${text})`, 'wait(3)'], cooldown: 1000 });
  const { world, said } = await play(
    {
      ...alone('child'),
      schedules: { first: speak('child'), second: speak('parent') },
      weapons: { tiny: { extends: 'small' }, small: { extends: 'pistol', magazine: 2 } },
      roles: {
        child: { extends: 'parent', rules: { IDLE: [{ run: 'first' }] } },
        parent: { extends: 'medic', weapon: 'tiny', rules: { IDLE: [{ run: 'second' }] } },
      },
    },
    [],
    120,
  );
  expect(said).toEqual(['child', 'parent']);
  expect(world.scene.agents[0]).toMatchObject({ medkits: 4, weapon: { name: 'tiny', magazine: 2 } });
});

it('changes only the given fields of a shipped schedule, and only in that scene', () => {
  const scheduleIn = (extensions) => createCatalogue(extensions).definitionFor('medic', 'squad').schedules.shoot;
  expect(scheduleIn({ schedules: { SHOOT: { cooldown: 7 } } })).toEqual({
    ...vocabularyOf().schedules.get('shoot'),
    cooldown: 7,
  });
  expect(scheduleIn({ schedules: { shoot: { tasks: ['wait(1)'] } } }).onFail).toEqual(
    vocabularyOf().schedules.get('shoot').onFail,
  );
  expect(scheduleIn({})).toBe(vocabularyOf().schedules.get('shoot'));
});

it("gives a state to the roles that lead to it, and a shipped state's new rules to all", () => {
  const { definitionFor, machineFor } = createCatalogue({
    states: {
      sulk: { parent: 'ALERT' },
      lost: { parent: 'ALERT', rules: [{ go: 'sulk' }] },
      own: { parent: 'ALERT' },
      melee: { rules: [{ run: 'stand' }] },
    },
    roles: { medic: { rules: { IDLE: [{ when: ['alarm'], go: 'sulk' }, { go: 'own' }] } } },
  });
  expect(definitionFor('medic', 'squad').states).toHaveProperty('own');
  expect(machineFor('scout', 'squad').statesByName.has('own')).toBe(false);
  expect(definitionFor('scout', 'squad').states.melee.rules[0].run).toBe('stand');
});

it("gives the flat brain a role's body and weapon, and none of its behaviour", async () => {
  const teams = Object.fromEntries(
    Object.entries(DUEL.teams).map(([name, team]) => [name, { ...team, brain: 'flat' }]),
  );
  const roles = { rifleman: { weapon: 'pistol' } };
  const plain = await play({ teams, roles });
  const changed = await play({
    teams,
    schedules: { shoot: { tasks: ['wait(9)'] } },
    roles: { rifleman: { ...roles.rifleman, rules: { COMBAT: [{ run: 'stand', urgent: true }] } } },
  });
  expect(plain.of('shot').length).toBeGreaterThan(0);
  expect(changed.of('shot')).toEqual(plain.of('shot'));
  expect(changed.world.scene.agents[0].weapon.name).toBe('pistol');
});

const chain = Object.fromEntries(
  Array.from({ length: 500 }, (_, i) => [`r${i}`, { extends: i ? `r${i - 1}` : 'medic' }]),
);
const task = (text) => ({ schedules: { a: { tasks: [text] } } });

it.each([
  [
    inIdle({ when: ['seeEnemi'], run: 'stand' }),
    /IDLE\.0\.when\.0: unknown condition "seeEnemi". Did you mean "seeEnemy"/,
  ],
  [inIdle({ when: ['!seeEnemy'], run: 'stand' }), /IDLE\.0\.when\.0: .*Put "seeEnemy" in "unless"/],
  [inIdle({ unless: ['!alarm'], run: 'stand' }), /IDLE\.0\.unless\.0: .*Put "alarm" in "when"/],
  [inIdle({ when: ['raining'], run: 'stand' }), /unknown condition "raining". None of the \d+ known ones is like it/],
  [task('patrol'), /unknown task "patrol". The choices are: .*walkTo/],
  [inIdle({ run: 'constructor' }), /IDLE\.0\.run: unknown schedule "constructor"/],
  [inIdle({ do: 'toString' }), /IDLE\.0\.do: unknown action "toString"/],
  [inIdle({ go: 'ALERT', run: 'stand' }), /"go" or "run", not both/],
  [inIdle({ when: ['alarm'] }), /needs "go", "run" or "do"/],
  [inIdle({ go: 'dead' }), /IDLE\.0\.go: only a loss of health leads to DEAD/],
  [{ states: { KNOCK: { rules: [{ run: 'shoot' }] } } }, /in KNOCK cannot act/],
  [{ roles: { medic: { rules: { COMBT: [] } } } }, /rules\.COMBT: unknown state "COMBT". Did you mean "COMBAT"/],
  [{ roles: { a: { extends: 'b' }, b: { extends: 'a' } } }, /extend each other in a circle: a, b, a/],
  [{ roles: { a: { extends: 'a' } } }, /circle/],
  [{ roles: chain }, /at most 100 roles/],
  [{ states: { a: {} } }, /states\.a\.parent: a new state needs a "parent"/],
  [{ states: { a: { parent: 'standing' } } }, /needs a "parent"/],
  [{ states: { a: { parent: 'b' }, b: { parent: 'a' } } }, /contain each other in a circle/],
  [{ states: { a: { parent: 'IDLE', initial: 'fight' } } }, /fight is not a child of a/],
  [{ states: { fight: { parent: 'IDLE' } } }, /cannot be moved/],
  [{ states: { Previous: { parent: 'IDLE' } } }, /reserved/],
  [{ schedules: { shoot: {}, Shoot: {} } }, /duplicate key "shoot"/],
  [{ schedules: { shot: { cooldown: 3 } } }, /unknown schedule "shot". Did you mean "shoot"/],
  [task('wiat(1)'), /tasks\.0: unknown task "wiat". Did you mean "wait"/],
  [task('wait(1,5)'), /wait takes from 0 to 3600 seconds/],
  [task('walkTo(dor)'), /Did you mean "door"/],
  [task('walkTo'), /tasks\.0: walkTo takes one of: .*door/],
  [task('reload(2)'), /takes no argument/],
  [task('wait(1'), /cannot read the task/],
])('refuses bad behaviour %#', async (changes, message) => {
  const error = await load(changes).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

it('finds no fault in the shipped roles, nor in a rule that replaces an inherited one', async () => {
  const roles = {
    keen: { extends: 'sentry', rules: { IDLE: [{ when: ['alarm'], run: 'stand' }] } },
    keener: {
      extends: 'keen',
      rules: {
        IDLE: [
          { when: ['alarm'], run: 'stand' },
          { when: ['alerted'], go: 'ALERT' },
        ],
      },
    },
  };
  expect(checkBehaviour(await load({ roles }))).toEqual([]);
});
