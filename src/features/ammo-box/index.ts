import {
  announce,
  type ComponentTable,
  count,
  definePlugin,
  entitiesWith,
  isCalm,
  isIdle,
  isOutOfAmmo,
  isPressed,
  metres,
  NOBODY,
  nearestUsable,
  type StoresOf,
  seconds,
  setJob,
  type Thing,
  type TuningOf,
  type World,
} from '../../api/engine.ts';

const components = { ammoBox: { fields: { magazines: 'int' } } } as const satisfies ComponentTable;
const tuning = {
  ammoBox: {
    takeTime: seconds(1, 'How long it takes to draw magazines from a box.'),
    taken: count(3, 'magazines', 1, 100, 'How many magazines an agent draws at once.'),
    within: metres(
      12,
      'How far an agent on its last magazine goes for more. With no rounds, it goes three times as far.',
    ),
  },
};

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface ThingLists {
    ammo: (Thing & { magazines: number })[];
  }
  interface Tuning extends TuningOf<typeof tuning> {}
}

function takeAmmo(world: World, agent: number, box: number): void {
  const { ammo, ammoBox } = world.components;
  const taken = Math.min(world.tuning.ammoBox.taken, ammoBox.magazines[box]);
  ammoBox.magazines[box] -= taken;
  ammo.spare[agent] += taken * ammo.magazine[agent];
}

function sendForAmmo(world: World, boxes: readonly number[]): void {
  const { ammo, standing } = world.components;
  const agents = entitiesWith(standing);
  for (let i = 0; i < agents.length; i++) {
    const agent = agents[i];
    if (ammo.spare[agent] > ammo.magazine[agent] || !isIdle(world, agent)) continue;
    const empty = isOutOfAmmo(world, agent);
    if (!empty && (!isCalm(world, agent) || isPressed(world, agent))) continue;
    const box = nearestUsable(world, agent, boxes, world.tuning.ammoBox.within * (empty ? 300 : 100));
    if (box === NOBODY) continue;
    setJob(world, agent, box);
    announce(world, agent, 'Low on rounds. Going for that box');
  }
}

export default definePlugin({
  name: 'ammoBox',
  components,
  tuning,
  things: {
    ammoBox: {
      about: 'Boxes of spare magazines.',
      noun: 'ammo box',
      list: 'ammo',
      fields: { magazines: { ...count(4, 'magazines', 0, 10_000, 'How many it holds.'), fixed: true } },
      look: { shape: 'box', size: [0.6, 0.35, 0.4], colour: '#5b6b3a' },
      setUp(world, box, { magazines }) {
        world.components.ammoBox.magazines[box] = magazines as number;
      },
      use: {
        isUsable: (world, _agent, box) => world.components.ammoBox.magazines[box] > 0,
        time: (world) => world.tuning.ammoBox.takeTime,
        finish: takeAmmo,
        isVital: isOutOfAmmo,
        crouch: true,
      },
    },
  },
  systems: { sendForAmmo: { phase: 'assign', before: 'sendForAlarm', query: ['ammoBox'], run: sendForAmmo } },
  hooks: {
    viewFrame({ components: { ammoBox } }, frame) {
      frame.ammo = entitiesWith(ammoBox).map((box) => ammoBox.magazines[box]);
    },
  },
});
