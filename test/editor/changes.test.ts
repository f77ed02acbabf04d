import { describe, expect, test } from 'vitest';
import { applyChanges } from '../../src/sandbox/editor/apply.ts';
import { moveHandle, moveItem, removeItem, renameTeam, rescalePlaces } from '../../src/sandbox/editor/changes.ts';
import { listItems } from '../../src/sandbox/editor/items.ts';
import { relate } from '../../src/sandbox/editor/relations.ts';
import { toolsFor } from '../../src/sandbox/editor/tools.ts';
import { turnItem } from '../../src/sandbox/editor/turning.ts';
import { APPEND } from '../../src/scene/edit-text.ts';
import { formatScene, loadScene } from '../../src/scene/index.ts';
import { assemble, checkSource } from '../../src/scene/load.ts';

const guard = (x, more = {}) => ({ role: 'sentry', at: [x, 0, 4], ...more });
const script = (id, agent, trigger = { time: 1 }) => ({ id, agent, trigger, steps: [{ walkTo: [2, 0, 2] }] });

function shop({ level, guards = [guard(2), guard(4), guard(6)], ...more } = {}) {
  return {
    level: {
      rooms: [{ from: [0, 0], to: [12, 8] }],
      doors: [{ id: 'east', at: [12, 0, 4] }],
      windows: [{ at: [3, 0, 0] }, { at: [9, 0, 0] }],
      gaps: [{ at: [0, 0, 4] }],
      ...level,
    },
    exits: [{ id: 'van', at: [1, 0, 1] }],
    teams: { crew: { goal: 'escape', agents: [{ role: 'scout', at: [1, 0, 7] }] }, guards: { agents: guards } },
    ...more,
  };
}

/** Makes the changes that `changesFor` gives for the item of that name. */
function edit(source, name, changesFor, marked = null) {
  const read = (text) => assemble(checkSource(text, 'shop.jsonc', []), marked, []);
  const scene = read(`// Kept.\n${formatScene(source)}`);
  const item = listItems(scene).find((each) => each.name === name);
  const applied = applyChanges(scene, scene.text, changesFor(scene, item), read);
  expect(applied.text).toMatch(/^\/\/ Kept/);
  return applied;
}
const setting = (key, value) => (_, item) => [{ path: [...item.path, key], value }];
const dragEnd = (to) => (scene, item) => moveHandle(scene, item, item.handles[1], to);
const openings = ({ scene }) =>
  ['doors', 'windows', 'gaps'].flatMap((list) => scene.source.level[list].map(({ at }) => at.join()));

describe('doors, windows and gaps', () => {
  test.each([
    ['grows', dragEnd([16, 0, 10]), ['16,0,4', '3,0,0', '9,0,0', '0,0,4']],
    ['shrinks past them', dragEnd([6, 0, 3]), ['6,0,1.5', '1.5,0,0', '4.5,0,0', '0,0,1.5']],
    ['is turned inside out', dragEnd([-12, 0, 8]), ['-12,0,4', '-3,0,0', '-9,0,0', '0,0,4']],
    ['is given a corner by typing', setting('from', [-2, -1]), ['12,0,4', '3,0,-1', '9,0,-1', '-2,0,4']],
    ['is raised', setting('y', 3.6), ['12,3.6,4', '3,3.6,0', '9,3.6,0', '0,3.6,4']],
    ['moves', (scene, item) => moveItem(scene, item, [1, 0, 2]), ['13,0,6', '4,0,2', '10,0,2', '1,0,6']],
  ])('stay in a room that %s', (_, changes, expected) => {
    expect(openings(edit(shop(), 'room 1', changes))).toEqual(expected);
  });

  test("stay behind in a neighbour's wall", () => {
    const rooms = [...shop().level.rooms, { from: [12, 0], to: [20, 8] }];
    expect(openings(edit(shop({ level: { rooms } }), 'room 1', dragEnd([11, 0, 8])))[0]).toBe('12,0,4');
  });

  test('turn with a wall', () => {
    const level = { walls: [{ from: [4, 1], to: [10, 1] }], doors: [{ id: 'inner', at: [6, 0, 1], along: 'x' }] };
    const { scene } = edit(shop({ level }), 'wall 1', dragEnd([4, 0, 7]));
    expect(scene.source.level.doors).toEqual([{ id: 'inner', at: [4, 0, 3], along: 'z' }]);
  });
});

