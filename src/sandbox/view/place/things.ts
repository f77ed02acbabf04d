import type { ResolvedScene } from '../../../core/definitions.ts';
import type { ThingLook } from '../../../core/things.ts';
import type { Painter } from '../../depictions/depiction.ts';
import { OWN_KINDS, OWN_SPAWNED } from '../../depictions/index.ts';
import { keyOf, listedThings, nounOf, type ShownThing } from '../../session/things.ts';
import { between } from '../draw/ink.ts';
import { type Model, part, standing } from '../draw/model.ts';
import type { Hud } from '../hud/hud.ts';
import type { Picture } from '../picture.ts';
import type { Building } from './building.ts';

const SHAPES = { box: 'box', disc: 'tube', ball: 'ball' } as const;
/** For a spawned entity of no kind. */
const SPECK: ThingLook = { shape: 'ball', size: [0.3, 0.3, 0.3], colour: '#d7dce6' };
/** Metres. Floors are drawn this far above their height, and would hide a thin disc. */
const CLEARANCE = 0.02;

export const lookOf = ({ kind }: ShownThing): ThingLook => kind?.look ?? SPECK;

function modelOf({ shape, size, lift = 0 }: ThingLook, colour: string): Model {
  // A trace of another version may have a shape that this one lacks.
  return [part(SHAPES[shape] ?? 'box', colour, [0, CLEARANCE + lift + size[1] / 2, 0], size)];
}

/** Draws every thing: with its kind's own figure if the sandbox has one, and otherwise by its `look`. */
export class Things {
  readonly #figures = new Map<string, Painter>();
  /** Unlit and lit. */
  readonly #models = new WeakMap<ThingLook, Model[]>();

  load(scene: ResolvedScene, building: Building): void {
    this.#figures.clear();
    for (const { kind, entry, index } of listedThings(scene)) {
      const figure = OWN_KINDS.get(kind.name)?.figure?.(entry, index, building);
      if (figure) this.#figures.set(entry.id, figure);
    }
  }

  draw(picture: Picture, hud: Hud): void {
    const { previous, alpha, selectedThing } = picture.moment;
    const before = new Map(previous.things.map((view) => [keyOf(view), view.pos]));
    for (const thing of picture.placed) {
      if (!picture.shows(thing.at)) continue;
      const at = between(before.get(thing.key) ?? thing.at, thing.at, alpha);
      const figure = this.#figures.get(thing.key);
      if (figure) figure(picture, hud);
      // A door or a bag that a plugin has given a component is drawn by its own feature.
      else if (thing.kind || !(thing.view?.kind || OWN_SPAWNED.some((name) => thing.view?.components[name])))
        picture.things.draw(this.#modelOf(thing), standing(at));
      if (thing.key !== selectedThing) continue;
      const { size } = lookOf(thing);
      picture.overInk.pen('#ffffff', 0.9).ring(at, Math.max(size[0], size[2]) / 2 + 0.35, 0.09);
      hud.tag(at, `${nounOf(thing)} ${thing.key}`, '#ffffff');
    }
  }

  #modelOf(thing: ShownThing): Model {
    const look = lookOf(thing);
    const { colour, lit } = look;
    const models = this.#models.get(look) ?? [colour, lit?.colour ?? colour].map((each) => modelOf(look, each));
    this.#models.set(look, models);
    const isLit = lit && thing.kind && thing.view?.components[thing.kind.name]?.[lit.field];
    return models[isLit ? 1 : 0];
  }
}
