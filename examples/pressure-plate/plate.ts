// A pressure plate: it stuns whoever steps on it, rings out, and takes a while to set itself again.
import { addComponent, removeComponent } from 'bitecs';
import {
  type ComponentTable,
  definePlugin,
  kit,
  type PluginWorld,
  type Settings,
  type StoresOf,
  type Thing,
  type ValuesOf,
} from 'heistlab';

const components = {
  plate: { about: 'A plate in the floor.', fields: { catches: 'int', pressed: 'byte', setsAt: 'float' } },
  armed: { about: 'It goes off when it is stepped on.' },
} as const satisfies ComponentTable;

const params = {
  stun: { default: 3, unit: 's', range: [0, 20], about: 'How long a plate stuns whoever steps on it.' },
  rest: { default: 8, unit: 's', range: [1, 120], about: 'How long a plate takes to set itself again.' },
} satisfies Settings;

declare module 'heistlab' {
  interface Components extends StoresOf<typeof components> {}
  interface Params {
    plates: ValuesOf<typeof params>;
  }
}

interface Plate extends Thing {
  radius: number;
  spares: string;
}

function spring(world: PluginWorld, entity: number): void {
  const { plate, armed } = world.components;
  const { id, at, radius, spares } = kit.readThing<Plate>(world, entity);
  const caught = kit.agentsNear(world, at, radius).filter((agent) => kit.readSelf(world, agent).team !== spares);
  if (caught.length === 0) return;
  removeComponent(world, entity, armed);
  plate.pressed[entity] = 1;
  plate.catches[entity] += caught.length;
  plate.setsAt[entity] = kit.now(world) + world.params.plates.rest;
  for (const agent of caught) {
    kit.applyEffect(world, agent, 'stunned', world.params.plates.stun);
    kit.noise(world, agent, at, 30);
    kit.emit(world, 'plateSprung', { agent, plate: id });
  }
}

function setAgain(world: PluginWorld, entity: number): void {
  const { plate, armed } = world.components;
  if (kit.now(world) < plate.setsAt[entity]) return;
  plate.pressed[entity] = 0;
  addComponent(world, entity, armed);
}

export default definePlugin({
  name: 'plates',
  components,
  params,
  things: {
    plate: {
      about: 'Plates that stun whoever steps on them.',
      noun: 'pressure plate',
      fields: {
        radius: { default: 1, unit: 'm', range: [0.2, 5], about: 'How near a foot must come.' },
        spares: { default: '', about: 'The team that knows where not to step.' },
      },
      look: { shape: 'disc', size: [1.6, 0.06, 1.6], colour: '#8a8f98', lit: { field: 'pressed', colour: '#e8590c' } },
    },
  },
  systems: {
    setPlates: { phase: 'work', query: ['plate', '!armed'], each: setAgain },
    springPlates: { phase: 'work', query: ['plate', 'armed'], each: spring },
  },
  events: { plateSprung: { text: '{agent} steps on {plate}' } },
});
