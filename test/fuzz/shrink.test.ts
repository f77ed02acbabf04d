import { expect, it } from 'vitest';
import { shrink } from '../../soak/shrink.ts';

it('cuts a case down to the parts that make it fail', async () => {
  const agents = ['scout', 'medic', 'sniper'].map((role) => ({ role, at: [1, 0, 2], speed: 3 }));
  const commands = Array.from({ length: 16 }, (_, tick) => ({ type: tick === 11 ? 'remove' : 'noise', tick }));
  const fails = async ({ teams, commands: sent }) =>
    !!teams?.a?.some(({ role, at }) => role === 'medic' && at) && !!sent?.some(({ type }) => type === 'remove');
  expect(await shrink({ timeLimit: 9, teams: { a: agents, b: agents }, commands }, fails, 30)).toEqual({
    teams: { a: [{ role: 'medic', at: [1, 0, 2] }] },
    commands: [{ type: 'remove' }],
  });
});
