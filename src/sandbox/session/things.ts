import type { ResolvedScene } from '../../core/definitions.ts';
import { type KindDescription, type Thing, thingsIn } from '../../core/things.ts';
import type { Point } from '../../core/vec3.ts';
import type { Frame, ThingView } from '../../core/views.ts';

/** A thing of the scene, or an entity that a plugin spawned, as it stands in a frame. */
export interface ShownThing {
  /** Its id, or `#` and its entity if it has none. */
  key: string;
  kind: KindDescription | undefined;
  at: Point;
  /** Its entry, if the scene lists it. */
  entry?: Thing;
  /** Absent if it has no component that frames show. */
  view?: ThingView;
}

export const keyOf = ({ id, entity }: ThingView): string => id ?? `#${entity}`;

export function listedThings(scene: ResolvedScene): { kind: KindDescription; entry: Thing; index: number }[] {
  return scene.kinds.flatMap((kind) => thingsIn(scene, kind.list).map((entry, index) => ({ kind, entry, index })));
}

/** A spawned entity is of the kind whose component it has been given. */
export function thingsAt(scene: ResolvedScene, frame: Frame): ShownThing[] {
  const views = new Map(frame.things.map((view) => [keyOf(view), view]));
  const listed = listedThings(scene).map(({ kind, entry }) => {
    const view = views.get(entry.id);
    views.delete(entry.id);
    return { key: entry.id, kind, at: view?.pos ?? entry.at, entry, view };
  });
  const others = [...views].map(([key, view]) => {
    const isOf = ({ name }: KindDescription): boolean =>
      view.kind ? name === view.kind : Object.hasOwn(view.components, name);
    return { key, kind: scene.kinds.find(isOf), at: view.pos, view };
  });
  return [...listed, ...others];
}

export function nounOf({ kind, view }: ShownThing): string {
  return kind?.noun ?? view?.kind ?? Object.keys(view?.components ?? {})[0] ?? 'thing';
}
