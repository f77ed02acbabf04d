import { createCatalogue } from '../../plugins/catalogue.ts';
import { type Glossary, glossariesOf } from '../../plugins/glossary.ts';

export type { Glossary };

const shipped = glossariesOf(createCatalogue());
export const OF_AGENTS = shipped.agents;
export const OF_SQUADS = shipped.squads;

/** A condition that the glossary lacks has only its name. */
export function meaningOf(condition: string, glossary: Glossary = OF_AGENTS): string {
  return glossary[condition]?.about ?? `${condition} holds`;
}

export function absenceOf(condition: string, glossary: Glossary = OF_AGENTS): string {
  return glossary[condition]?.not ?? `it is not so that ${condition} holds`;
}
