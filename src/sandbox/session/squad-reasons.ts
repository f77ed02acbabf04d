import { capitalised } from '../../core/names.ts';
import type { SquadInsight, SquadMachineInsight, SquadRule } from '../../sim/index.ts';
import type { Tactic } from '../../squad/tactic.ts';
import { absenceOf, durationOf, type Glossary, meaningOf } from './meanings.ts';
import { sentence } from './reasons.ts';

/** What keeps a rule from firing, as sentences. */
export function obstaclesOf({ missing, forbidden, waitsFor }: SquadRule, glossary: Glossary): string[] {
  return [
    ...missing.map((name) => absenceOf(name, glossary)),
    ...forbidden.map((name) => meaningOf(name, glossary)),
    ...(waitsFor === null ? [] : [`it has not yet been here for ${durationOf(waitsFor, glossary)}`]),
  ].map(sentence);
}

/** Why a squad does not begin a tactic that is switched on. */
export function whyNotTactic(
  name: string,
  { from = ['firefight'] }: Tactic,
  { tactics, barred }: SquadInsight & { tactics: SquadMachineInsight },
  glossary: Glossary,
): string {
  const [now] = tactics.state;
  if (now === undefined) return 'The squad has not taken stock yet.';
  const entry = tactics.exits.find(({ go }) => go === name);
  if (!entry) return `It begins only from ${from.join(' or ')}, and the squad is in ${now}.`;
  if (barred.includes(name)) return 'A rule of the game forbids it just now.';
  const opening = `can${capitalised(name)}`;
  // The opening is not looked for during the pause between tactics, or while the switch was off.
  const isAsked = !entry.missing.includes('rested') && !entry.missing.includes(`${name}IsOn`);
  const others = entry.missing.filter((each) => each !== opening && each !== `${name}IsOn`);
  const reasons = obstaclesOf({ ...entry, missing: others }, glossary);
  if (isAsked && entry.missing.includes(opening)) reasons.push(sentence(absenceOf(opening, glossary)));
  return reasons.join(' ') || 'Nothing stood in its way when the squad last took stock.';
}
