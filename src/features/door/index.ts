import {
  applyEffect,
  type Command,
  type Door,
  definePlugin,
  entitiesWith,
  face,
  InputError,
  isFreeFor,
  isShutOut,
  NOBODY,
  readDoorstep,
  readEntity,
  siteOf,
  type TaskSteps,
  thingOf,
  useHeld,
  type World,
} from '../../api/engine.ts';
import { components, tuning } from './declarations.ts';
import { isOpen, lockDoor, needsPicking, openDoor, shutDoorAt, swingDoor } from './swing.ts';

export * from './declarations.ts';

/** Seconds after leaving off within which one who goes back to a lock has chosen to bear its wounds. */
const PRESSES_ON = 1;

const hasKey = (world: World, door: number): boolean => thingOf<Door>(world, door).key !== undefined;

function timeToOpen(world: World, agent: number, door: number): number {
  const { openTime, keyTime } = world.tuning.door;
  if (!needsPicking(world, agent, door)) return openTime;
  return thingOf<Door>(world, door).lockTime ?? (hasKey(world, door) ? keyTime : world.scene.lockTime);
}

function describeWork(world: World, agent: number, door: number): string | null {
  if (hasKey(world, door) && needsPicking(world, agent, door)) return `Unlocking “${thingOf(world, door).id}”`;
  return needsPicking(world, agent, door) ? 'Picking a lock' : null;
}

/** At a lock it stops short: picking is work of its own, done in INTERACTING. One who presses on picks it here. */
function useDoor(): TaskSteps {
  const { start, run } = useHeld(({ route }) => route.door);
  return {
    start(world, agent) {
      const { route, duty } = world.components;
      const door = route.door[agent];
      start(world, agent);
      if (door === NOBODY || !needsPicking(world, agent, door) || hasKey(world, door)) return 'running';
      if (!isFreeFor(world, agent, door) || world.components.brokenOff.has[agent]) return 'running';
      duty.chore[agent] = door;
      return 'done';
    },
    run,
  };
}

function planSetDoor(
  world: World,
  { id, open, locked }: Extract<Command, { type: 'setDoor' }>,
): () => string | undefined {
  const { door: doors, swinging } = world.components;
  const door = siteOf(world, id);
  if (!doors.has[door]) throw new InputError(`${id} is not a door`);
  return () => {
    // Opening a door that is about to swing shut holds it open.
    const staysOpen = isOpen(world, door) && !swinging.has[door];
    const moves = open !== undefined && (open ? !staysOpen : isOpen(world, door));
    if (!moves && (locked === undefined || locked === (doors.locked[door] === 1))) return `${id} is that way already`;
    if (locked !== undefined) lockDoor(world, door, locked);
    if (open) openDoor(world, NOBODY, door);
    else if (open === false) shutDoorAt(world, door, world.run.tick[0]);
  };
}

export default definePlugin({
  name: 'door',
  components,
  tuning,
  things: {
    door: {
      about: "The level's doors.",
      listFrom: (scene) => scene.level.doors.map((door) => ({ ...door })),
      mounted: true,
      setUp(world, door, { open, locked }) {
        const index = world.components.thing.index[door];
        world.doorways.entity[index] = door;
        world.doorways.open[index] = open ? 1 : 0;
        lockDoor(world, door, locked as boolean);
      },
      use: {
        isUsable: (world, agent, door) => !isOpen(world, door) && !isShutOut(world, agent, door),
        time: timeToOpen,
        finish: openDoor,
        standAt: readDoorstep,
        reach: (world) => world.tuning.door.reach,
        oneAtATime: true,
        doing: describeWork,
      },
    },
  },
  systems: { swingDoors: { phase: 'work', query: ['swinging'], each: swingDoor } },
  places: {
    door: {
      about: 'The shut door in its way',
      within: 0.5,
      read: (world, agent, out) => readDoorstep(world, agent, world.components.route.door[agent], out),
    },
  },
  tasks: {
    // The doorstep is where it stands; the door itself is what it faces.
    'face(door)': {
      make: () => face({ read: (world, agent, out) => readEntity(world, world.components.route.door[agent], out) }),
    },
    'use(door)': { make: useDoor },
    'use(lock)': {
      make: () => ({
        ...useHeld(({ duty }) => duty.chore),
        stop(world, agent) {
          if (world.components.work.done[agent] > 0) applyEffect(world, agent, 'brokenOff', PRESSES_ON);
          world.components.duty.chore[agent] = NOBODY;
        },
      }),
    },
  },
  schedules: {
    // A wound does not stop it: the same route would be chosen again, and the door never opened.
    openDoor: { tasks: ['walkTo(door)', 'face(door)', 'use(door)'], interrupts: ['seeEnemy'] },
    pickLock: { tasks: ['say(Locked. Picking it)', 'use(lock)'], interrupts: ['tookDamage'] },
  },
  commands: {
    setDoor: {
      about: 'Opens, shuts, locks or unlocks a door. One with someone in it shuts once it is clear.',
      fields: {
        id: { type: 'text', about: 'The door.' },
        open: { type: 'flag', optional: true, about: 'Whether it is to be open.' },
        locked: { type: 'flag', optional: true, about: 'Whether it is to be locked.' },
      },
      plan: planSetDoor,
    },
  },
  hooks: {
    viewFrame(world, frame) {
      const { door: doors } = world.components;
      frame.doors = entitiesWith(doors).map((door) => ({
        id: thingOf(world, door).id,
        open: isOpen(world, door),
        locked: doors.locked[door] === 1,
      }));
    },
  },
});
