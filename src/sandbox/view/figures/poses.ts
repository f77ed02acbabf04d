import type { Activity } from '../../../core/definitions.ts';
import { TICKS_PER_SECOND } from '../../../core/units.ts';
import type { AgentView, Frame } from '../../../core/views.ts';
import { BLEND_TICKS } from '../../session/moment.ts';
import { emptyHanded } from './plain-clothes.ts';
import { type Pose, REST } from './pose.ts';

const JOINTS = Object.keys(REST) as (keyof Pose)[];

const wave = (seconds: number, perSecond: number): number => Math.sin(seconds * perSecond * 2 * Math.PI);

// biome-ignore format: a table
const AIM = {
  lean: 0.1, twist: -0.45, look: 0.45, nod: 0.05, gunPitch: 0, gunYaw: 0, leftFootZ: 0.2, rightFootZ: -0.2, hip: 0.85,
  rightX: -0.01, rightY: 0.44, rightZ: 0.3, leftX: 0.13, leftY: 0.43, leftZ: 0.52,
};
const KNEEL = { hip: 0.4, lean: 0.5, nod: -0.35, leftFootZ: 0.3, rightFootZ: -0.3, leftFootX: 0.17 };
const FISTS = { slung: 1, leftX: 0.15, leftY: 0.5, leftZ: 0.25, rightX: -0.15, rightY: 0.5, rightZ: 0.22, hip: 0.82 };

// biome-ignore format: a table
const POSES: Record<Activity, (seconds: number) => Partial<Pose>> = {
  idle: (t) => ({ hip: 0.88 + 0.008 * wave(t, 0.3), look: 0.3 * wave(t, 0.11) }),
  walk: (t) => ({ lean: 0.08, twist: 0.1 * wave(t, 1.1), gunPitch: 0.35, gunYaw: 0.7 }),
  run: (t) => ({ lean: 0.34, nod: -0.25, twist: 0.22 * wave(t, 1.6), gunPitch: -0.35, gunYaw: 1, rightY: 0.22, leftY: 0.36, leftZ: 0.3 }),
  turn: (t) => ({ twist: 0.3, look: 0.45, leftFootY: 0.1 * Math.max(wave(t, 2.5), 0), rightFootY: 0.1 * Math.max(-wave(t, 2.5), 0) }),
  crouch: (t) => ({ ...KNEEL, gunPitch: -0.6, gunYaw: 0.7, leftY: 0.4, rightY: 0.28, look: 0.25 * wave(t, 0.3) }),
  aim: () => AIM,
  fire: (t) => ({ ...AIM, lean: 0.16, hip: 0.82, rightZ: 0.27 + 0.025 * wave(t, 7), gunPitch: -0.03 + 0.025 * wave(t, 7) }),
  reload: (t) => ({ nod: 0.45, gunPitch: -0.9, gunYaw: 0.4, rightY: 0.3, rightZ: 0.28, leftX: 0.05 + 0.13 * wave(t, 1.2), leftY: 0.17 - 0.17 * wave(t, 1.2), leftZ: 0.25 }),
  punch: () => ({ ...FISTS, twist: -0.5, look: 0.5, lean: 0.15, leftX: 0.42, leftZ: 0.55, leftFootZ: 0.28, rightFootZ: -0.2 }),
  heavyPunch: () => ({ ...FISTS, twist: 0.8, look: -0.7, lean: 0.4, lunge: 0.22, hip: 0.74, rightX: -0.55, rightY: 0.6, rightZ: 0.5, leftFootZ: 0.5, rightFootZ: -0.4 }),
  kick: () => ({ ...FISTS, lean: -0.4, nod: 0.35, hip: 0.88, rightFootY: 0.85, rightFootZ: 0.8, leftX: 0.42, rightX: -0.42 }),
  use: (t) => ({ slung: 1, lean: 0.2, nod: 0.15, leftX: 0.14, leftY: 0.4 + 0.07 * wave(t, 1.3), leftZ: 0.46, rightY: 0.4 - 0.07 * wave(t, 1.3), rightZ: 0.46, leftFootZ: 0.16 }),
  heal: (t) => ({ ...KNEEL, slung: 1, lean: 0.75 + 0.1 * wave(t, 1.8), nod: 0.1, leftX: 0.05, leftY: 0.35, leftZ: 0.5, rightX: -0.05, rightY: 0.35, rightZ: 0.5 }),
  cheer: (t) => {
    const hop = 0.14 * Math.abs(wave(t, 1.1));
    return { hip: 0.88 + hop, leftFootY: hop, rightFootY: hop, lean: -0.1, nod: -0.3, leftX: 0.42, leftY: 1, leftZ: 0.05, rightX: -0.4, rightY: 1, rightZ: 0.05, gunPitch: -1.3, gunYaw: 0 };
  },
  climb: (t) => ({ slung: 1, lean: 0.1, nod: -0.3, leftX: 0.2, leftY: 0.85 + 0.17 * wave(t, 1.4), leftZ: 0.3, rightX: -0.2, rightY: 0.85 - 0.17 * wave(t, 1.4), rightZ: 0.3, leftFootY: 0.22 - 0.22 * wave(t, 1.4), rightFootY: 0.22 + 0.22 * wave(t, 1.4), leftFootZ: 0.22, rightFootZ: 0.22 }),
  drop: () => ({ slung: 1, hip: 0.72, lean: 0.25, nod: 0.4, leftX: 0.55, leftY: 0.75, leftZ: 0.1, rightX: -0.55, rightY: 0.75, rightZ: 0.1, leftFootY: 0.15, leftFootZ: 0.15, rightFootZ: -0.1 }),
  mantle: () => ({ slung: 1, hip: 0.55, lean: 0.8, nod: -0.5, leftX: 0.25, leftY: 0.3, leftZ: 0.5, rightX: -0.25, rightY: 0.3, rightZ: 0.5, leftFootY: 0.3, leftFootZ: 0.3, leftFootX: 0.3, rightFootZ: -0.35 }),
  down: () => ({ fall: 1, slung: 0, lean: 0, look: 0.7, leftX: 0.6, leftY: 0.75, leftZ: 0, rightX: -0.62, rightY: 0.2, rightZ: 0, leftFootX: 0.3, rightFootX: -0.2, gunPitch: 1.57, gunYaw: 0 }),
};

