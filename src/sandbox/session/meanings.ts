import { CONDITIONS, type ConditionName } from '../../behaviour/conditions.ts';
import { SQUAD_CONDITIONS } from '../../behaviour/tactics/squad-machine.ts';

/** What conditions say in words, when they hold and when they do not. */
export interface Glossary {
  present: Readonly<Record<string, string>>;
  absent: Readonly<Record<string, string>>;
}

export const OF_AGENTS: Glossary = {
  present: CONDITIONS,
  absent: {
    alerted: 'it has no proof of danger',
    allyDown: 'it has chosen no patient who is down',
    allyHurt: 'it has no badly hurt patient',
    atObjective: "it has not reached its squad's objective",
    atWork: 'it has no job within reach',
    dead: 'it is alive',
    enemyClose: 'no target is in view within 7 m',
    enemyInGoodRange: 'no target is at the range at which it likes to fight',
    enemyInRange: "no target is in view and within its weapon's range",
    enemyInReach: "no target is within arm's reach",
    enemyNear: 'it knows of no target within 25 m',
    enemyShielded: 'its target has no shield toward it',
    goalEscape: "its team's goal is not to escape",
    hasJob: 'it has no job',
    hasMedkit: 'it has no medkit',
    hasObjective: 'its squad has nowhere to go',
    hasPatrol: 'it has no patrol route',
    hasShield: 'it has no working shield',
    inContact: 'nobody nearby has met an enemy in the last few seconds',
    inCover: 'it is not in cover',
    isLeader: 'it is not the leader',
    knocked: 'it has health left',
    knowEnemy: 'it knows of no enemy',
    lowHealth: 'it is not badly hurt',
    lowMagazine: 'its magazine needs no topping up',
    magazineEmpty: 'it does not have to reload',
    matesEngaged: 'no squadmate has an enemy in view',
    nearWard: 'it is away from the teammate that it guards',
    ordered: 'it is under no order',
    orderFollow: 'it has no order to follow',
    orderGoTo: 'it has nowhere that it was told to go',
    orderGuard: 'it has no order to guard',
    orderHold: 'it has no order to hold',
    orderStay: 'it has no order to stay where it is',
    outgunned: 'it is not outgunned',
    outOfAmmo: 'it has rounds left',
    outOfStation: 'it is on the right side of its squad',
    partAmbush: 'it has no ambush to keep',
    partAngler: 'it is not drawing pursuit away',
    partBait: 'it is not the bait of a lure',
    partFlank: 'it is not the flanker',
    partSearchLead: 'it leads no searching pair',
    partSearchWing: 'it covers no searcher',
    partStalker: 'it has nobody to silence',
    partSupport: 'it is not withdrawing by turns',
    partSuppress: 'it has no flanker to cover',
    patientExposed: 'its patient is out of the line of fire',
    scripted: 'it has no scripted sequence',
    seeEnemy: 'no target is in view',
    sneaking: 'its squad is not sneaking',
    squadSaysGo: 'its squad has not called for it to move',
    stanceAllOut: 'its stance is not all-out attack',
    stanceFlee: 'it is not fleeing',
    suspicious: 'it has nothing to look into',
    underFire: 'it is not under fire',
    vaultOpened: 'it has not just opened a vault',
  } satisfies Partial<Record<ConditionName, string>>,
};

export const OF_SQUADS: Glossary = {
  present: SQUAD_CONDITIONS,
  absent: { inContact: 'no member has met the enemy lately', sneaking: 'the squad is not sneaking' },
};

/** A plugin's own condition has only its name. */
export function meaningOf(condition: string, { present }: Glossary = OF_AGENTS): string {
  return Object.hasOwn(present, condition) ? present[condition] : `${condition} holds`;
}

export function absenceOf(condition: string, glossary: Glossary = OF_AGENTS): string {
  const { absent } = glossary;
  return Object.hasOwn(absent, condition) ? absent[condition] : `it is not so that ${meaningOf(condition, glossary)}`;
}
