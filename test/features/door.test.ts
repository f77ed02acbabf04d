import { expect, test } from 'vitest';
import { person, stage, team, withDoor } from '../support/stage.ts';

test.each(['squad', 'flat', 'rusher'])(
  'with the brain %s, wounds in every tick do not keep a lock from being picked',
  async (brain) => {
    const play = await stage({
      level: withDoor({ locked: true }),
      lockTime: 2,
      exits: [{ id: 'van', at: [28, 0, 8] }],
      teams: { crew: { ...team('escape', person('me', 12, 8)), brain, keys: false } },
    });
    play.until(() => play.saw('schedule', { to: 'pickLock' }));
    for (let tick = 0; tick < 80; tick++) play.send({ type: 'damage', agent: 'me', amount: 0.1 });
    expect(play.saw('door', { agent: 'me', open: true })).toBe(true);
    expect(play.all('callout', { text: 'Locked. Picking it' })).toHaveLength(1);
  },
);
