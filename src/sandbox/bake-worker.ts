import { InputError } from '../core/errors.ts';
import type { LevelGeometry } from '../core/geometry.ts';
import { bakeLevel } from '../level/bake.ts';
import type { Level } from '../level/level.ts';

export type BakeReply = { level: Level } | { refusal: string };

self.onmessage = ({ data }: MessageEvent<LevelGeometry>): void => {
  try {
    self.postMessage({ level: bakeLevel(data) } satisfies BakeReply);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    self.postMessage({ refusal: error.message } satisfies BakeReply);
  }
};
