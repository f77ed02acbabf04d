import {
  amount,
  type ComponentTable,
  type Heading,
  metres,
  type Point,
  type StoresOf,
  seconds,
  share,
  type TicksOf,
  type TuningOf,
} from '../../api/engine.ts';

export interface Camera {
  id: string;
  at: Point;
  team: string;
  facing: Heading;
  range: number;
  fieldOfView: number;
  sweep: number;
  period: number;
  on: boolean;
  monitor?: string;
}

export interface Monitor {
  id: string;
  at: Point;
  team: string;
}

export const components = {
  camera: {
    shown: true,
    about: 'Where it points, how sure it is of an intruder, who watches it, and as bits the teams that have seen it.',
    fields: { faceX: 'float', faceZ: 'float', live: 'byte', awareness: 'float', watcher: 'entity', knownTo: 'int' },
  },
  wiring: {
    about: 'What a camera belongs to, and its clocks.',
    fields: { team: 'int', monitor: 'entity', lens: 'place', phase: 'int', reportsAt: 'int', callsAt: 'int' },
  },
  monitor: { shown: true, fields: { off: 'byte' } },
  mindingCameras: {
    of: 'squad',
    about:
      'It has seen a camera: what its way was chosen from, the point to go by and until when, and the monitor that it means to switch off.',
    fields: { inputs: 'int', via: 'place', lapsesAt: 'int', monitor: 'entity' },
  },
  skirtingCamera: { of: 'agent', about: 'Its squad is going round a camera.' },
  passingCamera: {
    of: 'agent',
    about: 'When it will run past a camera, to where, and when it gives that up.',
    fields: { camera: 'entity', goesAt: 'int', past: 'place', part: 'int', lapsesAt: 'int' },
  },
} as const satisfies ComponentTable;

export const tuning = {
  camera: {
    noticeTime: seconds(1.2, 'How long someone near a camera is in its view before being known for an intruder.', 0.1),
    atFullRange: share(0.5, 'The share of that speed of noticing that is left at the end of its range.'),
    fadeTime: seconds(4, 'How long it takes for a glimpse on camera to be forgotten.', 0.1),
    blindSpot: metres(1, 'A camera does not see what is this near to straight beneath it.'),
    watchedWithin: metres(2.5, 'Whoever is this near to a monitor, and not in a fight, is watching it.'),
    callTime: seconds(5, 'How long an operator off the premises takes to raise the alarm.'),
    switchOffTime: seconds(2, 'How long it takes to switch off a monitor and its cameras.'),
    seenWithin: metres(22, 'How far off a camera can be spotted.'),
    detour: amount(
      8,
      'm',
      0,
      100,
      'How much further a sneaking squad walks to save one metre in front of a fixed camera.',
    ),
    risk: share(0.1, 'How far toward being noticed an agent will go, rather than wait for a camera to turn.'),
    monitorWithin: metres(150, 'How far a squad walks to a monitor, when a camera can be neither avoided nor timed.'),
  },
};

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
  interface AddedEvents {
    cameraFound: { type: 'cameraFound'; agent: string; id: string; text: string };
    cameraReport: { type: 'cameraReport'; agent: string | null; id: string; target: string; text: string };
    monitorOff: { type: 'monitorOff'; agent: string; id: string; text: string };
  }
}
