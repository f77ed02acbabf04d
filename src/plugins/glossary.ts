import type { Meaning } from '../components/contracts.ts';
import type { ResolvedScene } from '../core/definitions.ts';
import { toRecord } from '../core/records.ts';
import { APPROACHING } from '../squad/plan.ts';
import type { Catalogue } from './catalogue.ts';
import { DEFAULT_OPTION } from './own-brain.ts';
import type { Declarations } from './vocabulary.ts';

/** What conditions say in words, when they hold and when they do not. */
export type Glossary = Readonly<Record<string, Required<Meaning>>>;

/** Writes the scene's own number, with its unit, for each `{group.name}` in a sentence. */
function withNumbers(text: string, { tuning }: Declarations, values: Partial<ResolvedScene['tuning']> = {}): string {
  return text.replace(/\{(\w+)\.(\w+)\}/g, (whole, group: string, name: string) => {
    const setting = tuning.get(group)?.[name];
    if (!setting) return whole;
    const value = values[group]?.[name] ?? setting.default;
    return setting.unit ? `${value} ${setting.unit}` : `${Number((value * 100).toPrecision(12))}%`;
  });
}

/** The sentences of agents' conditions, and of squads': those of tactics and of goals' plans. */
export function glossariesOf(
  catalogue: Catalogue,
  tuning?: ResolvedScene['tuning'],
): Record<'agents' | 'squads', Glossary> {
  const { words } = catalogue;
  const glossary = (conditions: Iterable<readonly [string, Meaning]>): Glossary =>
    toRecord(
      [...conditions].map(([name, { about = `${name} holds`, not = `it is not so that ${about}` }]) => [
        name,
        { about: withNumbers(about, words, tuning), not: withNumbers(not, words, tuning) },
      ]),
    );
  const ofPlans = [...words.goals.values()].flatMap(({ plan }) => Object.entries(plan?.conditions ?? {}));
  const choices = [...words.brains.values()]
    .flatMap(({ options = [DEFAULT_OPTION] }) => options)
    .map(
      (option) =>
        [`chose ${option}`, { about: `its brain chose ${option}`, not: 'its brain chose something else' }] as const,
    );
  return {
    agents: glossary([...words.conditions, ...choices]),
    squads: glossary([['approaching', APPROACHING], ...ofPlans, ...catalogue.tactics().conditions]),
  };
}