/** The wounded stir and hold a hand up; the dead lie still. */
function wounded(seconds: number): Partial<Pose> {
  return {
    lean: 0.3,
    nod: 0.3,
    look: 0,
    leftX: 0.3 + 0.1 * wave(seconds, 0.6),
    leftY: 0.55,
    leftZ: 0.5,
    rightFootY: 0.35,
  };
}

/** Metres a second. */
const RUN_FROM = 2.8;
const STILL_BELOW = 0.15;

/** The legs go by how the body moves, whatever the arms do: an agent can step sideways while it aims. */
function stride(pose: Pose, seconds: number, sideways: number, forward: number): void {
  const speed = Math.hypot(sideways, forward);
  if (speed < STILL_BELOW) return;
  const running = speed > RUN_FROM;
  const phase = seconds * (running ? 1.6 : 1.1) * 2 * Math.PI;
  const reach = (Math.sin(phase) * Math.min(0.12 + speed * 0.12, 0.52)) / speed;
  const lift = Math.cos(phase) * (running ? 0.32 : 0.13);
  pose.leftFootX = REST.leftFootX + sideways * reach * 0.6;
  pose.rightFootX = REST.rightFootX - sideways * reach * 0.6;
  pose.leftFootZ = forward * reach;
  pose.rightFootZ = -forward * reach;
  pose.leftFootY = Math.max(lift, 0);
  pose.rightFootY = Math.max(-lift, 0);
  pose.hip += (running ? 0.07 : 0.04) * (Math.abs(Math.cos(phase)) - 1);
}

/** `velocity` is in metres a second, on x and z. */
export function poseOf(view: AgentView, velocity: readonly [number, number], seconds: number, unarmed = false): Pose {
  const pose = { ...REST, ...POSES[view.activity](seconds) };
  if (view.activity === 'down') return view.state[0] === 'KNOCK' ? { ...pose, ...wounded(seconds) } : pose;
  if (view.crouched && pose.hip > KNEEL.hip) Object.assign(pose, KNEEL, { lean: Math.max(pose.lean, 0.35) });
  if (unarmed) Object.assign(pose, emptyHanded(view, wave(seconds, view.activity === 'run' ? 1.6 : 1.1)));
  const [[x, z], [faceX, faceZ]] = [velocity, view.facing];
  if (!['kick', 'climb', 'drop', 'mantle'].includes(view.activity))
    stride(pose, seconds, x * faceZ - z * faceX, x * faceX + z * faceZ);
  return pose;
}

/**
 * The mean of an agent's poses over the last `BLEND_TICKS`. It depends only on the frames and the time, so it is the
 * same however that time was reached.
 */
export function blendedPose(frames: readonly Frame[], index: number, time: number, unarmed = false): Pose {
  // Out of step with each other, so that a squad does not march.
  const seconds = time / TICKS_PER_SECOND + index * 0.37;
  const latest = frames[frames.length - 1].agents[index];
  const sum = poseOf(latest, [0, 0], seconds, unarmed);
  let total = 0;
  frames.forEach((frame, i) => {
    const earlier = frames[Math.max(i - 1, 0)];
    const weight = Math.min(frame.tick, time) - Math.max(i > 0 ? earlier.tick : -Infinity, time - BLEND_TICKS);
    const view = frame.agents[index];
    if (weight <= 0 || !view?.present) return;
    // The oldest frame has none before it, and moves as it does toward the next.
    const [from, to] = i > 0 ? [earlier, frame] : [frame, frames[1] ?? frame];
    const [a, b] = [from.agents[index], to.agents[index]];
    const rate = a?.present && b?.present && to.tick > from.tick ? TICKS_PER_SECOND / (to.tick - from.tick) : 0;
    const pose = poseOf(
      view,
      rate ? [(b.pos[0] - a.pos[0]) * rate, (b.pos[2] - a.pos[2]) * rate] : [0, 0],
      seconds,
      unarmed,
    );
    total += weight;
    for (const joint of JOINTS) sum[joint] += ((pose[joint] - sum[joint]) * weight) / total;
  });
  return sum;
}
