import { gzipSync, strToU8 } from 'fflate';
import type { TimedCommand } from '../../src/core/commands.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { loadScene } from '../../src/scene/index.ts';
import { command, createWorld, step } from '../../src/sim/index.ts';
import { recordTrace } from '../../src/sim/trace.ts';
import { box, meshOf } from '../../test/level/fixtures.ts';
import { io, model } from '../../test/level/models.ts';

// Good files to damage. They are small, so that a damaged one is quick to bake, and use every kind of key.

const TEAMS = {
  crew: {
    goal: 'heist',
    bags: 1,
    crowdControl: true,
    tactics: { lure: false },
    approaches: [[[2, 0, 4]]],
    traits: { agility: 0.5 },
    roles: { medic: { medkits: 2 } },
    agents: [
      { role: 'breacher', at: [1, 0, 1], facing: [1, 0], leader: true },
      { role: 'medic', at: [1, 0, 4], count: 2, weapon: { name: 'rifle', damage: 11 } },
    ],
  },
  guards: {
    goal: 'defend',
    brain: 'flat',
    allies: ['police'],
    agents: [{ role: 'sentry', id: 'guard', at: [7, 0, 1], patrol: [[7, 0, 4]], traits: { endurance: 0.2 } }],
    waves: [{ trigger: 'start', delay: 0.5, agents: [{ role: 'police', at: [6, 0, 4], control: 'external' }] }],
  },
  police: { goal: 'defend', neutralTo: ['crew'] },
  public: { neutral: true, agents: [{ role: 'civilian', at: [3, 0, 4], roams: 1 }] },
};

export const SCENE = {
  format: 1,
  name: 'Shop',
  timeLimit: 30,
  spawnCapacity: 1,
  level: {
    floors: [{ from: [0, 5], to: [4, 8], holes: [{ from: [3, 7], to: [4, 8] }] }],
    rooms: [{ name: 'Shop', from: [0, 0], to: [8, 5], open: ['south'] }],
    walls: [{ from: [4, 0], to: [4, 5], height: 2.4 }],
    stairs: [{ from: [0.5, 0, 6.5], to: [2.5, 1, 6.5], width: 1.5 }],
    doors: [{ id: 'office', at: [4, 0, 2], locked: true, key: 'card', lockTime: 0.5 }],
    windows: [{ at: [4, 0, 4], width: 1 }],
    gaps: [{ at: [2, 0, 0], width: 1.5 }],
    props: [{ look: 'crate', at: [2.5, 0, 3], size: [0.5, 1.1, 0.5], count: 2, step: [3, 0] }],
    boxes: [{ min: [7.5, 0, 2], max: [7.9, 2, 3], look: 'steel' }],
  },
  labels: [{ text: 'Till', at: [2, 0, 2] }],
  vaults: [
    { id: 'safe', at: [6.8, 0, 2.5], crackTime: 1, bags: 2, key: 'code', jams: 1, setUpTime: 0.2, fixTime: 0.2 },
  ],
  exits: [{ id: 'van', at: [1, 0, 2], radius: 1 }],
  alarms: [{ id: 'panel', at: [5, 0, 1] }],
  ammo: [{ id: 'box', at: [1, 0, 3], magazines: 2 }],
  phones: [{ id: 'phone', at: [3, 0, 0.8] }],
  items: [
    { id: 'card', at: [1.5, 0, 1] },
    { id: 'code', heldBy: 'guard' },
  ],
  cameras: [{ id: 'eye', team: 'guards', at: [0.5, 2.3, 0.5], facing: [1, 1], sweep: 40, monitor: 'screen' }],
  monitors: [{ id: 'screen', team: 'guards', at: [7, 0, 1] }],
  refuges: [{ id: 'yard', at: [3.4, 0, 5.8] }],
  weapons: { shotgun: { extends: 'rifle', damage: 45, range: 12 } },
  schedules: {
    breather: { tasks: ['wait(2)', 'say(Phew)'], interrupts: ['seeEnemy'], onFail: { noPath: 'stand' }, cooldown: 200 },
  },
  states: { resting: { parent: 'ALERT', rules: [{ when: ['alarm'], go: 'watchful' }, { run: 'breather' }] } },
  roles: {
    scout: { frags: 1, flashes: 1, smokes: 1 },
    breacher: { extends: 'guardian', weapon: 'shotgun', rules: { IDLE: [{ unless: ['alarm'], go: 'resting' }] } },
  },
  scripts: [
    { id: 'tea', agent: 'guard', trigger: { time: 0.2 }, steps: [{ say: 'Tea' }, { use: 'office' }, { wait: 1 }] },
    {
      id: 'spot',
      agent: 'guard',
      trigger: { zone: { at: [1, 0, 1], radius: 2, team: 'crew' } },
      steps: [{ play: 'cheer' }],
    },
  ],
  teams: TEAMS,
};

