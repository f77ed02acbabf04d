import { describe, expect, it } from 'vitest';
import { checkPlacement } from '../../src/scene/placement.ts';
import { bake, distance, fell, goTo, person, puppet, sceneOf, stage, team, WEST } from '../support/stage.ts';

/** A hall from x = 0 to 20, a cage to 30 and a strongroom to 40. */
const wing = (cage = {}, strongroom = {}) => ({
  floors: [{ from: [0, 0], to: [40, 16] }],
  walls: [20, 30].map((x) => ({ from: [x, 0], to: [x, 16] })),
  doors: [
    { id: 'cage', at: [20, 0, 8], key: 'card', ...cage },
    { id: 'strongroom', at: [30, 0, 8], ...strongroom },
  ],
});
const crew = () => team('heist', person('ann', 10, 8), person('bob', 9, 9), person('cy', 9, 7));
const job = (rest = {}, vault = {}) => ({
  endless: false,
  timeLimit: 200,
  level: wing(),
  items: [{ id: 'card', at: [2, 0, 2] }],
  vaults: [{ id: 'safe', at: [37, 0, 8], crackTime: 4, ...vault }],
  exits: [{ id: 'van', at: [3, 0, 13] }],
  teams: { crew: crew() },
  ...rest,
});
const steps = (play) => play.events.filter(({ type }) => ['item', 'door', 'vault'].includes(type)).map(({ id }) => id);
const withGuard = (guard, level = wing()) =>
  job({ level, items: [{ id: 'card', heldBy: guard.id }], teams: { crew: crew(), staff: team('defend', guard) } });

describe('keys', () => {
  it('fetches the card, and its holder opens the door, which nobody picks', async () => {
    const play = await stage(job());
    play.wait(1);
    expect(play.frame().teams[0].doing).toBe('Going first for the item “card”');
    expect(play.toEnd()).toMatchObject({ winner: 'crew', stuck: 0 });
    expect(steps(play)).toEqual(['card', 'cage', 'strongroom', 'safe']);
    expect(play.all('door')[0].agent).toBe(play.all('item')[0].agent);
    expect(play.saw('schedule', { to: 'pickLock' })).toBe(false);
  });

  it('works out a chain of keys, whatever order the scene lists them in', async () => {
    const items = [
      { id: 'code', at: [33, 0, 14] },
      { id: 'spare', at: [12, 0, 14] },
      { id: 'brass', at: [25, 0, 2] },
      { id: 'card', at: [2, 0, 2] },
    ];
    const play = await stage(job({ level: wing({}, { key: 'brass' }), items }, { key: 'code' }));
    expect(play.toEnd().winner).toBe('crew');
    expect(steps(play)).toEqual(['card', 'cage', 'brass', 'strongroom', 'code', 'safe']);
  });

  it('leaves the card where another door leads in', async () => {
    const level = wing();
    level.doors.push({ id: 'back', at: [20, 0, 14], locked: true });
    const play = await stage(job({ level }));
    expect(play.toEnd().winner).toBe('crew');
    expect(steps(play)).toEqual(['back', 'strongroom', 'safe']);
  });

  it('fetches the key to the way out, for a team that only has to leave', async () => {
    const teams = { crew: { ...crew(), goal: 'escape' } };
    const play = await stage(job({ vaults: [], exits: [{ id: 'van', at: [25, 0, 8] }], teams }));
    expect(play.toEnd()).toMatchObject({ winner: 'crew', reason: 'escaped' });
  });

  it('lets nobody through without the key, by order or by command, but staff', async () => {
    const agents = [person('ann', 17, 8), puppet('me', 19, 8)];
    const play = await stage({
      level: wing(),
      items: job().items,
      teams: { crew: { goal: 'defend', keys: false, agents } },
    });
    play.send(goTo('ann', 25, 8), { type: 'use', agent: 'me' });
    play.wait(15);
    expect(play.saw('door')).toBe(false);
    const staff = await stage({ level: wing(), items: job().items, teams: { staff: team('defend', agents[0]) } });
    staff.send(goTo('ann', 25, 8));
    staff.until(() => staff.agent('ann').pos[0] > 22, 10);
  });

  it('passes the card on when its holder falls', async () => {
    const play = await stage(job());
    play.until(() => play.saw('item'));
    const [{ agent: first }] = play.all('item');
    play.wait(1.5);
    play.send(fell(first));
    expect(play.toEnd().winner).toBe('crew');
    expect(play.all('item').map(({ action }) => action)).toEqual(['taken', 'dropped', 'taken']);
  });

  it('gets the card from a guard on patrol', async () => {
    const patrol = [
      [3, 0, 2],
      [17, 0, 2],
    ];
    const play = await stage(withGuard(person('guard', 17, 2, { role: 'sentry', patrol })));
    expect(play.toEnd().winner).toBe('crew');
    expect(play.all('item', { action: 'taken' })).toHaveLength(1);
  });

  it('goes to where the holder should be, not to where it is, and then searches', async () => {
    const level = { ...wing(), floors: [{ from: [0, -12], to: [20, 0] }, ...wing().floors] };
    level.walls = [...level.walls, { from: [0, 0], to: [17, 0] }];
    const play = await stage(withGuard(puppet('guard', 2, 2, { facing: WEST }), level));
    play.send({ type: 'setPose', agent: 'guard', pos: [2, 0, -6] });
    play.until(() => ['ann', 'bob', 'cy'].some((id) => distance(play.agent(id).pos, [2, 0, 2]) < 2.5), 8);
    expect(play.toEnd().winner).toBe('crew');
  });

  it("takes each door's own time", async () => {
    const secondsFor = async (door) => {
      const level = wing({ key: undefined, locked: true, ...door });
      const play = await stage(job({ level, items: [] }));
      return play.until(() => play.saw('door'));
    };
    expect((await secondsFor({ lockTime: 9 })) - (await secondsFor({}))).toBeCloseTo(5, 0);
  });
});

