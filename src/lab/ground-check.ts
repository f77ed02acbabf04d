import type { Plugin } from '../api/plugin.ts';
import type { Overrides } from '../core/commands.ts';
import { InputError } from '../core/errors.ts';
import { assertPlacement, checkPlacement, type Scene, withOverrides } from '../scene/index.ts';
import { editsOf } from '../scene/overrides.ts';
import { isLayered } from '../scene/reach.ts';
import { formatOf } from '../scene/schema/scene.ts';
import type { Bake } from './bake-once.ts';
import { PerScene } from './per-scene.ts';
import type { VariantWarning } from './types.ts';
import { valuesText } from './wording.ts';

const WARNINGS_KEPT = 20;

/** Lays a study's variants on their levels before they run, to find who is off the ground and which routes are cut. */
export class GroundCheck {
  readonly #scenes: Scene[];
  readonly #bake: Bake;
  readonly #plugins: Plugin[];
  readonly #checked = new Set<string>();
  readonly #warnings: PerScene<Map<string, VariantWarning>>;
  /** What a scene is warned of as it stands, and so no variant's doing. */
  readonly #usual = new Map<Scene, string[]>();

  constructor(scenes: Scene[], bake: Bake, plugins: Plugin[]) {
    this.#scenes = scenes;
    this.#bake = bake;
    this.#plugins = plugins;
    this.#warnings = new PerScene(scenes, () => new Map());
  }

  /** Throws an InputError if some scene cannot run with these values. */
  async check(values: Overrides): Promise<void> {
    const edits = editsOf(this.#scenes[0], values, this.#plugins);
    // An agent's traits and weapon move nothing, and are what most studies vary.
    const moving = Object.fromEntries(
      Object.entries(values).filter((_, index) => !isLayered(edits[index].path, formatOf(this.#plugins))),
    );
    const text = valuesText(moving);
    if (text === '' || this.#checked.has(text)) return;
    for (const scene of this.#scenes) {
      const warnings = this.#warnings.of(scene);
      for (const message of await this.#newWarnings(scene, values, text)) {
        if (!warnings.has(message) && warnings.size === WARNINGS_KEPT) continue;
        const warning = warnings.get(message) ?? { message, values: [] };
        warnings.set(message, warning);
        warning.values.push(moving);
      }
    }
    this.#checked.add(text);
  }

  warningsOf(scenes: Scene[]): VariantWarning[] {
    return this.#warnings.pick(scenes).flatMap((warnings) => [...warnings.values()]);
  }

  async #newWarnings(scene: Scene, values: Overrides, text: string): Promise<string[]> {
    const variant = withOverrides(scene, values, this.#plugins);
    let messages: string[];
    try {
      messages = assertPlacement(variant, await this.#bake(variant.level), this.#plugins).map(({ message }) => message);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`Cannot run with ${text}: ${error.message}`) : error;
    }
    if (messages.length > 0 && !this.#usual.has(scene)) {
      const usual = checkPlacement(scene, await this.#bake(scene.level), this.#plugins);
      this.#usual.set(
        scene,
        usual.map(({ message }) => message),
      );
    }
    return messages.filter((message) => !this.#usual.get(scene)?.includes(message));
  }
}
