import type { Plugin } from '../../api/plugin.ts';
import { toRecord } from '../../core/records.ts';
import { type Catalogue, createCatalogue } from '../../plugins/catalogue.ts';
import { type Glossary, glossariesOf } from '../../plugins/glossary.ts';
import type { Scene } from '../../scene/index.ts';
import { catalogueFor } from '../../scene/resolve/behaviour.ts';

export type { Glossary };
export type Glossaries = ReturnType<typeof glossariesOf>;

const known = new WeakMap<Scene, Glossaries>();

function catalogueOf({ extensions }: Scene, plugins: readonly Plugin[]): Catalogue {
  try {
    return catalogueFor(extensions, plugins);
  } catch {
    // A trace plays without its plugins, and its behaviour may be another version's.
    return createCatalogue({}, plugins);
  }
}

/** A rule's `after` may be the path of a parameter, which then stands for its time. */
function timesOf({ tuning, params }: Scene): Glossary {
  const entries = Object.entries({ tuning, plugins: params }).flatMap(([section, groups]) =>
    Object.entries(groups).flatMap(([group, values]) =>
      Object.entries(values).map(([name, value]) => [`${section}.${group}.${name}`, { about: `${value} s`, not: '' }]),
    ),
  );
  return Object.fromEntries(entries);
}

function describe(scene: Scene, plugins: readonly Plugin[], recorded?: Glossaries): Glossaries {
  const { agents, squads } = glossariesOf(catalogueOf(scene, plugins), scene.tuning);
  const times = timesOf(scene);
  return {
    agents: toRecord(Object.entries({ ...times, ...recorded?.agents, ...agents })),
    squads: toRecord(Object.entries({ ...times, ...recorded?.squads, ...squads })),
  };
}

/** What a scene's conditions mean, with its own numbers. Those of a plugin that is missing come from `recorded`. */
export function glossariesFor(scene: Scene, plugins: readonly Plugin[], recorded?: Glossaries): Glossaries {
  const glossaries = known.get(scene) ?? describe(scene, plugins, recorded);
  known.set(scene, glossaries);
  return glossaries;
}

/** A condition that the glossary lacks has only its name. */
export function meaningOf(condition: string, glossary: Glossary): string {
  return glossary[condition]?.about ?? `${condition} holds`;
}

export function absenceOf(condition: string, glossary: Glossary): string {
  return glossary[condition]?.not ?? `it is not so that ${condition} holds`;
}

export function durationOf(after: number | string, glossary: Glossary): string {
  return typeof after === 'number' ? `${after} s` : (glossary[after]?.about ?? after);
}
