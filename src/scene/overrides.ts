import type { Plugin } from '../api/plugin.ts';
import type { Overrides, ParameterValue } from '../core/commands.ts';
import type { Path } from '../core/data-path.ts';
import type { AgentSpec } from '../core/definitions.ts';
import { InputError } from '../core/errors.ts';
import { SceneFault } from './fault.ts';
import { catalogueOf } from './fitting-plugins.ts';
import { locatingFaults } from './locate.ts';
import { requireName } from './names.ts';
import { coerce, parsePath, setAt } from './parameter-path.ts';
import { allStacks, isLayered, spawnGroup, whyUnreached } from './reach.ts';
import { extensionsOf } from './resolve/behaviour.ts';
import type { Ground } from './resolve/ground.ts';
import { buildOf, type Definitions, define } from './resolve/layers.ts';
import { labelsOfRooms, resolveLevel } from './resolve/level.ts';
import { resolveScene, roomsOf } from './resolve/scene.ts';
import type { Scene } from './scene.ts';
import type { SceneSource } from './schema/scene.ts';
import { formatOf } from './schema/scene.ts';
import { schemaAt } from './schema/walk.ts';
import { validateLevel, validateSetup } from './validate.ts';

interface Edit {
  path: Path;
  value: ParameterValue;
}

export function editsOf(scene: Scene, overrides: Overrides, plugins: readonly Plugin[]): Edit[] {
  const catalogue = catalogueOf(scene, plugins);
  const root = formatOf(plugins).scene;
  return Object.entries(overrides).map(([text, value]) => {
    const path = parsePath(text.trim(), scene.source, catalogue, root);
    if (!['number', 'string', 'boolean'].includes(typeof value)) {
      throw new InputError(`${text}: a value is a number, text, true or false, not ${JSON.stringify(value)}.`);
    }
    return { path, value: coerce(value, schemaAt(root, path)) };
  });
}

function toOverrides(edits: Edit[]): Overrides {
  return Object.fromEntries(edits.map(({ path, value }) => [path.join('.'), value]));
}

function applyEdits(source: SceneSource, edits: Edit[]): SceneSource {
  return edits.reduce<unknown>((data, { path, value }) => setAt(data, path, value), source) as SceneSource;
}

/** The scene's source with its overrides written in. */
export function effectiveSource(scene: Scene, plugins: readonly Plugin[] = []): SceneSource {
  return applyEdits(scene.source, editsOf(scene, scene.overrides, plugins));
}

export function definitionsOf(scene: Scene, plugins: readonly Plugin[]): Definitions {
  return define(validateSetup(effectiveSource(scene, plugins), plugins), scene.extensions, plugins);
}

function groundAfter(scene: Scene, source: SceneSource, edits: Edit[]): Ground {
  const { level, markers } = scene;
  if (!edits.some(({ path }) => path[0] === 'level')) {
    return { level, markers, rooms: scene.rooms, roomLabels: scene.labels.slice(source.labels?.length ?? 0) };
  }
  const file = validateLevel(source);
  const marked = level.mesh ? { mesh: level.mesh, markers } : null;
  return { level: resolveLevel(file, marked), markers, rooms: roomsOf(file), roomLabels: labelsOfRooms(file) };
}

function refuseUnreached(definitions: Definitions, edits: Edit[]): void {
  const layered = edits.filter(({ path }) => isLayered(path, definitions.format));
  const stacks = layered.length > 0 ? allStacks(definitions) : [];
  for (const { path } of layered) {
    const reason = whyUnreached(path, stacks);
    if (reason) throw new SceneFault(path, `this would reach no agent: ${reason}.`);
  }
}

/** Applies edits on top of the scene's overrides, refusing any of `mustReach` that changes no agent. */
export function withEdits(scene: Scene, edits: Edit[], mustReach: Edit[], plugins: readonly Plugin[]): Scene {
  const all = [...editsOf(scene, scene.overrides, plugins), ...edits];
  const source = applyEdits(scene.source, all);
  try {
    const setup = validateSetup(source, plugins);
    const changed = extensionsOf(setup);
    // Keeping the object keeps the machines compiled from it.
    const extensions = JSON.stringify(changed) === JSON.stringify(scene.extensions) ? scene.extensions : changed;
    const definitions = define(setup, extensions, plugins);
    const resolved = resolveScene(definitions, groundAfter(scene, source, edits));
    refuseUnreached(definitions, mustReach);
    return { ...scene, ...resolved, extensions, overrides: toOverrides(all) };
  } catch (error) {
    if (!(error instanceof SceneFault)) throw error;
    const place = error.path.join('.');
    const settings = edits.map(({ path, value }) => `${path.join('.')}=${value}`);
    const culprit = settings.findLast((setting) => setting.startsWith(`${place}=`));
    const cause = culprit ? `Cannot set ${culprit}` : `Cannot set ${settings.join(', ')}: ${place}`;
    throw new InputError(`${cause}: ${error.message}`);
  }
}

/** A scene with these parameter paths set, on top of those set before. `level` stays the same object if it can. */
export function withOverrides(scene: Scene, overrides: Overrides, plugins: readonly Plugin[] = []): Scene {
  const edits = editsOf(scene, overrides, plugins);
  return edits.length === 0 ? scene : withEdits(scene, edits, edits, plugins);
}

/** The scene's overrides and then `more`, less any that another covers: `withOverrides` takes these in one step. */
export function mergeOverrides(scene: Scene, more: Overrides, plugins: readonly Plugin[] = []): Overrides {
  const changed = withOverrides(scene, more, plugins);
  const stacks = allStacks(definitionsOf(changed, plugins));
  const edits = editsOf(changed, changed.overrides, plugins);
  return toOverrides(edits.filter(({ path }) => !isLayered(path, formatOf(plugins)) || !whyUnreached(path, stacks)));
}

/** An agent of this role as the scene would make it for this team. The caller gives it its id and its place. */
export function resolveAgent(scene: Scene, team: string, role: string, plugins: readonly Plugin[] = []): AgentSpec {
  return locatingFaults({ file: 'spawn', text: null }, () => {
    const definitions = definitionsOf(scene, plugins);
    const name = requireName('team', team, [...definitions.setup.teams.keys()], ['team']);
    const build = buildOf(definitions, spawnGroup(name, role));
    const id = `${name}.${build.role}`;
    return {
      id,
      team: name,
      ...build,
      at: [0, 0, 0],
      facing: null,
      leader: false,
      control: 'ai',
      vitals: 'world',
      patrol: [],
      wave: -1,
    };
  });
}
