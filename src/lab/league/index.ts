import { InputError } from '../../core/errors.ts';
import type { Scene } from '../../scene/index.ts';
import { detailsFor } from '../detail.ts';
import { rateOf } from '../intervals.ts';
import { sum } from '../numbers.ts';
import { isFailure, type Job } from '../runner.ts';
import { assertCount, Study } from '../study.ts';
import { Tally, totalsOf } from '../tally.ts';
import { blamed, findClash, type Player, readPlayers, valuesFor } from './players.ts';
import { rate } from './ratings.ts';
import type { LeagueOptions, LeagueResult, Leg, Score } from './types.ts';

const DEFAULT_LEAGUE_RUNS = 100;

interface Fixture extends Job {
  sides: Leg['sides'];
  tally: Tally;
}

function sidesOf(study: Study, scene: Scene, teams?: string[]): string[] {
  if (teams) {
    const named = new Set(teams.map((team) => study.contender(team.trim(), [scene])));
    if (teams.length === 2 && named.size === 2) return [...named];
    throw new InputError(`A league is played on two different teams, not on ${teams.join(', ')}.`);
  }
  const [first, ...others] = scene.teams.filter(({ bystands }) => !bystands);
  const opponent = others.find((team) => first.relations[scene.teams.indexOf(team)] === 'hostile');
  if (!opponent) throw new InputError(`${scene.file}: a league needs two teams that play against each other.`);
  return [first.name, opponent.name];
}

/** Every pair that can meet, both ways round. */
function fixturesIn(study: Study, scene: Scene, players: Player[], { teams, runs }: LeagueOptions): Fixture[] {
  const sides = sidesOf(study, scene, teams);
  const [home, away] = sides.map((team) =>
    players.map((player) => blamed(player.name, () => valuesFor(study, scene, team, player))),
  );
  return players.flatMap((first, i) =>
    players.flatMap((second, j): Fixture[] => {
      if (i === j || findClash(first, second)) return [];
      const fixture = {
        scene,
        overrides: { ...home[i], ...away[j] },
        firstSeed: study.seed,
        count: runs ?? DEFAULT_LEAGUE_RUNS,
        sides: [first, second].map(({ name }, side) => ({ team: sides[side], name, firstWin: null })),
        tally: new Tally(study.contenders(scene), study.label(scene)),
      };
      return [fixture];
    }),
  );
}

function notesOn(players: Player[]): string[] {
  const unplayed = players.flatMap((first, i) =>
    players.slice(i + 1).flatMap((second) => {
      const path = findClash(first, second);
      return path
        ? [`${first.name} and ${second.name} do not meet: they differ in ${path}, and a run has only one.`]
        : [];
    }),
  );
  const forBoth = players.flatMap(({ name, shared }) => {
    const paths = Object.keys(shared).filter((path) => !path.startsWith('plugins.'));
    return paths.length > 0 ? [`In the matches of ${name}, both sides play with its ${paths.join(', ')}.`] : [];
  });
  return [...unplayed, ...forBoth];
}

function scoreOf(legs: Leg[], name: string): Score {
  const total = (isOwn: boolean): number =>
    sum(
      legs.flatMap(({ sides, teams }) =>
        sides.map((side) => ((side.name === name) === isOwn ? teams[side.team].wins : 0)),
      ),
    );
  const runs = sum(legs.map((leg) => leg.runs));
  return { ...rateOf(total(true), runs), runs, losses: total(false) };
}

function tableOf(players: Player[], legs: Leg[]): Pick<LeagueResult, 'standings' | 'matrix'> {
  const among = (some: Leg[], name: string): Leg[] =>
    some.filter(({ sides }) => sides.some((side) => side.name === name));
  const rows = players.map(({ name }) => {
    const own = among(legs, name);
    return players.flatMap((other, index) => {
      const met = other.name === name ? [] : among(own, other.name);
      return met.length > 0 ? [{ index, score: scoreOf(met, name) }] : [];
    });
  });
  const meetings = rows.flatMap((row, first) =>
    row
      .filter(({ index }) => index > first)
      .map(({ index, score: { runs, wins, losses } }) => ({
        first,
        second: index,
        runs,
        points: (runs + wins - losses) / 2,
      })),
  );
  const ratings = rate(players.length, meetings);
  return {
    standings: players
      .map(({ name, brain }, i) => ({ name, brain, ...ratings[i], ...scoreOf(among(legs, name), name) }))
      .sort((a, b) => b.rating - a.rating),
    matrix: Object.fromEntries(
      rows.map((row, i) => [
        players[i].name,
        Object.fromEntries(row.map(({ index, score }) => [players[index].name, score])),
      ]),
    ),
  };
}

/** Every pair of brains plays the same seeds of each scene, from both sides. */
export async function league(scenes: Scene | Scene[], options: LeagueOptions = {}): Promise<LeagueResult> {
  const { runs = DEFAULT_LEAGUE_RUNS } = options;
  const study = new Study(scenes, options);
  assertCount('runs', runs);
  study.check({});
  const players = readPlayers(study, options.brains);
  const notes = notesOn(players);
  const alone = players.find((player) => players.every((other) => other === player || findClash(player, other)));
  if (alone)
    throw new InputError(`${alone.name} has nobody to play. ${notes.join(' ')} Add another brain for both to meet.`);
  const fixtures = study.scenes.flatMap((scene) => fixturesIn(study, scene, players, options));
  study.plan(runs * fixtures.length, runs);
  for (const { shared } of players) {
    study.check(shared);
    await study.ground.check(shared);
  }

  const details = detailsFor(study, 'all matches');
  for await (const [{ scene, overrides, sides, tally }, outcomes] of study.run(study.split(fixtures))) {
    const group = sides.map(({ name }) => name).join(' v ');
    for (const outcome of outcomes) {
      const row = { scene, group, values: overrides, outcome };
      tally.add(outcome);
      if (options.details) details.of(scene).add(row);
      for (const side of sides)
        if (!isFailure(outcome) && outcome.winners.includes(side.team)) side.firstWin ??= outcome.seed;
      await study.emit(row);
    }
  }

  const result = study.pool<LeagueResult>((some) => {
    const played = fixtures.filter(({ scene }) => some.includes(scene));
    const legs = played.map(({ scene, sides, overrides, tally }) => ({
      scene: study.label(scene),
      sides,
      values: overrides,
      ...totalsOf([tally]),
    }));
    const { runs, timeouts, failed, failures } = totalsOf(played.map(({ tally }) => tally));
    const warnings = study.ground.warningsOf(some);
    return {
      kind: 'league',
      ...study.cite(some),
      runs,
      ...tableOf(players, legs),
      legs,
      notes,
      timeouts,
      failed,
      failures,
      warnings,
    };
  });
  if (options.details) result.details = details.all;
  return result;
}
