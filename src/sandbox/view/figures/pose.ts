/**
 * A figure faces +z, with its left at +x. Hands are placed from the hips and move with the trunk; feet are placed from
 * the ground. Metres and radians. Elbows and knees follow.
 */
// biome-ignore format: a table
export const REST = {
  hip: 0.88, lunge: 0, lean: 0.03, twist: 0, nod: 0, look: 0, fall: 0,
  leftX: 0.1, leftY: 0.12, leftZ: 0.33, rightX: -0.14, rightY: 0.2, rightZ: 0.2,
  leftFootY: 0, leftFootZ: 0.04, leftFootX: 0.13, rightFootY: 0, rightFootZ: -0.04, rightFootX: -0.13,
  gunPitch: 0.45, gunYaw: 0.9,
  /** 1 with the weapon on its back. */
  slung: 0,
};
export type Pose = typeof REST;