describe('a drill', () => {
  const open = (vault) => job({ level: wing({ key: undefined }), items: [] }, vault);

  it('runs with nobody at it', async () => {
    const play = await stage(open({ unattended: true, crackTime: 10 }));
    play.until(() => play.saw('drill', { action: 'started' }));
    play.send(...['ann', 'bob', 'cy'].map((id) => goTo(id, 2, 2)));
    expect(play.until(() => play.saw('vault'))).toBeCloseTo(10, 0);
  });

  it('stands still while it is jammed, and jams as often as the scene says', async () => {
    let jams = 0;
    for (let seed = 1; seed <= 25; seed++) {
      const play = await stage(open({ jams: 2, crackTime: 6, fixTime: 1 }), { seed });
      const depths = new Map();
      play.wait(100, () => {
        const last = play.all('drill').at(-1);
        if (last?.action !== 'jammed') return;
        const { progress } = play.frame().vaults[0];
        if (!depths.has(last)) depths.set(last, progress);
        expect(progress).toBe(depths.get(last));
      });
      expect(play.result().winner).toBe('crew');
      expect(play.all('drill', { action: 'restarted' })).toHaveLength(play.all('drill', { action: 'jammed' }).length);
      jams += play.all('drill', { action: 'jammed' }).length;
    }
    expect(jams / 25).toBeGreaterThan(1.2);
    expect(jams / 25).toBeLessThan(2.8);
  });
});

describe('bad input', () => {
  const problemsOf = async (source) => {
    const scene = await sceneOf(source);
    return checkPlacement(scene, bake(scene)).map(({ severity, message }) => `${severity} ${message}`);
  };

  it.each([
    [{ items: [{ id: 'crad', at: [2, 0, 2] }] }, /level\.doors.*key.*"card".*crad/s],
    [{ items: [{ id: 'card', heldBy: 'anne' }] }, /items.*heldBy.*"anne".*ann/s],
    [{ items: [{ id: 'card' }] }, /items.*either "at"/s],
  ])('refuses %j', (change, message) => expect(sceneOf(job(change))).rejects.toThrow(message));

  it('reports a key behind its own door', async () => {
    expect(await problemsOf(job())).toEqual([]);
    expect(await problemsOf(job({ items: [{ id: 'card', at: [25, 0, 2] }] }))).toEqual([
      expect.stringMatching(
        /^error .*items.*item "card" at \[25, 0, 2\] is behind the door "cage", which it is the key to/,
      ),
    ]);
  });

  it('reports two keys that lock each other in', async () => {
    const items = [
      { id: 'card', at: [35, 0, 2] },
      { id: 'brass', at: [25, 0, 2] },
    ];
    const problems = await problemsOf(job({ level: wing({}, { key: 'brass' }), items }));
    expect(problems[1]).toMatch(/"brass".*behind the door "cage", which needs "card", which nobody can get/);
  });

  it('only warns of a holder behind the door, and not if its patrol comes out', async () => {
    expect(await problemsOf(withGuard(person('guard', 25, 2)))).toEqual([expect.stringMatching(/^warning .*heldBy/)]);
    expect(
      await problemsOf(
        withGuard(
          person('guard', 25, 2, {
            patrol: [
              [25, 0, 2],
              [5, 0, 2],
            ],
          }),
        ),
      ),
    ).toEqual([]);
  });
});

it('a robber who has taken a post far from a loose bag still fetches it', async () => {
  const play = await stage({
    level: { floors: [{ from: [0, 0], to: [50, 4] }] },
    tuning: { march: { arrived: 20 } },
    vaults: [{ id: 'vault', at: [48, 0, 2], crackTime: 1 }],
    exits: [{ id: 'van', at: [1, 0, 2] }],
    teams: { crew: team('heist', person('first', 47, 2), puppet('second', 30, 2)) },
  });
  play.until(() => play.saw('bag', { action: 'taken' }), 20);
  play.send(fell('first'), { type: 'control', agent: 'second', control: 'ai' });
  play.until(() => play.saw('bag', { agent: 'second', action: 'taken' }), 30);
});
