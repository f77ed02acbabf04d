import { addComponent } from 'bitecs';
import {
  amount,
  announce,
  definePlugin,
  emitAdded,
  instantly,
  NOBODY,
  onNews,
  Spot,
  siteOf,
  teamOf,
  thingOf,
  toUnit,
  type World,
} from '../../api/engine.ts';
import { check, prepare } from './check.ts';
import { type Camera, components, tuning } from './declarations.ts';
import { cameraOf, lensOf } from './lens.ts';
import { mindCameras } from './minding.ts';
import { headForMonitor, sendToMonitor } from './monitor.ts';
import { awaitCamera, endPassing } from './timing.ts';
import { runCamera } from './watch.ts';

export * from './declarations.ts';

const TEAM = { type: 'text', fixed: true, about: 'The team that it belongs to.' } as const;

function setUpCamera(world: World, entity: number): void {
  const { camera: cameras, wiring } = world.components;
  const camera: Camera = cameraOf(world, entity);
  addComponent(world, entity, wiring);
  wiring.team[entity] = teamOf(world, camera.team);
  wiring.monitor[entity] = camera.monitor === undefined ? NOBODY : siteOf(world, camera.monitor);
  new Spot().load(lensOf(camera)).write(wiring.lens, entity);
  [cameras.faceX[entity], cameras.faceZ[entity]] = toUnit(camera.facing);
  cameras.live[entity] = camera.on ? 1 : 0;
}

function switchOff(world: World, agent: number, monitor: number): void {
  world.components.monitor.off[monitor] = 1;
  announce(world, agent, 'Cameras are off');
  if (world.listening) emitAdded(world, 'monitorOff', { agent, id: thingOf(world, monitor).id });
}

const PASS = {
  rules: [
    { when: ['cameraAhead', 'sneaking'], run: 'passCamera', urgent: true },
    {
      when: ['skirtingCamera', 'sneaking'],
      unless: ['hasJob', 'ordered', 'hasPart'],
      run: 'skirtCamera',
      urgent: true,
    },
  ],
};

export default definePlugin({
  name: 'camera',
  components,
  tuning,
  teamFields: {
    mindsCameras: {
      default: true,
      about: 'While it sneaks, it avoids or times the cameras that it has seen, or goes for their monitor.',
    },
  },
  things: {
    camera: {
      about: 'Cameras, which report to whoever is at their monitor.',
      mounted: true,
      fields: {
        team: TEAM,
        facing: { default: [0, 1], fixed: true, about: '[x, z]: the middle of its sweep.' },
        range: amount(14, 'm', 1, 200, 'How far it sees.'),
        fieldOfView: amount(50, 'degrees', 1, 360, 'How much it sees at once.'),
        sweep: amount(90, 'degrees', 0, 360, 'How far it turns from one end to the other; 0 for a fixed one.'),
        period: amount(12, 's', 1, 600, 'Time to turn there and back.'),
        on: { default: true, about: 'Whether it works.' },
        monitor: {
          type: 'text',
          optional: true,
          fixed: true,
          about: "Its team's first monitor unless given. With none, it is watched from off the premises.",
        },
      },
      look: {
        shape: 'box',
        size: [0.25, 0.2, 0.4],
        lift: -0.1,
        colour: '#e8e8e8',
        lit: { field: 'awareness', colour: '#ff4d3d' },
      },
      setUp: setUpCamera,
    },
    monitor: {
      about: 'Each `at` is where an agent stands to watch the cameras, or to switch them off.',
      fields: { team: TEAM },
      look: {
        shape: 'box',
        size: [0.9, 0.55, 0.12],
        lift: 1,
        colour: '#59d0ff',
        lit: { field: 'off', colour: '#20242b' },
      },
      use: {
        isUsable: (world, _agent, monitor) => !world.components.monitor.off[monitor],
        time: (world) => world.tuning.camera.switchOffTime,
        finish: switchOff,
        doing: () => 'Switching off the cameras',
      },
    },
  },
  prepare,
  check,
  systems: {
    runCameras: { phase: 'sense', query: ['camera'], each: runCamera },
    mindCameras: { phase: 'review', query: ['camera'], run: mindCameras },
    sendToMonitors: { phase: 'assign', query: ['mindingCameras', 'active'], each: sendToMonitor },
  },
  conditions: onNews({
    skirtingCamera: {
      about: 'its squad is going round a camera',
      not: 'its squad is going round no camera',
      needs: 'skirtingCamera',
      test: () => true,
    },
    cameraAhead: {
      about: 'a camera that it knows of sweeps its way',
      not: 'it knows of no camera that sweeps its way',
      needs: 'passingCamera',
      test: () => true,
    },
  }),
  places: {
    roundCamera: {
      about: 'The point by which its squad goes round a camera',
      within: 1,
      read: ({ components: { skirtingCamera, mindingCameras, role } }, agent, out) =>
        skirtingCamera.has[agent] === 1 && !!out.read(mindingCameras.via, role.squad[agent]),
    },
    pastCamera: {
      about: "The first point of its way that is clear of a camera's sweep",
      within: 0.8,
      read: ({ components: { passingCamera } }, agent, out) =>
        passingCamera.has[agent] === 1 && !!out.read(passingCamera.past, agent),
    },
  },
  tasks: {
    awaitCamera: {
      about: 'Crouches until the moment that it has picked to run past a camera',
      make: () => awaitCamera,
    },
    leaveCamera: { about: 'Forgets that moment', make: () => instantly(endPassing) },
  },
  schedules: {
    skirtCamera: {
      tasks: ['jogTo(roundCamera)', 'crouch(1)'],
      interrupts: ['!skirtingCamera', 'newObjective', 'hasJob', 'ordered', 'hasPart'],
    },
    passCamera: { tasks: ['awaitCamera', 'runTo(pastCamera)', 'leaveCamera'], interrupts: ['!cameraAhead'] },
  },
  states: { IDLE: PASS, ALERT: PASS },
  events: {
    cameraFound: { about: 'A team has seen a camera for the first time.', text: '{agent} spots the camera “{id}”' },
    cameraReport: { about: 'A camera has shown an intruder, or a body.', text: '{news}' },
    monitorOff: {
      about: 'A monitor and its cameras were switched off.',
      text: '{agent} switches off the monitor “{id}”',
    },
  },
  hooks: { divert: headForMonitor, standDown: endPassing },
});