describe('a script', () => {
  const scripts = [script('first', 'guards.sentry.1'), script('third', 'guards.sentry.3')];
  const actors = ({ scene }) =>
    scene.scripts.map(({ id, agent }) => `${id} ${scene.agents.find((each) => each.id === agent).at[0]}`);
  const toWave = (_, { path }) => [
    { path: ['teams', 'guards', 'waves', 0], value: { delay: 5 } },
    { path: ['teams', 'guards', 'waves', 0, 'agents', APPEND], value: undefined, from: path },
  ];

  test('goes with its agent, and the user is told', () => {
    const applied = edit(shop({ scripts }), 'guards.sentry.1', removeItem);
    expect(actors(applied)).toEqual(['third 6']);
    expect(applied.note).toMatch(/the script first is deleted too/);
  });

  test('is not handed to a twin of its agent', () => {
    const twins = shop({ guards: [guard(2), guard(2)], scripts: scripts.slice(0, 1) });
    expect(actors(edit(twins, 'guards.sentry.1', removeItem))).toEqual([]);
  });

  test.each([
    ['another is deleted', 'guards.sentry.2', removeItem],
    ['it gets another role', 'guards.sentry.1', setting('role', 'police')],
    ['it gets an id', 'guards.sentry.1', setting('id', 'boss')],
    ['an earlier entry becomes several', 'guards.sentry.2', setting('count', 3)],
    ['it is sent in a wave', 'guards.sentry.1', toWave],
    ['its team is renamed', 'team guards', (scene) => renameTeam(scene, 'guards', 'night watch')],
  ])('stays with its agent when %s', (_, name, changes) => {
    const applied = edit(shop({ scripts }), name, changes);
    expect([actors(applied), applied.note]).toEqual([['first 2', 'third 6'], null]);
  });
});

describe('with a mesh', () => {
  const mesh = { positions: Float32Array.of(0, 0, 0, 0, 0, 20, 20, 0, 0), indices: Uint32Array.of(0, 1, 2) };
  const marked = { mesh, markers: [{ kind: 'spawn', name: 'crew', at: [1, 0, 1] }] };
  const hall = (more) => ({
    level: {
      mesh: { file: 'hall.obj', scale: 2 },
      doors: [{ id: 'door', at: [4, 0, 2], along: 'x' }],
      rooms: [{ from: [2, 2], to: [6, 8], y: 4 }],
    },
    vaults: [{ id: 'safe', at: [8, 2, 4] }],
    scripts: [script('round', 'guards.sentry.1', { zone: { at: [6, 0, 6], radius: 2, team: 'crew' } })],
    teams: { crew: { agents: [{ role: 'scout' }] }, guards: { agents: [guard(2, { patrol: [[2, 0, 8]] })] } },
    ...more,
  });

  test('a renamed team keeps its place in the order, its marker and its zones', () => {
    const { scene } = edit(hall(), 'scene', (scene) => renameTeam(scene, 'crew', ' the "A" team '), marked);
    expect(scene.teams.map(({ name }) => name)).toEqual(['the "A" team', 'guards']);
    expect([scene.agents[0].at, scene.scripts[0].trigger.zone.team]).toEqual([[1, 0, 1], 'the "A" team']);
  });

  test('another scale moves all that was placed, and nothing that is marked', () => {
    expect(edit(hall(), 'scene', (scene) => rescalePlaces(scene, 1), marked).scene.source).toMatchObject({
      level: { doors: [{ at: [2, 0, 1] }], rooms: [{ from: [1, 1], to: [3, 4], y: 2 }] },
      vaults: [{ at: [4, 1, 2] }],
      scripts: [{ trigger: { zone: { at: [3, 0, 3] } }, steps: [{ walkTo: [1, 0, 1] }] }],
      teams: {
        crew: { agents: [expect.not.objectContaining({ at: expect.anything() })] },
        guards: { agents: [{ at: [1, 0, 2], patrol: [[1, 0, 4]] }] },
      },
    });
  });
});

