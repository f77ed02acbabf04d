import { describe, expect, test } from 'vitest';
import { batch, compare } from '../../src/lab/index.ts';
import { summarise } from '../../src/lab/summary.ts';
import { loadScene } from '../../src/scene/index.ts';
import * as sim from '../../src/sim/index.ts';
import { fell, person, puppet, sceneOf, stage, team, WALLED, WEST, YARD } from '../support/stage.ts';

const facingWest = { facing: WEST };
const siege = (rest = {}) => ({
  endless: false,
  timeLimit: 40,
  teams: {
    guards: { ...team('defend', person('guard', 4, 4)), allies: ['police'] },
    police: team('eliminate', person('officer', 4, 10)),
    crew: team('eliminate', person('robber', 25, 8, facingWest)),
    ...rest,
  },
});

describe('allies', () => {
  test('fight only their enemy, and win together', async () => {
    const play = await stage(siege());
    expect(play.toEnd()).toMatchObject({ winner: 'guards', winners: ['guards', 'police'], reason: 'eliminated' });
    expect(new Set(play.all('shot', { agent: 'officer' }).map(({ target }) => target))).toEqual(new Set(['robber']));
    expect(play.all('end')[0].winners).toEqual(['guards', 'police']);
  });

  test('share the win with one who has fallen', async () => {
    const play = await stage(siege());
    play.send(fell('guard'), fell('robber'));
    expect(play.result().winners).toEqual(['guards', 'police']);
  });

  test.each([
    [{ allies: ['police'] }, ['told']],
    [{ neutralTo: ['police'] }, []],
  ])('share callouts, and neutrals do not: %j', async (relation, sources) => {
    const play = await stage({
      level: WALLED,
      teams: {
        guards: { ...team('defend', person('guard', 13, 8, { facing: WEST, weapon: { loudness: 1 } })), ...relation },
        police: team('defend', person('officer', 17, 8)),
        crew: team('eliminate', puppet('robber', 8, 8, { health: 1000 })),
      },
    });
    play.wait(4);
    expect(play.mind('officer').beliefs.map(({ source }) => source)).toEqual(sources);
  });

  test('each count the win in a batch and a comparison', async () => {
    const scene = await sceneOf(siege());
    const { teams, runs } = await batch(scene, { runs: 6 });
    expect([teams.guards.wins, teams.police.wins]).toEqual([runs, runs]);
    const change = await compare(scene, { runs: 4, variant: { 'teams.crew.agents.0.health': 5000 } });
    expect([change.teams.guards.lost, change.teams.police.lost, change.teams.crew.gained]).toEqual([4, 4, 4]);
  });
});

