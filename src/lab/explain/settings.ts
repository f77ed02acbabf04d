import type { Plugin } from '../../api/plugin.ts';
import type { Overrides } from '../../core/commands.ts';
import type { Path } from '../../core/data-path.ts';
import { InputError } from '../../core/errors.ts';
import { isRecord } from '../../core/records.ts';
import { listParams, packScene, type Scene, unpackScene } from '../../scene/index.ts';
import { valueAt } from '../../scene/schema/walk.ts';
import type { Suspect } from './suspect.ts';

/** With more, all that one agent, role or weapon is given is tested together. */
const MOST_SINGLY = 24;
const LONGEST_VALUE = 60;
/** A number this many times above or below what it would otherwise be may be a slip of a digit or a unit. */
const ODD_FACTOR = 5;
/** What makes a scene that scene, and has no default to go back to. Rules are tested one by one. */
// biome-ignore format: a list
const FIXED = new Set([
  'id', 'at', 'role', 'count', 'spawn', 'facing', 'patrol', 'leader', 'control', 'goal', 'allies', 'neutral', 'neutralTo',
  'approaches', 'extends', 'about', 'rules',
]);

interface Setting {
  path: Path;
  isOverride: boolean;
  /** Every scene chooses one, such as a wave's delay, so finding that it matters says less. */
  isRoutine: boolean;
}

function leavesOf(value: unknown, path: Path): Path[] {
  const key = path.at(-1);
  if (Array.isArray(value) && (key === 'agents' || key === 'waves'))
    return value.flatMap((entry, i) => leavesOf(entry, [...path, i]));
  if (!isRecord(value)) return value === undefined ? [] : [path];
  return Object.entries(value).flatMap(([name, inner]) => (FIXED.has(name) ? [] : leavesOf(inner, [...path, name])));
}

function settingsOf(scene: Scene): Setting[] {
  const within = (...path: Path): Path[] => leavesOf(valueAt(scene.source, path), path);
  const entries = (...path: Path): Path[] =>
    [...((valueAt(scene.source, path) ?? []) as unknown[]).keys()].map((i) => [...path, i]);
  const playing = scene.teams.filter(({ bystands }) => !bystands);
  const ofTeams = playing.flatMap(({ name }) => within('teams', name));
  const isTiming = (path: Path): boolean => path[2] === 'waves' && path.length === 5;
  const routine = [
    ...ofTeams.filter(isTiming),
    ...['timeLimit', 'bleedOutTime', 'lockTime'].flatMap((key) => within(key)),
    ...scene.kinds.flatMap(({ list }) => entries(list).flatMap((path) => within(...path))),
    ...entries('level', 'doors').flatMap((path) => within(...path, 'lockTime')),
  ];
  const chosen = [
    ...ofTeams.filter((path) => !isTiming(path)),
    ...['roles', 'weapons', 'schedules', 'tuning', 'plugins'].flatMap((key) => within(key)),
    ...entries('scripts'),
  ];
  return [
    ...Object.keys(scene.overrides).map((path) => ({ path: path.split('.'), isOverride: true, isRoutine: false })),
    ...chosen.map((path) => ({ path, isOverride: false, isRoutine: false })),
    ...routine.map((path) => ({ path, isOverride: false, isRoutine: true })),
  ];
}

function withoutPath(data: unknown, [key, ...rest]: Path): unknown {
  const inner = rest.length > 0 ? [withoutPath(valueAt(data, [key]), rest)] : [];
  if (Array.isArray(data)) return data.toSpliced(Number(key), 1, ...inner);
  return Object.fromEntries(
    Object.entries(data as object).flatMap(([name, value]) =>
      name === key ? inner.map((kept) => [name, kept]) : [[name, value]],
    ),
  );
}

function fingerprint(scene: Scene): string {
  return JSON.stringify({
    ...scene,
    source: 0,
    text: 0,
    hash: 0,
    overrides: 0,
    level: [scene.level.boxes, scene.level.doors],
  });
}

