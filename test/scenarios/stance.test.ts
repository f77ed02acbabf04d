import { expect, test } from 'vitest';
import { dummy, hurt, sides, soldier, yard } from './cast.ts';
import { playScene } from './play.ts';

async function fight({ health = 100, friends = 1, enemies = 1, aggressiveness = 0.5, ...rest }) {
  const mates = Array.from({ length: friends - 1 }, (_, i) => soldier(`mate${i}`, 4, 14 + i, { speed: 0.1 }));
  const them = Array.from({ length: enemies }, (_, i) => dummy(`foe${i}`, 20, 10 + 2 * i));
  const me = soldier('me', 5, 12, { speed: 0.1, traits: { aggressiveness }, ...rest });
  const play = await playScene({ level: yard(), ...sides([me, ...mates], them) });
  play.send(hurt('me', Math.max(0.01, 100 - health), 'foe0'));
  play.wait(2);
  return play;
}

test.each([
  [{}, 'attack'],
  [{ enemies: 3 }, 'defend'],
  [{ friends: 3 }, 'attack'],
  [{ friends: 3, aggressiveness: 0.6 }, 'allOut'],
  [{ health: 50 }, 'defend'],
  [{ health: 50, friends: 3 }, 'attack'],
  [{ health: 50, enemies: 3 }, 'defend'],
  [{ health: 20 }, 'flee'],
  [{ health: 20, friends: 3 }, 'defend'],
  [{ aggressiveness: 0.9 }, 'allOut'],
  [{ aggressiveness: 0.1 }, 'defend'],
  [{ health: 20, aggressiveness: 0.9 }, 'defend'],
  [{ health: 50, aggressiveness: 0.1 }, 'flee'],
  [{ magazines: 0, weapon: { magazine: 1 } }, 'defend'],
])('with %j the stance is %s', async (situation, stance) => {
  expect((await fight(situation)).mind('me').stance).toBe(stance);
});

test('a stance is held a little past its threshold', async () => {
  const play = await fight({});
  const stanceAfter = (amount) => {
    play.send(hurt('me', amount));
    play.wait(0.5);
    return play.mind('me').stance;
  };
  // Boldness falls under 0.5 at 67 health, and under 0.45 at 55.
  expect([stanceAfter(42), stanceAfter(6)]).toEqual(['attack', 'defend']);
});

test('one who flees retreats, and rallies after 8 s', async () => {
  const play = await fight({ health: 20 });
  expect(play.agent('me').state).toEqual(['COMBAT', 'retreat']);
  play.until(() => play.mind('me').stance !== 'flee');
  expect(play.seconds()).toBeGreaterThan(8);
  expect(play.seconds()).toBeLessThan(9);
  play.wait(10);
  expect([play.mind('me').stance, play.agent('me').state]).toEqual(['defend', ['COMBAT', 'fight']]);
});

test.each([
  [0.9, true],
  [0.5, false],
])('with aggressiveness %d, closing in on an enemy in range is %s', async (aggressiveness, closesIn) => {
  const play = await fight({ aggressiveness, weapon: { range: 16 } });
  expect(play.agent('me').schedule === 'closeIn').toBe(closesIn);
});
