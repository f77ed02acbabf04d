import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';

/** Decided in a few seconds of play, by either side. */
export const DUEL = {
  name: 'Duel',
  timeLimit: 30,
  level: { boxes: [{ min: [0, -0.2, 0], max: [12, 0, 8] }] },
  teams: {
    red: { goal: 'eliminate', agents: [{ role: 'rifleman', at: [2, 0, 4], facing: [1, 0] }] },
    blue: { goal: 'eliminate', agents: [{ role: 'rifleman', at: [10, 0, 4], facing: [-1, 0] }] },
  },
};

export const FLOOR_OBJ = 'v 0 0 0\nv 12 0 0\nv 12 0 8\nv 0 0 8\nf 4 3 2 1\n';
export const MESH_DUEL = { ...DUEL, level: { mesh: { file: 'art/my floor.obj' } } };

/** A plugin whose `task` runs first whenever a rifleman fights. `top` is code for the top of its module. */
export function pluginWith(task, top = '') {
  return `${top}
    export default {
      name: 'meddler',
      tasks: { meddle: () => ({ run: (world, agent) => { ${task} } }) },
      schedules: { meddle: { tasks: ['meddle'], cooldown: 2000 } },
      roles: { rifleman: { rules: { COMBAT: [{ run: 'meddle', urgent: true }] } } },
    };`;
}

export const read = (folder, file) => readFileSync(join(folder, file), 'utf8');
export const records = (folder, file) => parse(read(folder, file), { columns: true });
export const STACK = /\n\s+at .*:\d+:\d+/;