test.each(['', ' ', 'guards', 'GUARDS'])('a team cannot be named "%s"', async (name) => {
  const scene = await loadScene(shop());
  expect(() => renameTeam(scene, 'crew', name)).toThrow(/needs a name|already a team named guards/);
});

test.each([
  ['guards.sentry.2', setting('health', -1), /^Not changed: guards\.sentry\.2, health: -1 is out of range/],
  ['exit van', removeItem, /^Not changed: team crew\b.*exit/],
  ['room 1', setting('to', [0, 8]), /^Not changed: room 1: /],
  ['room 1', setting('to', ['a', 8]), /^Not changed: room 1, to 1: /],
  ['door east', setting('at', [5, 0, 5]), /^Not changed: door east\b/],
  ['scene', setting('timeLimit', 'soon'), /^Not changed: scene, time limit: /],
  [
    'scene',
    () => [{ path: ['exits', APPEND], value: { id: 'van', at: [2, 0, 2] } }],
    /the new exit.*: exit van has it too/,
  ],
  [
    'scene',
    () => [{ path: ['level', 'walls', APPEND], value: { from: [1, 1], to: [1, 1] } }],
    /^Not changed: the new wall: /,
  ],
])('a refusal names the object, and no line (%s, %#)', (name, changes, expected) => {
  expect(() => edit(shop(), name, changes)).toThrow(expected);
  expect(() => edit(shop(), name, changes)).not.toThrow(/jsonc|\.\d+\./);
});

describe('relations', () => {
  const allied = () => {
    const source = shop();
    source.teams.guards.allies = ['Police'];
    source.teams.police = { neutralTo: ['crew'], agents: [guard(8)] };
    return source;
  };
  const table = ({ scene }) =>
    Object.fromEntries(scene.teams.map(({ name, relations }) => [name, relations.map(([letter]) => letter).join('')]));
  const team = (name) => (scene) => listItems(scene).find(({ kind, path }) => kind === 'team' && path[1] === name);

  test('follow a team that is renamed, and go with one that is deleted', () => {
    expect(table(edit(allied(), '', (scene) => renameTeam(scene, 'police', 'swat')))).toEqual({
      crew: 'ahn',
      guards: 'haa',
      swat: 'naa',
    });
    expect(table(edit(allied(), '', (scene) => removeItem(scene, team('police')(scene))))).toEqual({
      crew: 'ah',
      guards: 'ha',
    });
  });

  test.each([
    ['neutral', 'nna'],
    ['hostile', 'nha'],
  ])('can be made %s from the side that did not state them', (relation, expected) => {
    expect(table(edit(allied(), '', (scene) => relate(scene, 'police', 'guards', relation))).police).toBe(expected);
  });
});

test('the first civilian brings a neutral team with it, which the next joins', () => {
  const addOne = (scene) => {
    const { prepare, place } = toolsFor(scene).civilian;
    const [list, value] = place({ scene, from: [6, 0, 6] });
    return [...prepare(scene), { path: [...list, APPEND], value }];
  };
  const { scene } = edit(edit(shop(), '', addOne).scene.source, '', addOne);
  expect(scene.teams.at(-1)).toMatchObject({
    name: 'public',
    goal: 'none',
    relations: ['neutral', 'neutral', 'allied'],
  });
  expect(scene.agents.filter(({ team }) => team === 'public').map(({ role }) => role)).toEqual([
    'civilian',
    'civilian',
  ]);
});

