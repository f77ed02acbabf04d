import type { Plugin } from '../api/plugin.ts';
import { ACTIONS } from '../behaviour/actions.ts';
import { DUTY_CONDITIONS } from '../behaviour/conditions/duty.ts';
import { EVENT_CONDITIONS } from '../behaviour/conditions/events.ts';
import { SELF_CONDITIONS } from '../behaviour/conditions/self.ts';
import { THREAT_CONDITIONS } from '../behaviour/conditions/threat.ts';
import { PLACES } from '../behaviour/places.ts';
import { COMBAT } from '../behaviour/schedules/combat.ts';
import { ROUTINE } from '../behaviour/schedules/routine.ts';
import { STATES } from '../behaviour/states.ts';
import { TASKS } from '../behaviour/tasks/index.ts';
import { SPARRING } from '../brains/index.ts';
import { ENGINE_COMPONENTS } from '../components/index.ts';
import { ENGINE_TUNING } from '../components/tuning/index.ts';
import * as features from '../features/index.ts';
import { ROLES } from '../roles/index.ts';
import { WEAPONS } from '../roles/weapons.ts';
import { SQUAD_CONDITIONS } from '../squad/conditions.ts';
import { ENGINE_SYSTEMS } from '../systems/index.ts';

const ENGINE: Plugin = {
  name: 'engine',
  components: ENGINE_COMPONENTS,
  systems: ENGINE_SYSTEMS,
  tuning: ENGINE_TUNING,
  conditions: { ...EVENT_CONDITIONS, ...THREAT_CONDITIONS, ...SELF_CONDITIONS, ...DUTY_CONDITIONS },
  squadConditions: SQUAD_CONDITIONS,
  tasks: TASKS,
  places: PLACES,
  actions: ACTIONS,
  schedules: { ...ROUTINE, ...COMBAT },
  states: STATES,
};

/** The game as it ships. Features go by name, since bundlers disagree on the order of a module's exports. */
export const SHIPPED: readonly Plugin[] = [
  ENGINE,
  { name: 'roles', weapons: WEAPONS, roles: ROLES },
  ...Object.values(features).sort((a, b) => (a.name < b.name ? -1 : 1)),
  ...SPARRING,
];
