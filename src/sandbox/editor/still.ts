import type { ResolvedScene } from '../../core/definitions.ts';
import { thingsIn } from '../../core/things.ts';
import type { Point } from '../../core/vec3.ts';
import type { AgentView, Frame } from '../../core/views.ts';
import type { Moment } from '../session/moment.ts';
import { around } from '../view/draw/ink.ts';

const GOLDEN_ANGLE = 2.4;

/** A scene as it is written, waves included. It needs no world, so it can be drawn while it is unplayable. */
export function stillFrame(scene: ResolvedScene): Frame {
  const crowds = new Map<string, number>();
  function spread(at: Point): Point {
    const earlier = crowds.get(String(at)) ?? 0;
    crowds.set(String(at), earlier + 1);
    return around(at, earlier * GOLDEN_ANGLE, 0.7 * Math.sqrt(earlier));
  }
  const agents = scene.agents.map(
    (spec): AgentView => ({
      id: spec.id,
      team: spec.team,
      role: spec.role,
      pos: spread(spec.at),
      facing: spec.facing ?? [0, 1],
      health: spec.health,
      maxHealth: spec.health,
      ammo: spec.weapon.magazine,
      state: ['IDLE'],
      schedule: null,
      task: null,
      activity: 'idle',
      present: true,
      crouched: false,
      shield: Number(Number(spec.shield) > 0),
      carrying: false,
      leader: spec.leader,
      external: false,
      detection: 0,
      progress: 0,
      part: null,
      order: null,
    }),
  );
  return {
    tick: 0,
    agents,
    doors: scene.level.doors.map(({ id, open, locked }) => ({ id, open, locked })),
    vaults: scene.vaults.map(({ id, bags }) => ({ id, open: false, progress: 0, bags })),
    bags: [],
    ammo: thingsIn(scene, 'ammo').map(({ magazines }) => Number(magazines)),
    alarm: false,
    teams: [],
    things: [],
  };
}

export function stillMoment(frame: Frame): Moment {
  return {
    previous: frame,
    current: frame,
    alpha: 1,
    events: [],
    selected: null,
    insights: new Map(),
    overlays: new Set(),
    labels: false,
  };
}
