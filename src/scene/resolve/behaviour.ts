import type { Extensions, Plugin } from '../../api/plugin.ts';
import { type Catalogue, createCatalogue } from '../../plugins/catalogue.ts';
import { ExtensionError } from '../../plugins/fault.ts';
import { SceneFault } from '../fault.ts';
import type { Setup } from '../schema/scene.ts';

function fromMap<Value, Result>(map: Map<string, Value>, convert: (value: Value) => Result): Record<string, Result> {
  return Object.fromEntries([...map].map(([key, value]) => [key, convert(value)]));
}

function withoutGaps<Value extends object>(value: Value): Value {
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== undefined)) as Value;
}

/** The behaviour that a scene defines. Numbers stay out, so that tuning them never recompiles a machine. */
export function extensionsOf({ weapons, schedules, states, roles, tactics }: Setup): Extensions {
  const behaving = [...roles].filter(
    ([, role]) => (role.extends ?? role.about ?? role.station ?? role.rules ?? role.ownTree) !== undefined,
  );
  return {
    weapons: fromMap(new Map([...weapons].filter(([, weapon]) => weapon.extends)), (weapon) => ({
      extends: weapon.extends,
    })),
    schedules: fromMap(schedules, (schedule) =>
      withoutGaps({ ...schedule, onFail: schedule.onFail && Object.fromEntries(schedule.onFail) }),
    ),
    states: Object.fromEntries(states),
    tactics: fromMap(tactics, ({ parts, phases, ...tactic }) =>
      withoutGaps({
        ...tactic,
        parts: parts && Object.fromEntries(parts),
        phases: phases && Object.fromEntries(phases),
      }),
    ),
    roles: fromMap(new Map(behaving), ({ extends: parent, about, station, ownTree, rules }) =>
      withoutGaps({ extends: parent, about, station, ownTree, rules: rules && Object.fromEntries(rules) }),
    ),
  };
}

const catalogues = new WeakMap<Extensions, { plugins: readonly Plugin[]; catalogue: Catalogue }>();

export function catalogueFor(extensions: Extensions, plugins: readonly Plugin[]): Catalogue {
  const known = catalogues.get(extensions);
  if (known?.plugins.length === plugins.length && known.plugins.every((plugin, i) => plugin === plugins[i])) {
    return known.catalogue;
  }
  try {
    const catalogue = createCatalogue(extensions, plugins);
    catalogues.set(extensions, { plugins: [...plugins], catalogue });
    return catalogue;
  } catch (error) {
    throw error instanceof ExtensionError ? new SceneFault(error.path, error.message) : error;
  }
}
