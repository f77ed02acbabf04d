import type { Plugin } from '../api/plugin.ts';
import type { Team } from '../core/definitions.ts';
import { InputError } from '../core/errors.ts';
import { type Thing, thingsIn } from '../core/things.ts';
import { type Point, Vec3 } from '../core/vec3.ts';
import type { Level } from '../level/level.ts';
import { isOnGround } from '../level/links.ts';
import { isInsideSolid, locate } from '../level/surface.ts';
import type { Zones } from '../level/zones.ts';
import { declarationsOf } from '../plugins/read-extensions.ts';
import type { KnownKind } from '../plugins/vocabulary.ts';
import { askOf } from './ask-level.ts';
import { placesIn } from './locate.ts';
import { effectiveSource } from './overrides.ts';
import { groupsOf } from './resolve/layers.ts';
import type { Scene } from './scene.ts';
import type { SceneSource, Setup } from './schema/scene.ts';
import { sealingOf } from './sealed.ts';
import { groundInLine, NOWHERE, type Problem, type Site, SNAP_REACH, type Survey, surveyOf } from './survey.ts';
import { validateSetup } from './validate.ts';

function sitesOf(scene: Scene, { list: section, noun }: KnownKind): Site[] {
  const written = thingsIn(scene.source, section).length;
  return thingsIn(scene, section).map(({ id, at }, i) => ({
    what: `${noun} "${id}"`,
    at,
    path: i < written ? [section, i, 'at'] : ['level', 'mesh'],
  }));
}

/** Warns of each site that an agent starting on one of these islands cannot walk to. */
function checkRoutes(survey: Survey, starts: number[], sites: Site[], who: string): void {
  for (const site of sites) {
    const island = survey.islandOf(site);
    if (island === NOWHERE || starts.every((start) => start === NOWHERE || survey.zones.leads(start, island))) continue;
    survey.report('warning', site, `has no route from where ${who} starts.`);
  }
}

/** Checks every spawn and patrol, and gives the islands that each team starts on. */
function checkAgents(survey: Survey, scene: Scene, setup: Setup): Map<string, number[]> {
  const starts = new Map(scene.teams.map(({ name }): [string, number[]] => [name, []]));
  const whySealed = sealingOf(scene, survey.level, survey.zones, SNAP_REACH);
  let next = 0;
  for (const { team, entry, path } of groupsOf(setup)) {
    const group = scene.agents.slice(next, next + entry.count);
    next += entry.count;
    // A group may be dealt out over several spawn markers.
    for (const { id, at, patrol } of new Map(group.toReversed().map((agent) => [agent.at, agent])).values()) {
      const spawn = { what: `agent "${id}"`, at, path: [...path, 'at'] };
      const isBuried = isInsideSolid(survey.level, new Vec3().load(at));
      if (isBuried) survey.report('error', spawn, 'is inside a wall or another solid.');
      const sealed = isBuried ? undefined : whySealed(at);
      if (sealed) survey.report('error', spawn, sealed);
      const island = isBuried || sealed ? NOWHERE : survey.islandOf(spawn);
      starts.get(team)?.push(island);
      const beat = patrol.map((point, i) => ({ what: 'the patrol point', at: point, path: [...path, 'patrol', i] }));
      checkRoutes(survey, [island], beat, `"${id}"`);
    }
  }
  return starts;
}

function checkGoal(survey: Survey, team: Team, starts: Map<string, number[]>, needed: Site[]): void {
  const { name, approaches } = team;
  const own = starts.get(name) ?? [];
  const waypoints = approaches.flatMap((points, i) =>
    points.map((at, j) => ({ what: 'the approach point', at, path: ['teams', name, 'approaches', i, j] })),
  );
  checkRoutes(survey, own, [...waypoints, ...needed], `team "${name}"`);
}

/** Warns of a site, such as a vault, from which a team can no longer reach any that it needs next, such as an exit. */
function checkWayOn(survey: Survey, { name }: Team, starts: number[], stages: Site[][]): void {
  const isReached = (site: Site): boolean => starts.some((start) => survey.zones.leads(start, survey.islandOf(site)));
  stages.slice(1).forEach((stage, i) => {
    const next = stage.filter(isReached);
    for (const site of next.length > 0 ? stages[i].filter(isReached) : []) {
      if (next.some((other) => survey.zones.leads(survey.islandOf(site), survey.islandOf(other)))) continue;
      survey.report('warning', site, `has no route on to ${next[0].what} for team "${name}": a drop goes only down.`);
    }
  });
}

/** Warns of a drop into ground with no way out, and nothing in it to go for. */
function checkDrops({ level, zones, report }: Survey, scene: Scene, starts: number[]): void {
  const written = scene.source.level.links?.length ?? 0;
  const places = scene.kinds.flatMap(({ list }) => thingsIn(scene, list));
  scene.level.links?.forEach(({ id, kind, to }, i) => {
    if (kind !== 'drop' || !isOnGround(level.links[i])) return;
    const [top, foot] = [zones.zoneOf[level.links[i].fromPolygon], zones.zoneOf[level.links[i].toPolygon]];
    if (!starts.some((start) => zones.leads(start, top)) || starts.some((start) => zones.leads(foot, start))) return;
    const leadsTo = ({ at }: Thing): boolean =>
      zones.leads(foot, zones.zoneOf[locate(level, new Vec3().load(at), SNAP_REACH)]);
    if (zones.leads(foot, top) || places.some(leadsTo)) return;
    const site = {
      what: `the foot of drop "${id}"`,
      at: to,
      path: i < written ? ['level', 'links', i, 'to'] : ['level', 'mesh'],
    };
    report('warning', site, 'has no way out: whoever takes the drop is trapped.');
  });
}

