import type { Condition } from '../../components/contracts.ts';
import type { ConditionTable } from './table.ts';

const event = (about: string, not: string): Condition => ({ about, not, event: true });

export const EVENT_CONDITIONS: ConditionTable = {
  tookDamage: event('it has just been hurt', 'it has not just been hurt'),
  heavyDamage: event('it has just lost {threat.heavyDamage} of its health at once', 'it has not just been badly hit'),
  heardNoise: event('it has just heard or glimpsed something', 'it has heard nothing new'),
  sawBody: event('it has just found a fallen teammate', 'it has found no fallen teammate'),
  newEnemy: event('it has just recognised an enemy', 'it has recognised no new enemy'),
  lostEnemy: event('its target has just fallen or been forgotten', 'it has not just lost its target'),
  newOrder: event('its order has just changed', 'its order is unchanged'),
  newObjective: event("the squad's objective has just moved", "the squad's objective is unchanged"),
  newJob: event('its job has just changed', 'its job is unchanged'),
};
