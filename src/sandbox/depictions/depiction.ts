import type { ResolvedScene } from '../../core/definitions.ts';
import type { SimEvent } from '../../core/events.ts';
import type { Thing } from '../../core/things.ts';
import type { Hud } from '../view/hud/hud.ts';
import type { Picture } from '../view/picture.ts';
import type { Building } from '../view/place/building.ts';

export type Painter = (picture: Picture, hud: Hud) => void;

interface KindDepiction {
  /** In place of its `look`. It is asked once a scene for each thing, and what it returns draws that thing. */
  figure?(thing: Thing, index: number, building: Building): Painter;
  /**
   * Its tool in the editor, which otherwise has the kind's noun and sentence, and no key.
   * With `mountedAt`, it goes on the nearest wall at that height, facing out.
   */
  tool?: { label: string; key?: string; hint: string; mountedAt?: number };
}

interface OverlayDepiction {
  label: string;
  paint: Painter;
  /** It is in the menu only for these scenes. */
  isOffered?(scene: ResolvedScene): boolean;
}

export interface Mark {
  glyph: string;
  /** It gives way to falls, revives and waves. */
  minor?: boolean;
  /** Which events of its type get one. All, unless given. */
  when?(event: SimEvent): boolean;
}

/**
 * How the sandbox shows a shipped feature, where the plain way for any plugin is not enough. It reads only the scene,
 * frames and events, and imports nothing of the feature: so it also draws traces, and compiles without the feature.
 */
export interface Depiction {
  /** By kind. */
  things?: Readonly<Record<string, KindDepiction>>;
  /** Adds to every picture, after the agents. */
  paint?: Painter;
  /** The components of the spawned entities that `paint` draws. */
  drawsSpawned?: readonly string[];
  /** Choices in the View menu, by name. */
  overlays?: Readonly<Record<string, OverlayDepiction>>;
  /** On the timeline, by type of event. */
  marks?: Readonly<Record<string, Mark>>;
}
