import type { Casualty } from '../../core/events.ts';
import type { Scene } from '../../scene/index.ts';
import { absenceOf, type Glossary, meaningOf } from './meanings.ts';
import { distinctName } from './names.ts';
import { sentence } from './reasons.ts';
import type { Reason, Spell } from './revive-reasons.ts';

function clauseOf(glossary: Glossary, reason: Reason, medic: string, fallen: string, other: string): string {
  switch (reason.kind) {
    case 'away':
      return `${medic} is not in the level`;
    case 'down':
      return `${medic} is knocked down too`;
    case 'dead':
      return `${medic} is dead`;
    case 'driven':
      return `${medic} is led by hand`;
    case 'untrained':
      return `${medic} has no rule that revives anyone`;
    case 'noMedkit':
      return `${medic} has no medkit`;
    case 'otherSquad':
      return `${fallen} is in another squad, and ${medic} treats only its own`;
    case 'undecided':
      return `${medic} has yet to take stock, which it does a few times a second`;
    case 'noWay':
      return `${medic} has no way to get to ${fallen}`;
    case 'resting':
      return `${medic} tried a moment ago, and waits before trying again`;
    case 'onItsWay':
      return `${medic} is on its way to ${fallen}`;
    case 'reviving':
      return `${medic} is reviving ${fallen}`;
    case 'treating':
      return `${medic} is treating ${other}`;
    case 'goingTo':
      return other === 'itself' ? `${medic} is about to treat itself` : `${medic} is on its way to ${other}`;
    case 'prefers':
      return `${medic} puts ${other} before ${fallen}`;
    case 'claimed':
      return `${other} has taken ${fallen} as its patient`;
    case 'exposed':
      return `${fallen} lies in the line of fire of ${other}, as far as ${medic} knows`;
    case 'wayExposed':
      return `the way to ${fallen} crosses the line of fire of ${other}, as far as ${medic} knows`;
    case 'enemyNear':
      return `${fallen} lies too near to ${other}, and can wait`;
    case 'tooLate':
      return `${fallen} has just bled out`;
    case 'makingSure':
      return `${medic} waits a moment, to be sure that the danger has passed`;
    case 'tooFar':
      return `${fallen} is further off than the ${reason.reach} m that ${medic} will go just now`;
    case 'condition':
      return `${medic} holds back: ${(reason.holds ? meaningOf : absenceOf)(reason.name, glossary)}`;
    case 'busy':
      return `${medic} has chosen ${fallen}, but is busy with ${reason.schedule}`;
  }
}

/** It names everyone, because an "it" could be the medic or the fallen. */
export function describeReason(
  scene: Scene,
  reason: Reason,
  medic: string,
  fallen: string,
  glossary: Glossary,
): string {
  const name = (id: string): string => distinctName(scene, id);
  const other = 'other' in reason ? (reason.other === medic ? 'itself' : name(reason.other)) : '';
  return sentence(clauseOf(glossary, reason, name(medic), name(fallen), other));
}

export function describeSpell(
  scene: Scene,
  { reason, enemies }: Spell,
  medic: string,
  fallen: string,
  glossary: Glossary,
): string {
  if (enemies.size <= 1) return describeReason(scene, reason, medic, fallen, glossary);
  return sentence(
    clauseOf(
      glossary,
      reason,
      distinctName(scene, medic),
      distinctName(scene, fallen),
      `${enemies.size} enemies in turn`,
    ),
  );
}

/** A few words on what a medic made of one casualty. */
export function describeVerdict(scene: Scene, { verdict, reach, claimedBy, exposedTo }: Casualty): string {
  const words = {
    chosen: 'chosen',
    outranked: 'comes later',
    lastMedkit: 'the last medkit is kept for the fallen',
    claimed: `left to ${distinctName(scene, claimedBy ?? '')}`,
    tooFar: `beyond ${reach} m`,
    noWay: 'no way there',
  }[verdict];
  if (!exposedTo) return words;
  const danger = exposedTo.way ? 'the way is exposed to' : exposedTo.near ? 'too near to' : 'exposed to';
  return `${words}; ${danger} ${distinctName(scene, exposedTo.agent)}`;
}