function checkDoors(survey: Survey, scene: Scene): void {
  const written = scene.source.level.doors?.length ?? 0;
  const trodden = new Set(survey.level.nav.door);
  scene.level.doors.forEach(({ id, at }, i) => {
    const site = { what: `door "${id}"`, at, path: i < written ? ['level', 'doors', i] : ['level', 'mesh'] };
    if (isInsideSolid(survey.level, new Vec3().load(at))) {
      survey.report(
        'warning',
        site,
        'is inside a solid. It needs a gap in boxes or a mesh, and the "along" of its wall.',
      );
    } else if (!trodden.has(i)) survey.report('warning', site, 'has no walkable ground at its foot.');
  });
}

function checkLinks({ level, report }: Survey, scene: Scene): void {
  const written = scene.source.level.links?.length ?? 0;
  scene.level.links?.forEach((link, i) => {
    for (const end of ['from', 'to'] as const) {
      if (level.links[i][`${end}Polygon`] >= 0) continue;
      const path = i < written ? ['level', 'links', i, end] : ['level', 'mesh'];
      const site = { what: `the "${end}" end of link "${link.id}"`, at: link[end], path };
      report('error', site, `is not on walkable ground.${groundInLine(level, link[end])}`);
    }
  });
}

function checkScripts(survey: Survey, scene: Scene): void {
  scene.scripts.forEach(({ agent, steps }, i) => {
    const start = scene.agents.find(({ id }) => id === agent)?.at as Point;
    const sites = steps.flatMap((step, j) => {
      const at = 'walkTo' in step ? step.walkTo : 'runTo' in step && step.runTo;
      return at ? { what: "the script's point", at, path: ['scripts', i, 'steps', j] } : [];
    });
    checkRoutes(
      survey,
      [survey.islandOf({ what: `agent "${agent}"`, at: start, path: ['scripts', i] })],
      sites,
      `"${agent}"`,
    );
  });
}

/** The teams that must seek out an enemy, and can walk to none. */
function strandedTeams({ teams }: Scene, starts: Map<string, number[]>, zones: Zones): string[] {
  return teams.flatMap(({ name, goal, relations }) => {
    const own = starts.get(name) ?? [];
    const others = teams.flatMap((other, i) => (relations[i] === 'hostile' ? (starts.get(other.name) ?? []) : []));
    const isKnown = own.length > 0 && others.length > 0 && ![...own, ...others].includes(NOWHERE);
    return goal === 'eliminate' && isKnown && !others.some((island) => own.some((start) => zones.leads(start, island)))
      ? name
      : [];
  });
}

/** A vault that nobody robs may be meant, as defenders still guard it. Beside a team with no goal, it is likely not. */
function forgottenRobbers({ vaults, teams }: Scene, source: SceneSource): string[] {
  if (vaults.length === 0 || teams.some(({ goal }) => goal === 'heist')) return [];
  return Object.keys(source.teams).filter(
    (name) => source.teams[name].goal === undefined && !source.teams[name].neutral,
  );
}

/** Finds things in walls or in the air, and goals with no route or no team. */
export function checkPlacement(scene: Scene, level: Level, plugins: readonly Plugin[] = []): Problem[] {
  const survey = surveyOf(scene, level);
  const { problems, zones } = survey;
  const source = effectiveSource(scene, plugins);
  const starts = checkAgents(survey, scene, validateSetup(source, plugins));
  const { things, goals } = declarationsOf(plugins);
  const grounded = [...things.values()].filter(({ listFrom, mounted }) => !listFrom && !mounted);
  const sites = new Map(grounded.map((kind) => [kind.list, sitesOf(scene, kind)]));
  const sought = new Set([...goals.values()].flatMap(({ reaches = [] }) => reaches));
  const fixtures = [...sites].flatMap(([list, listed]) => (sought.has(list) ? [] : listed));
  const trodden = new Set([...starts.values()].flat());
  for (const site of [...sought].flatMap((list) => sites.get(list) ?? [])) survey.islandOf(site);
  for (const site of fixtures) {
    const island = survey.islandOf(site);
    if (island === NOWHERE || trodden.has(NOWHERE) || [...trodden].some((start) => zones.leads(start, island)))
      continue;
    survey.report('warning', site, 'has no route from where any agent starts.');
  }
  for (const team of scene.teams) {
    const stages = goals.get(team.goal)?.reaches?.map((list) => sites.get(list) ?? []) ?? [];
    checkGoal(survey, team, starts, stages.flat());
    checkWayOn(survey, team, starts.get(team.name) ?? [], stages);
  }
  checkDoors(survey, scene);
  checkLinks(survey, scene);
  checkDrops(survey, scene, [...trodden]);
  checkScripts(survey, scene);
  for (const plugin of declarationsOf(plugins).plugins)
    plugin.check?.(scene, { ...askOf(level), report: survey.report });

  const warnOfTeam = (name: string, fault: string): void => {
    problems.push({ severity: 'warning', message: `${placesIn(scene)(['teams', name])}: team "${name}" ${fault}` });
  };
  for (const name of strandedTeams(scene, starts, zones)) warnOfTeam(name, 'has no route to any of its enemies.');
  for (const name of forgottenRobbers(scene, source)) {
    warnOfTeam(name, 'has no "goal", and nobody robs the vaults. Give it "heist", or another goal if that is meant.');
  }
  return problems;
}

/** Refuses a scene that cannot run, and gives the warnings of one that can. */
export function assertPlacement(scene: Scene, level: Level, plugins: readonly Plugin[] = []): Problem[] {
  const problems = checkPlacement(scene, level, plugins);
  const errors = problems.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new InputError(errors.map(({ message }) => message).join('\n'));
  return problems;
}