describe('any angle', () => {
  const turn = (degrees) => (scene, item) => turnItem(scene, item, degrees);
  const use =
    (tool, from, to = from) =>
    (scene) => {
      const { place, prepare } = toolsFor(scene)[tool];
      const [list, value] = place({ scene, from, to });
      return [...(prepare?.(scene, from) ?? []), { path: [...list, APPEND], value }];
    };

  test('a room turns with its openings, and comes back as it was', () => {
    const turned = edit(shop(), 'room 1', turn(30)).scene;
    const [door] = turned.level.doors;
    expect(door.at[0]).toBeCloseTo(6 + 6 * Math.cos(Math.PI / 6), 3);
    expect(door.at[2]).toBeCloseTo(4 + 3, 3);
    expect(Math.abs(door.along[0])).toBeCloseTo(0.5, 3);
    expect(edit(turned.source, 'room 1', turn(-30)).scene.source.level.rooms).toEqual(shop().level.rooms);
  });

  test('a prop and an agent turn where they stand', () => {
    const source = shop({ level: { props: [{ look: 'desk', at: [6, 0, 2] }] } });
    expect(edit(source, 'desk 1', turn(30)).scene.source.level.props).toEqual([
      { look: 'desk', at: [6, 0, 2], along: [0.866, 0.5] },
    ]);
    expect(edit(source, 'crew.scout.1', turn(90)).scene.agents[0].facing).toEqual([-1, 0]);
  });

  test('a wall is drawn askew unless it is nearly straight, and takes a door', () => {
    expect(edit(shop(), 'scene', use('wall', [2, 0, 2], [10, 0, 2.5])).scene.source.level.walls).toEqual([
      { from: [2, 2], to: [10, 2] },
    ]);
    const askew = edit(shop(), 'scene', use('wall', [2, 0, 1], [10, 0, 7])).scene;
    const { along } = edit(askew.source, 'scene', use('door', [6, 0, 4.5])).scene.level.doors[1];
    expect(along[1] / along[0]).toBeCloseTo(0.75);
  });

  test('the tools make links and obstacles, at the heights that are there', () => {
    const source = shop({ level: { boxes: [{ min: [8, 0, 0], max: [11, 2.5, 3] }] } });
    const levelAfter = (...use_) => edit(source, 'scene', use(...use_)).scene.source.level;
    expect(levelAfter('ladder', [7.5, 0, 2], [8.5, 0, 2]).links).toEqual([
      { id: 'ladder-1', kind: 'ladder', from: [7.5, 0, 2], to: [8.5, 2.5, 2] },
    ]);
    expect(levelAfter('drop', [8.5, 2.5, 2], [7, 2.5, 2]).links[0].to).toEqual([7, 0, 2]);
    expect(levelAfter('obstacle', [5, 0, 1], [5, 0, 5]).obstacles).toEqual([
      { id: 'obstacle-1', min: [4.9, 0, 1], max: [5.1, 3, 5] },
    ]);
    const { gaps, obstacles } = levelAfter('weakWall', [6, 0, 7.5]);
    expect(gaps.at(-1).at).toEqual([6, 0, 8]);
    expect(obstacles).toMatchObject([{ min: [5, 0, 7.9], max: [7, 2.4, 8.1], health: 800 }]);
  });
});

test('a camera goes on the nearest wall, facing out, and follows its team', () => {
  const source = shop();
  source.teams.guards.goal = 'defend';
  const { scene } = edit(source, '', (plain) => {
    const [list, value] = toolsFor(plain)['thing camera'].place({ scene: plain, from: [6, 0, 7.5] });
    return [{ path: [...list, APPEND], value }];
  });
  expect(scene.source.cameras).toEqual([{ id: 'camera-1', team: 'guards', at: [6, 2.4, 7.75], facing: [0, -1] }]);
  const renamed = edit(scene.source, '', (watched) => renameTeam(watched, 'guards', 'staff'));
  expect(renamed.scene.cameras[0].team).toBe('staff');
  const removed = edit(scene.source, '', (watched) =>
    removeItem(
      watched,
      listItems(watched).find(({ kind, path }) => kind === 'team' && path[1] === 'guards'),
    ),
  );
  expect(removed.scene.cameras).toEqual([]);
});