/** Null if the scene cannot do without them, or is the same without them. */
function sceneWithout(scene: Scene, settings: Setting[], plugins: readonly Plugin[]): Scene | null {
  const dropped = settings.filter(({ isOverride }) => isOverride).map(({ path }) => path.join('.'));
  const overrides = Object.fromEntries(Object.entries(scene.overrides).filter(([path]) => !dropped.includes(path)));
  const source = settings
    .filter(({ isOverride }) => !isOverride)
    .reduce<unknown>((data, { path }) => withoutPath(data, path), scene.source);
  try {
    const changed = unpackScene({ ...packScene(scene), source, overrides }, plugins);
    return changed.endless || fingerprint(changed) === fingerprint(scene) ? null : changed;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

function isFarFrom(value: unknown, usual: unknown): boolean {
  if (typeof value !== 'number' || typeof usual !== 'number' || usual === 0) return false;
  return value >= usual * ODD_FACTOR || value <= usual / ODD_FACTOR;
}

/** The id of the agent or thing that a path is about, if it is about one entry. */
function ownerOf(scene: Scene, path: Path): string {
  const at = path.indexOf('agents');
  if (path[0] !== 'teams' || at < 0) {
    const id = valueAt(scene.source, path.with(-1, 'id'));
    return typeof id === 'string' ? ` (${id})` : '';
  }
  const entries = (valueAt(scene.source, path.slice(0, at + 1)) ?? []) as { count?: number }[];
  const before = entries.slice(0, Number(path[at + 1])).reduce((total, { count = 1 }) => total + count, 0);
  const wave = path[2] === 'waves' ? Number(path[3]) : -1;
  const agent = scene.agents.filter((each) => each.team === path[1] && each.wave === wave)[before];
  return agent ? ` (${agent.id})` : '';
}

/** What the scene and its overrides set, each to be put back to what it would be if it were not written. */
export function settingSuspects(scene: Scene, plugins: readonly Plugin[]): Suspect[] {
  const settings = settingsOf(scene);
  const written = ({ path, isOverride }: Setting): unknown =>
    isOverride ? scene.overrides[path.join('.')] : valueAt(scene.source, path);
  const groups = new Map<string, Setting[]>();
  for (const setting of settings) {
    const { path, isOverride } = setting;
    // What two teams are given alike is no reason why one loses to the other, so it is taken from both at once.
    const shape = path[0] === 'teams' ? path.with(1, '*') : path;
    const isAlone = settings.length <= MOST_SINGLY || path.length < 3 || isOverride;
    const key = JSON.stringify([isOverride, isAlone ? [shape, written(setting)] : path.slice(0, -1)]);
    groups.set(key, [...(groups.get(key) ?? []), setting]);
  }

  return [...groups.values()].map((group) => {
    const describe = (usual: Map<string, unknown>): string[] =>
      group.map((setting) => {
        const [path, value] = [setting.path.join('.'), written(setting)];
        if (setting.path[0] === 'scripts' && isRecord(value)) return `the script "${value.id}" of ${value.agent}`;
        const shown = JSON.stringify(value).replace(new RegExp(`^(.{${LONGEST_VALUE}}).+`), '$1…');
        return `${path}=${shown}${ownerOf(scene, setting.path)}${usual.has(path) ? `, which is otherwise ${usual.get(path)}` : ''}`;
      });
    return {
      subject: 'setting',
      name: describe(new Map()).join('; '),
      isRoutine: group[0].isRoutine,
      prepare() {
        const changed = sceneWithout(scene, group, plugins);
        if (!changed) return null;
        const usual = new Map(
          listParams(changed, plugins).flatMap(({ path, value }) => (value === null ? [] : [[path, value] as const])),
        );
        const paths = group.map(({ path }) => path.join('.'));
        const values = paths.every((path) => usual.has(path))
          ? Object.fromEntries(paths.map((path) => [path, usual.get(path)]))
          : null;
        return {
          name: describe(usual).join('; '),
          job: { scene: changed, overrides: {} },
          with: values as Overrides | null,
          isOdd: group.some((setting, i) => setting.isOverride || isFarFrom(written(setting), usual.get(paths[i]))),
        };
      },
    };
  });
}
