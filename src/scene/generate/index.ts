import { assertWhole, checkOptions, InputError, unknownName } from '../../core/errors.ts';
import { MAX_SEED } from '../../core/random.ts';
import { mapValues } from '../../core/records.ts';
import { formatScene } from '../format.ts';
import { FORMAT, type SceneSource } from '../schema/scene.ts';
import { generateBuilding } from './building.ts';
import { withCrowd } from './crowd.ts';
import { withCameras, withGrenades, withKeys } from './devices.ts';
import { createDice } from './dice.ts';
import { LINE_UPS } from './line-ups.ts';
import { addLinks, addObstacles } from './ways-in.ts';

export { starterSceneText } from './starter.ts';

type SceneKind = keyof typeof LINE_UPS;
export const SCENE_KINDS = Object.keys(LINE_UPS) as SceneKind[];

export interface GenerateOptions {
  /** Of the building, in whole metres. A street and an alley are added outside it. */
  width?: number;
  depth?: number;
  storeys?: number;
  kind?: SceneKind;
  /** Agents in each squad, cycling scout, sniper, medic and guardian, in place of the kind's usual line-up. */
  teamSize?: number;
  /** A neutral team of this many, with phones and refuges. */
  civilians?: number;
  /** For a heist: 5 unless given. */
  sentries?: number;
  /** For a heist: up to this many cameras, and a monitor with a sentry at it. */
  cameras?: number;
  /** For a heist: a card that the vault rooms need, and drills that jam. */
  keys?: boolean;
  /** How many each agent carries, of the kind that suits its role. */
  grenades?: number;
  /** Adds mantles through the windows and, with an upper storey, a ladder and a drop. */
  links?: boolean;
  /** Adds glass, a shutter, a barricade and a wall to breach, and gives each team a charge. */
  obstacles?: boolean;
}

// biome-ignore format: a list
const OPTIONS: readonly (keyof GenerateOptions)[] = [
  'width', 'depth', 'storeys', 'kind', 'teamSize', 'civilians', 'sentries', 'cameras', 'keys', 'grenades', 'links', 'obstacles',
];
/** Square metres, over all storeys. */
const MAX_FLOOR_AREA = 250_000;

function requireWhole(name: string, value: number, least: number, most: number): void {
  assertWhole(`A generated scene's ${name}`, value, least, most);
}

/** A random building with a scene in it. The building depends on the seed and the size alone. */
export function generateScene(seed: number, options: GenerateOptions = {}): SceneSource {
  checkOptions('generateScene', options, OPTIONS);
  const { width = 60, depth = 40, storeys = 2, kind = 'heist', teamSize, civilians = 0 } = options;
  const { sentries = 5, cameras = 0, keys = false, grenades = 0 } = options;
  requireWhole('seed', seed, 0, MAX_SEED);
  requireWhole('width', width, 20, 500);
  requireWhole('depth', depth, 20, 500);
  requireWhole('storeys', storeys, 1, 10);
  requireWhole('floor area', width * depth * storeys, 400, MAX_FLOOR_AREA);
  if (teamSize !== undefined) requireWhole('team size', teamSize, 1, 3000);
  requireWhole('number of civilians', civilians, 0, 3000);
  requireWhole('number of sentries', sentries, 1, 100);
  requireWhole('number of cameras', cameras, 0, 1000);
  requireWhole('number of grenades', grenades, 0, 1000);
  if (!SCENE_KINDS.includes(kind)) throw new InputError(unknownName('kind of scene', kind, SCENE_KINDS));
  if ((cameras > 0 || keys || options.sentries !== undefined) && kind !== 'heist')
    throw new InputError(`Sentries, cameras and keys are for a heist, not for "${kind}".`);

  const building = generateBuilding(seed, { width, depth, storeys });
  const cast = LINE_UPS[kind](building, teamSize, createDice(seed, kind), sentries);
  let scene: SceneSource = { format: FORMAT, name: `Building ${seed} ${kind}`, level: building.level, ...cast };
  const size = { width, depth, storeys };
  if (options.links) scene.level.links = addLinks(building, size, createDice(seed, 'links'));
  if (options.obstacles) {
    const { obstacles, ...things } = addObstacles(building, size, createDice(seed, 'obstacles'));
    scene.level.obstacles = obstacles;
    scene = { ...scene, ...things, teams: mapValues(scene.teams, (team) => ({ ...team, charges: 1 })) };
  }
  const watched = withCameras(withGrenades(scene, grenades), building, cameras, createDice(seed, 'cameras'));
  const secured = keys ? withKeys(watched, building, createDice(seed, 'keys')) : watched;
  return withCrowd(secured, building, civilians, createDice(seed, 'crowd'));
}

export function generatedSceneText(seed: number, options: GenerateOptions = {}): string {
  const heading = `// A building generated from seed ${seed}. Edit it like any scene; docs/scenes.md lists every key.\n`;
  return heading + formatScene(generateScene(seed, options));
}
