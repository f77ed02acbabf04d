import {
  amount,
  type ComponentTable,
  MOST_TEAMS,
  metres,
  type Obstacle,
  type ResourcesOf,
  type StoresOf,
  seconds,
  type TicksOf,
  type TuningOf,
  thingOf,
  type World,
} from '../../api/engine.ts';

export const components = {
  obstacle: {
    fields: {
      health: 'float',
      /** Who last damaged it. */
      hitBy: 'entity',
      changedAt: 'int',
      /** One bit a team: it takes the obstacle to be there; it has not seen so for a while; it is going to look. */
      believed: 'int',
      doubted: 'int',
      hoped: 'int',
    },
  },
  breaching: { of: 'agent', about: 'Its route leads through this obstacle.', fields: { obstacle: 'entity' } },
  switch: { fields: { obstacle: 'entity' } },
  pendingSwitch: { about: 'A switch that has yet to be set off.', fields: { throwsAt: 'int' } },
} as const satisfies ComponentTable;

/** The charges that each team has used. */
export const resources = { charges: { spent: ['int', MOST_TEAMS] } } as const;

export const tuning = {
  obstacle: {
    noise: metres(12, 'How far an obstacle is heard as it is forced, or as it breaks.'),
    recheck: seconds(10, 'A team with no other way goes to look at an obstacle again this often.', 1),
    switchTime: seconds(1, 'How long it takes to work a switch.'),
  },
  breach: {
    plantTime: seconds(3, 'How long it takes to set a charge and fire it.'),
    strength: amount(
      1000,
      'health',
      0,
      1_000_000,
      'The most health that an obstacle can have for a charge to open it.',
    ),
    radius: metres(4, 'How far the blast of a charge reaches.', 0.1),
    damage: amount(40, 'health', 0, 1_000_000, 'What the blast does at its middle to anyone who is no ally.'),
    loudness: metres(45, 'How far a charge is heard.'),
    force: amount(25, 'health/s', 0, 1_000_000, 'What an agent with no charge takes from an obstacle by hand.'),
    longest: seconds(20, 'Nobody sets about forcing an obstacle that would take longer.'),
    detour: amount(4, 'm/s', 0, 100, 'The detour that is worth each second of breaching.'),
  },
};

export interface ObstacleEvent {
  type: 'obstacle';
  agent: string | null;
  id: string;
  present: boolean;
  how: 'appeared' | 'went' | 'broke' | 'was blown open';
  text: string;
}

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface Resources extends ResourcesOf<typeof resources> {}
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
  interface AddedCommands {
    setObstacle: { type: 'setObstacle'; id: string; present: boolean };
  }
  interface AddedEvents {
    obstacle: ObstacleEvent;
  }
}

export const shapeOf = (world: World, obstacle: number): Obstacle => thingOf<Obstacle>(world, obstacle);

/** Its place in `world.doorways`, where the obstacles follow the doors. */
export const barrierOf = (world: World, obstacle: number): number =>
  world.level.doors.length + world.components.thing.index[obstacle];

export const obstacleAt = (world: World, index: number): number =>
  world.doorways.entity[world.level.doors.length + index];

export const isThere = (world: World, obstacle: number): boolean => !world.doorways.open[barrierOf(world, obstacle)];

export const isBreakable = (world: World, obstacle: number): boolean => shapeOf(world, obstacle).health !== undefined;

export const teamBit = (world: World, agent: number): number => 1 << world.components.role.team[agent];
