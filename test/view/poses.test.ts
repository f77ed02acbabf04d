import { expect, test } from 'vitest';
import { ACTIVITIES } from '../../src/core/definitions.ts';
import { blendedPose, poseOf } from '../../src/sandbox/view/figures/poses.ts';

const agent = (activity, rest = {}) => ({
  activity,
  present: true,
  state: ['COMBAT'],
  facing: [0, 1],
  pos: [0, 0, 0],
  ...rest,
});
const gap = (a, b) => Math.max(...Object.keys(a).map((joint) => Math.abs(a[joint] - b[joint])));

test('every activity has a pose of its own at every instant', () => {
  for (let seconds = 0; seconds < 3; seconds += 0.07) {
    const poses = ACTIVITIES.map((activity) => poseOf(agent(activity), [0, 0], seconds));
    poses.forEach((pose, i) => {
      for (let j = 0; j < i; j++)
        expect(gap(pose, poses[j]), `${ACTIVITIES[i]}, ${ACTIVITIES[j]}`).toBeGreaterThan(0.05);
    });
  }
});

test('any activity flows into any other, with no jump at a tick', () => {
  for (const from of ACTIVITIES) {
    for (const to of ACTIVITIES) {
      const frames = Array.from({ length: 14 }, (_, tick) => ({ tick, agents: [agent(tick > 6 ? to : from)] }));
      const at = (time) => blendedPose(frames.slice(Math.ceil(time) - 6, Math.ceil(time) + 1), 0, time);
      let largest = 0;
      for (let step = 60; step < 115; step++) largest = Math.max(largest, gap(at(step / 10), at((step + 1) / 10)));
      expect(largest, `${from} to ${to}`).toBeLessThan(0.08);
    }
  }
});

test('the legs step the way that the body moves, while it aims or crouches', () => {
  for (const view of [agent('aim'), agent('aim', { crouched: true }), agent('crouch')]) {
    const sweep = (velocity) => [0.2, 0.7].map((seconds) => poseOf(view, velocity, seconds));
    const [[a, b], [c, d], [e, f]] = [sweep([0, 1.5]), sweep([1.5, 0]), sweep([0, 0])];
    expect(a.leftFootZ - b.leftFootZ).toBeGreaterThan(0.4);
    expect(c.leftFootX - d.leftFootX).toBeGreaterThan(0.2);
    expect(e.leftFootZ).toBe(f.leftFootZ);
  }
});

test.each(['Frozen', 'Tied', 'Held', 'Staring'])('a civilian in shipped%s keeps the pose of that state', (name) => {
  const poseIn = (state) => poseOf(agent('idle', { state: ['ALERT', state] }), [0, 0], 1, true);
  expect(poseIn(`shipped${name}`)).toEqual(poseIn(name.toLowerCase()));
  expect(poseIn(`shipped${name}`)).not.toEqual(poseIn('other'));
});
