import { countEach } from '../../core/count-each.ts';
import type { ResolvedScene } from '../../core/definitions.ts';

interface Names {
  short: string;
  /** With its team, if another team has an agent of that short name. */
  distinct: string;
}

const known = new WeakMap<ResolvedScene, Map<string, Names>>();

function nameAll({ agents }: ResolvedScene): Map<string, Names> {
  const numbered = agents
    .map((spec) => ({ ...spec, prefix: `${spec.team}.${spec.role}.` }))
    .filter(({ id, prefix }) => id.startsWith(prefix));
  const alike = countEach(numbered.map(({ prefix }) => prefix));
  const shorts = numbered.map(({ id, role, prefix }) =>
    alike.get(prefix) === 1 ? role : `${role} ${id.slice(prefix.length)}`,
  );
  const namesakes = countEach(shorts);
  return new Map(
    shorts.map((short, i) => {
      const { id, team } = numbered[i];
      return [id, { short, distinct: namesakes.get(short) === 1 ? short : `${team} ${short}` }];
    }),
  );
}

function namesOf(scene: ResolvedScene, id: string): Names | undefined {
  if (!known.has(scene)) known.set(scene, nameAll(scene));
  return known.get(scene)?.get(id);
}

/** `medic` for `crew.medic.1`, and `sentry 2` where there are several. An id of the author's own stays whole. */
export function shortName(scene: ResolvedScene, id: string): string {
  return namesOf(scene, id)?.short ?? id;
}

/** For running text, where no mark shows the team: `blue medic` if red has one too. */
export function distinctName(scene: ResolvedScene, id: string): string {
  return namesOf(scene, id)?.distinct ?? id;
}

/** The ids of those who are only there, such as a crowd. */
export function bystandersOf({ teams, agents }: ResolvedScene): Set<string> {
  const idle = teams.filter(({ bystands }) => bystands).map(({ name }) => name);
  return new Set(agents.filter(({ team }) => idle.includes(team)).map(({ id }) => id));
}

/** The team whose story the page tells. */
export function heroTeam({ teams }: ResolvedScene): string {
  const intruder = teams.find(({ goal }) => goal === 'heist' || goal === 'escape');
  return (intruder ?? teams.find(({ bystands }) => !bystands) ?? teams[0])?.name;
}
