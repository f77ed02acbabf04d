import { describe, expect, test } from 'vitest';
import { SQUAD_SIZE } from '../../src/components/codes.ts';
import { fell, person, puppet, stage, team } from '../support/stage.ts';

const spawn = (id, side, rest = {}) => ({ type: 'spawn', id, team: side, role: 'rifleman', at: [28, 0, 14], ...rest });
const remove = (agent) => ({ type: 'remove', agent });

describe('a slot that is used again', () => {
  const level = { floors: [{ from: [0, 0], to: [30, 16] }], rooms: [{ from: [26, 12], to: [30, 16] }] };
  const teams = {
    us: team('eliminate', person('hunter', 5, 8, { health: 1e6, weapon: { damage: 1 } })),
    them: team('eliminate', puppet('far', 27, 13, { sightRange: 0 })),
    others: { goal: 'eliminate', waves: [{ agents: [puppet('never', 27, 15)] }] },
  };
  async function afterAFight() {
    const play = await stage({ level, spawnCapacity: 1, teams });
    play.send(spawn('old', 'others', { role: 'guardian', at: [15, 0, 8] }));
    play.until(() => play.saw('shot', { agent: 'old' }) && play.saw('shot', { struck: 'old' }));
    return play;
  }
  const shares = (store, owner, owners) =>
    ArrayBuffer.isView(store)
      ? [...store.subarray((owner * store.length) / owners, ((owner + 1) * store.length) / owners)]
      : Object.fromEntries(Object.entries(store).map(([name, part]) => [name, shares(part, owner, owners)]));

  test('hands nothing on to the newcomer, or to its squad', async () => {
    const used = await afterAFight();
    const fresh = await stage({ level, spawnCapacity: 1, teams });
    fresh.wait(used.seconds);
    used.send(remove('old'), spawn('new', 'others'));
    fresh.send(spawn('new', 'others'));
    const [got, expected] = [used, fresh].map(({ world, agent, mind, result, entity }) => ({
      view: agent('new'),
      mind: mind('new'),
      result: result().agents.at(-1),
      squad: shares(
        world.components.squad,
        world.components.role.squad[entity('new')],
        world.components.squad.size.length,
      ),
    }));
    expect(got).toEqual(expected);
  });

  test.each(['us', 'them'])("is nobody's target, when the newcomer is of team %s", async (side) => {
    const play = await afterAFight();
    expect(play.mind('hunter').target).toBe('old');
    play.send(remove('old'), spawn('new', side, { control: 'external' }));
    play.wait(3, () => expect(play.mind('hunter').beliefs.map(({ agent }) => agent)).not.toContain('new'));
    expect(play.saw('shot', { target: 'new' })).toBe(false);
    expect(() => play.agent('old')).toThrow(/unknown agent/);
  });

  test('is not guarded, treated or shot at in place of the one who left', async () => {
    const us = team(
      'defend',
      person('guard', 5, 8),
      person('medic', 5, 10, { role: 'medic' }),
      puppet('player', 5, 12),
    );
    const play = await stage({ spawnCapacity: 1, teams: { us } });
    play.send(spawn('old', 'us', { at: [6, 0, 10] }));
    play.send(
      { type: 'damage', agent: 'old', amount: 70 },
      { type: 'order', order: 'guard', agent: 'guard', target: 'old' },
    );
    play.until(() => play.agent('medic').progress > 0);
    play.send({ type: 'fire', agent: 'player', target: 'old' }, remove('old'), spawn('new', 'us', { at: [6, 0, 10] }));
    play.send(fell('medic'));
    expect([play.mind('guard').order, play.saw('shot'), play.saw('heal')]).toEqual([null, false, false]);
  });
});

test('teams that take turns to fill every slot, and leave stragglers, never run out of squads', async () => {
  const names = ['a', 'b', 'c', 'd', 'e', 'f'];
  const capacity = 5 * SQUAD_SIZE;
  const teams = Object.fromEntries(names.map((name) => [name, team('defend', puppet(name, 2, 2))]));
  const play = await stage({ spawnCapacity: capacity, teams });
  let free = capacity;
  for (const name of names) {
    const ids = Array.from({ length: free }, (_, i) => `${name}${i}`);
    play.send(...ids.map((id) => spawn(id, name, { control: 'external' })));
    const squadOf = (id) => play.world.components.role.squad[play.entity(id)];
    expect(ids.every((id) => play.world.components.squad.team[squadOf(id)] === names.indexOf(name))).toBe(true);
    const stragglers = new Set(new Map(ids.map((id) => [squadOf(id), id])).values());
    play.send(...ids.filter((id) => !stragglers.has(id)).map(remove));
    free -= stragglers.size;
  }
  expect(play.all('command').filter(({ refused }) => refused)).toEqual([]);
});
