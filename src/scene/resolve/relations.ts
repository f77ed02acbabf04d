import type { Path } from '../../core/data-path.ts';
import type { Relation } from '../../core/relations.ts';
import { SceneFault } from '../fault.ts';
import { requireName } from '../names.ts';
import type { TeamFile } from '../schema/teams.ts';

const PHRASES: Record<Relation, string> = { allied: 'allies', neutral: 'neutral', hostile: 'hostile' };

/** For each team, how it stands to each, in the order of the scene. */
export function resolveRelations(teams: ReadonlyMap<string, TeamFile>): Relation[][] {
  const names = [...teams.keys()];
  const relations = names.map((one) => names.map((other): Relation => (one === other ? 'allied' : 'hostile')));
  const statedAt = new Map<number, Path>();

  function state(team: string, other: string, relation: Relation, path: Path): void {
    const [a, b] = [names.indexOf(team), names.indexOf(requireName('team', other, names, path))];
    if (a === b) throw new SceneFault(path, `a relation is with another team, and this is ${team} itself.`);
    const pair = Math.min(a, b) * names.length + Math.max(a, b);
    const earlier = statedAt.get(pair);
    if (earlier && relations[a][b] !== relation) {
      const clash = `${earlier.join('.')} makes them ${PHRASES[relations[a][b]]}`;
      const hint = [path, earlier].some((each) => each.at(-1) === 'neutral')
        ? ' To be neutral to some teams only, list them in "neutralTo".'
        : '';
      throw new SceneFault(path, `this makes ${team} and ${other} ${PHRASES[relation]}, but ${clash}.${hint}`);
    }
    statedAt.set(pair, earlier ?? path);
    relations[a][b] = relations[b][a] = relation;
  }

  // These go first, so that a contradiction is reported at the entry which names a team.
  for (const [team, { neutral }] of teams) {
    for (const other of neutral ? names : [])
      if (other !== team) state(team, other, 'neutral', ['teams', team, 'neutral']);
  }
  for (const [team, { allies, neutralTo }] of teams) {
    for (const [i, other] of allies.entries()) state(team, other, 'allied', ['teams', team, 'allies', i]);
    for (const [i, other] of neutralTo.entries()) state(team, other, 'neutral', ['teams', team, 'neutralTo', i]);
  }
  return relations;
}
