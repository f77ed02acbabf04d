import type { Scene } from '../scene/index.ts';

/** A value for each scene. */
export class PerScene<V> {
  readonly #scenes: Scene[];
  readonly all: V[];

  constructor(scenes: Scene[], make: (scene: Scene) => V) {
    this.#scenes = scenes;
    this.all = scenes.map((scene) => make(scene));
  }

  of(scene: Scene): V {
    return this.all[this.#scenes.indexOf(scene)];
  }

  pick(scenes: Scene[]): V[] {
    return scenes.map((scene) => this.of(scene));
  }
}
