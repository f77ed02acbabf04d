import { loadScene } from '../../src/scene/index.ts';

const squad = (x) => ({
  goal: 'eliminate',
  agents: [
    { role: 'rifleman', count: 2, at: [x, 0, 5] },
    { role: 'medic', at: [x, 0, 7] },
  ],
});

/** Two like teams at the ends of three rooms in a row. */
export function officesSource(more = {}) {
  return {
    name: 'Offices',
    timeLimit: 90,
    level: {
      rooms: [
        { name: 'West', from: [0, 0], to: [8, 10] },
        { name: 'Hall', from: [8, 0], to: [22, 10] },
        { name: 'East', from: [22, 0], to: [30, 10] },
      ],
      gaps: [8, 22].map((x) => ({ at: [x, 0, 5], width: 3 })),
      props: [11, 19].flatMap((x) => [3, 7].map((z) => ({ look: 'crate', at: [x, 0, z] }))),
    },
    teams: { red: squad(2), blue: squad(28) },
    ...more,
  };
}

export const offices = (more = {}, plugins = []) => loadScene(officesSource(more), { file: 'offices.json', plugins });
