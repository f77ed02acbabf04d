import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Mesh, PlaneGeometry } from 'three';
import { OBJExporter } from 'three/examples/jsm/exporters/OBJExporter.js';
import { type GenerateOptions, generatedSceneText } from '../../src/scene/generate/index.ts';
import { QUICK } from '../harness.ts';

interface Size {
  name: string;
  building: Required<Pick<GenerateOptions, 'width' | 'depth' | 'storeys' | 'teamSize'>>;
  /** Of a heist in that building, which has every device. */
  heist: GenerateOptions;
  /** Squares along a side of the terrain, each half a metre and two triangles. */
  terrainSide: number;
  traceSeconds: number;
  /** Of a table, a report and a resumed batch. */
  rows: number;
  sweepPoints: number;
}

export interface Input extends Size {
  about: string;
  /** The path of a file of this input. */
  file(name: string): string;
}

/** Of a run in the building: the length of a run is the game's business, not a feature's. */
export const RUN_SECONDS = 10;
export const VARIED = 'roles.medic.agility';

const DEVICES = { keys: true, grenades: 1, links: true, obstacles: true };

const SIZES: Size[] = [
  {
    name: 'small',
    building: { width: 30, depth: 24, storeys: 1, teamSize: 4 },
    heist: { civilians: 10, cameras: 3 },
    terrainSide: 32,
    traceSeconds: 30,
    rows: 200,
    sweepPoints: 5,
  },
  {
    name: 'large',
    building: QUICK
      ? { width: 80, depth: 60, storeys: 3, teamSize: 80 }
      : { width: 200, depth: 150, storeys: 3, teamSize: 500 },
    heist: QUICK
      ? { teamSize: 10, civilians: 100, cameras: 20 }
      : { teamSize: 50, sentries: 50, civilians: 500, cameras: 100 },
    terrainSide: QUICK ? 100 : 317,
    traceSeconds: QUICK ? 120 : 600,
    rows: QUICK ? 2000 : 20_000,
    sweepPoints: QUICK ? 21 : 101,
  },
];

/** Rolling hills, as an OBJ file. */
function terrain(side: number): string {
  const geometry = new PlaneGeometry(side / 2, side / 2, side, side).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  const wave = (metres: number): number => Math.abs((Math.abs(metres) % 20) - 10) / 10;
  for (let i = 0; i < position.count; i++) position.setY(i, 2 * wave(position.getX(i)) * wave(position.getZ(i)));
  return new OBJExporter().parse(new Mesh(geometry.deleteAttribute('normal').deleteAttribute('uv')));
}

const TERRAIN_TEAMS = {
  red: { agents: [{ role: 'rifleman', at: [-5, 1, 0] }] },
  blue: { agents: [{ role: 'rifleman', at: [5, 1, 0] }] },
};

export function writeInputs(folder: string): Input[] {
  return SIZES.map((size) => {
    const { name, building, heist, terrainSide, traceSeconds, rows, sweepPoints } = size;
    const file = (suffix: string): string => join(folder, `${name}-${suffix}`);
    writeFileSync(file('building.jsonc'), generatedSceneText(77, { ...building, kind: 'skirmish' }));
    writeFileSync(file('heist.jsonc'), generatedSceneText(77, { ...building, ...DEVICES, ...heist }));
    writeFileSync(file('terrain.obj'), terrain(terrainSide));
    const level = { mesh: { file: `${name}-terrain.obj` } };
    writeFileSync(file('terrain.jsonc'), JSON.stringify({ level, teams: TERRAIN_TEAMS }));
    const about = [
      `${building.width} x ${building.depth} m x ${building.storeys} with ${2 * building.teamSize} agents`,
      `a heist with ${heist.civilians} civilians`,
      `${2 * terrainSide * terrainSide} triangles`,
      `a trace of ${traceSeconds} s`,
      `${rows} rows`,
      `${sweepPoints} sweep points`,
    ].join(', ');
    return { ...size, about, file };
  });
}