export const COMMANDS: TimedCommand[] = [
  { type: 'order', order: 'goTo', team: 'crew', at: [3, 0, 1], tick: 0 },
  { type: 'set', path: 'roles.medic.agility', value: 0.9, tick: 1 },
  { type: 'spawn', team: 'crew', role: 'scout', at: [2, 0, 1], id: 'extra', control: 'external', tick: 2 },
  { type: 'steer', agent: 'extra', move: [0, 1], crouch: true, tick: 3 },
  { type: 'throw', agent: 'extra', kind: 'smoke', at: [3, 0, 3], tick: 3 },
  { type: 'fire', agent: 'extra', at: [4, 1, 4], tick: 4 },
  { type: 'setDoor', id: 'office', open: true, tick: 5 },
  { type: 'damage', agent: 'guard', amount: 500, by: 'extra', tick: 6 },
  { type: 'shout', agent: 'extra', tick: 7 },
  { type: 'setRelation', teams: ['crew', 'police'], relation: 'hostile', tick: 8 },
  { type: 'remove', agent: 'extra', tick: 9 },
];

export const sceneOnMesh = (file: string): object => ({ ...SCENE, level: { mesh: { file } }, exits: [], scripts: [] });

const SOLIDS = [box(0, -0.2, 0, 8, 0, 5), box(3.9, 0, 0, 4.1, 2.4, 1.4), box(3.9, 0, 2.6, 4.1, 2.4, 5)];

function objText(): string {
  const { positions, indices } = meshOf(SOLIDS);
  const triples = (values: ArrayLike<number>, tag: string, first: number): string[] =>
    Array.from({ length: values.length / 3 }, (_, i) =>
      [tag, ...[0, 1, 2].map((k) => values[i * 3 + k] + first)].join(' '),
    );
  const exit = ['o hl_exit_van', 'v 1 0 1', 'v 2 0 1', 'v 1 0 2', 'f -1/1/1 -2//1 -3'];
  return ['o shop', ...triples(positions, 'v', 0), ...triples(indices, 'f', 1), ...exit].join('\n');
}

async function traceText(): Promise<string> {
  const scene = await loadScene(SCENE);
  const world = createWorld(scene, bakeLevel(scene.level));
  for (const input of COMMANDS) command(world, input);
  let text = '';
  const recorder = recordTrace(world, { every: 10 }, (line) => {
    text += line;
  });
  for (let tick = 0; tick < 20; tick++) {
    step(world);
    recorder.afterStep();
  }
  recorder.finish();
  return text;
}

export interface Samples {
  trace: string;
  gzippedTrace: Uint8Array;
  obj: string;
  glb: Uint8Array;
  gltf: object;
  /** The buffer that `gltf` refers to. */
  bin: Uint8Array;
}

export async function createSamples(): Promise<Samples> {
  const document = model(({ empty, place }: Record<string, CallableFunction>) => {
    const shop = empty('shop');
    for (const solid of SOLIDS) place(solid, shop, 'wall');
    empty('hl_door_office').setTranslation([4, 0, 2]).setRotation([0, Math.SQRT1_2, 0, Math.SQRT1_2]);
    empty('hl_exit_van').setTranslation([1, 0, 2]);
  });
  const glb = await io.writeBinary(document);
  const { json, resources } = await io.writeJSON(document);
  const trace = await traceText();
  const [bin] = Object.values(resources);
  return { trace, gzippedTrace: gzipSync(strToU8(trace), { mtime: 0 }), obj: objText(), glb, gltf: json, bin };
}