describe('a neutral', () => {
  const crowd = { neutral: true, agents: [person('passer', 15, 14)] };

  test('is not aimed at, aims at nobody, and neither wins nor keeps the run going', async () => {
    const play = await stage(siege({ crowd }));
    expect(play.toEnd()).toMatchObject({ winners: ['guards', 'police'], bystanders: 1, bystandersHurt: 0 });
    expect([...play.all('shot', { target: 'passer' }), ...play.all('shot', { agent: 'passer' })]).toEqual([]);
  });

  test('with a goal does not win by standing aside', async () => {
    const play = await stage(siege({ crowd: { ...crowd, goal: 'defend' } }));
    expect(play.toEnd().winners).toEqual(['guards', 'police']);
  });

  test('is hit by a stray shot, which the result counts', async () => {
    const play = await stage({
      teams: {
        a: team('eliminate', puppet('gunman', 5, 8)),
        crowd: { neutral: true, agents: [puppet('passer', 10, 8), puppet('other', 10, 14)] },
      },
    });
    play.send({ type: 'fire', agent: 'gunman', at: [20, 1.3, 8] });
    expect(play.all('shot')[0].struck).toBe('passer');
    expect(play.mind('passer').beliefs).toEqual([]);
    expect(play.result()).toMatchObject({ bystanders: 2, bystandersHurt: 1, bystandersDown: 0 });
    expect(play.result().agents[0].bystanderDamage).toBe(10);
  });

  test.each(['squad', 'flat'])('is not fired through by the %s brain, which steps round it', async (brain) => {
    const play = await stage({
      teams: {
        a: { ...team('eliminate', person('gunman', 5, 8)), brain },
        b: team('eliminate', puppet('mark', 15, 8)),
        crowd: { neutral: true, agents: [puppet('passer', 10, 8)] },
      },
    });
    play.until(() => play.isIn('mark', 'KNOCK'), 10);
    expect(play.result().bystandersHurt).toBe(0);
  });

  test('is counted by the lab', async () => {
    const maul = {
      name: 'maul',
      systems: {
        maul: {
          phase: 'arrive',
          run: (world) => sim.tickOf(world) === 1 && sim.command(world, fell('passer')),
        },
      },
    };
    const two = { neutral: true, agents: [person('passer', 15, 14), person('other', 17, 14)] };
    const result = await batch(await sceneOf(siege({ crowd: two }), [maul]), { runs: 3, plugins: [maul] });
    expect(result.bystanders).toMatchObject({ present: 2, hurt: 1, down: 1, hurtShare: 0.5 });
    expect(summarise(result)).toMatch(/50\.0% \(.*\) of bystanders hurt; in a mean run 1\.00 of 2, and 1\.00 down/);
  });
});

describe('setRelation', () => {
  const tough = { health: 5000 };
  const duel = {
    endless: false,
    teams: { a: team('eliminate', person('a', 5, 8, tough)), b: team('eliminate', person('b', 20, 8, tough)) },
  };
  const make = (relation, teams = ['b', 'a']) => ({ type: 'setRelation', teams, relation });

  test('stops a fight at once, without ending the run, and starts it again', async () => {
    const play = await stage(duel);
    play.until(() => play.saw('shot'));
    const before = play.all('shot').length;
    play.send(make('neutral'));
    play.wait(8);
    expect(play.all('shot').length).toBe(before);
    expect(sim.isOver(play.world)).toBe(false);
    play.send(make('hostile'));
    play.until(() => play.all('shot').length > before);
  });

  test('is undone by a restore, and ends the run when all are allies', async () => {
    const play = await stage(duel);
    const start = sim.snapshot(play.world);
    play.send(make('allied'));
    expect(play.result().winners).toEqual(['a', 'b']);
    sim.restore(play.world, start);
    for (let i = 0; i < 100; i++) sim.step(play.world);
    expect(sim.readResult(play.world).agents[0].shots).toBeGreaterThan(0);
  });

  test.each([
    [make('allied', ['a', 'c']), /team "c"/],
    [make('allied', ['a', 'a']), /between two teams/],
    [make('allied', ['a']), /two names in "teams"/],
    [make('friendly'), /expected one of hostile, neutral, allied/],
  ])('refuses %j', async (command, message) => {
    const { world } = await stage(duel);
    expect(() => sim.command(world, command)).toThrow(message);
  });
});

test.each([
  [{ allies: ['polise'] }, {}, /yard.jsonc:\d+.*teams\.guards\.allies.0.*"polise".*police/s],
  [{ allies: ['guards'] }, {}, /teams\.guards\.allies.0.*guards itself/],
  [{ allies: ['police'] }, { neutral: true }, /teams\.guards\.allies.0.*teams\.police\.neutral makes them neutral/],
  [{ allies: ['police'] }, { neutralTo: ['guards'] }, /teams\.police\.neutralTo.0.*allies.0 makes them allies/],
])('a scene is refused with its line and path: %j against %j', async (guards, police, message) => {
  const teams = {
    guards: { ...team('defend', person('guard', 4, 4)), ...guards },
    police: { ...team('defend', person('officer', 8, 4)), ...police },
  };
  const text = JSON.stringify({ level: YARD, teams }, null, 2);
  await expect(loadScene(text, { file: 'yard.jsonc' })).rejects.toThrow(message);
});
