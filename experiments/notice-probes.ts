import * as kit from '../src/api/kit/index.ts';
import { entitiesWith } from '../src/components/membership.ts';
import { toTicks } from '../src/core/units.ts';
import type { Heading, Point } from '../src/core/vec3.ts';
import { command, onEvent, step, type World } from '../src/sim/index.ts';
import { agentsWhere, type Sample } from './probes.ts';

const AWAY = 2;
const HEADINGS: Heading[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

const byLot = <Item>(items: readonly Item[], lot: number): Item => items[Math.floor(lot) % items.length];
const raised = ([x, y, z]: Point): Point => [x, y + 1.2, z];

/** Keeps the intruders where they start, and picks one of the team's sentries by the seed. */
function setStage(world: World, team: string): string {
  const present = (agent: number): boolean => world.components.standing.has[agent] === 1;
  for (const agent of agentsWhere(world, (name) => name !== team).filter(present))
    command(world, { type: 'control', agent: world.roster[agent].id, control: 'external' });
  step(world);
  return world.roster[byLot(agentsWhere(world, (name) => name === team).filter(present), world.seed)].id;
}

function reactsWithin(world: World, seconds: number, isOtherwiseSo = (): boolean => false): Sample {
  let noticed = false;
  const stop = onEvent(world, ({ type }) => {
    noticed ||= (type as string) === 'notice';
  });
  for (let left = toTicks(seconds); left > 0 && !noticed && !isOtherwiseSo(); left--) step(world);
  stop();
  return { staged: 1, reacted: Number(noticed || isOtherwiseSo()) };
}

/** Stands the sentry near a point, facing any way. */
function reactsBeside(world: World, agent: string, at: Point): Sample {
  const places = HEADINGS.map(([x, z]) => kit.groundAt(world, [at[0] + AWAY * x, at[1], at[2] + AWAY * z]));
  const pos = places.find(
    (place) => place && kit.distance(place, at) < AWAY + 0.3 && kit.isLineClear(world, raised(place), raised(at)),
  );
  if (!pos) return { staged: 0, reacted: 0 };
  command(world, { type: 'control', agent, control: 'external' });
  command(world, { type: 'setPose', agent, pos, facing: byLot(HEADINGS, world.seed / 5) });
  command(world, { type: 'control', agent, control: 'ai' });
  return reactsWithin(world, 5);
}

function openVault(world: World, team: string): Sample {
  const sentry = setStage(world, team);
  const vault = byLot(entitiesWith(world.components.vault), world.seed);
  world.components.vault.open[vault] = 1;
  return reactsBeside(world, sentry, kit.positionOf(world, vault));
}

function openDoor(world: World, team: string): Sample {
  const sentry = setStage(world, team);
  const door = byLot(
    kit.readDoors(world).filter(({ barred }) => barred),
    world.seed,
  );
  if (!door) return { staged: 0, reacted: 0 };
  command(world, { type: 'setDoor', id: door.id, open: true });
  step(world);
  return reactsBeside(world, sentry, door.pos);
}

function missingColleague(world: World, team: string): Sample {
  const agent = setStage(world, team);
  command(world, { type: 'setHealth', agent, health: 0 });
  return reactsWithin(world, 60, () => world.components.senses.found[kit.entityOf(world, agent)] === 1);
}

export const NOTICE_PROBES = { openVault, openDoor, missingColleague };
