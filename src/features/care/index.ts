import {
  count,
  definePlugin,
  emit,
  giveNews,
  idOf,
  isStanding,
  Life,
  NOBODY,
  onNews,
  readEntity,
  rejoinOrder,
  setLife,
  setMembership,
  setPatient,
  statOf,
  TICKS_PER_SECOND,
  useHeld,
  type World,
} from '../../api/engine.ts';
import { components, tuning } from './declarations.ts';
import { choosePatient } from './triage.ts';

export * from './declarations.ts';

function setMedkits(world: World, agent: number, left: number): void {
  const { medkits } = world.components;
  setMembership(world, agent, medkits, left > 0);
  if (left > 0) medkits.count[agent] = left;
  else setPatient(world, agent, NOBODY);
}

const isDown = (world: World, agent: number): boolean => world.components.health.life[agent] === Life.knocked;

function canTreat(world: World, medic: number, patient: number): boolean {
  const { health, medkits, role } = world.components;
  if (!medkits.has[medic] || role.team[patient] !== role.team[medic] || world.components.hostVitals.has[patient])
    return false;
  return isDown(world, patient) || (isStanding(world, patient) && health.points[patient] < health.max[patient]);
}

/** Spends a medkit on a hurt or fallen teammate. */
function treat(world: World, medic: number, patient: number): void {
  const { health, tally, senses, medkits } = world.components;
  const { revivedShare, heals } = world.tuning.care;
  const fallen = isDown(world, patient);
  const gain = fallen
    ? health.max[patient] * revivedShare
    : Math.min(heals, health.max[patient] - health.points[patient]);
  setMedkits(world, medic, medkits.count[medic] - 1);
  health.points[patient] += gain;
  setLife(world, patient, Life.standing);
  tally.healed[medic] += gain;
  if (fallen) {
    tally.revives[medic]++;
    rejoinOrder(world, patient);
  }
  giveNews(world, patient);
  senses.evidence[patient] = 1;
  setPatient(world, medic, NOBODY);
  if (world.listening)
    emit(world, { type: fallen ? 'revive' : 'heal', agent: idOf(world, medic), target: idOf(world, patient) });
}

const patientOf = (world: World, agent: number): number => world.components.duty.patient[agent];

/** A medic who can get to a squadmate in need does not flee. */
function rallyForPatient(world: World, medic: number): void {
  const { combat, medkits } = world.components;
  const patient = patientOf(world, medic);
  if (patient === NOBODY || patient === medic || medkits.patientExposed[medic]) return;
  combat.ralliedUntil[medic] = Math.max(combat.ralliedUntil[medic], world.run.tick[0] + TICKS_PER_SECOND);
}

export default definePlugin({
  name: 'care',
  components,
  tuning,
  stats: { medkits: count(0, 'medkits', 0, 10_000, 'Heals that it carries.') },
  agentUses: {
    treat: {
      isUsable: canTreat,
      time: (world, _medic, patient) =>
        isDown(world, patient) ? world.tuning.care.reviveTime : world.tuning.care.healTime,
      finish: treat,
      crouch: true,
      activity: 'heal',
      doing: () => 'Patching up',
    },
  },
  conditions: onNews({
    hasMedkit: { about: 'it has a medkit', not: 'it has no medkit', needs: 'medkits', test: () => true },
    allyDown: {
      about: 'its patient is knocked down',
      not: 'it has no fallen patient',
      given: 'hasMedkit',
      test: (world, agent) => isDown(world, patientOf(world, agent)),
    },
    allyHurt: {
      about: 'its patient, who may be itself, is badly hurt',
      not: 'it has no badly hurt patient',
      given: 'hasMedkit',
      test: (world, agent) => patientOf(world, agent) !== NOBODY && !isDown(world, patientOf(world, agent)),
    },
    patientExposed: {
      about: "its patient is in an enemy's line of fire",
      not: 'its patient is out of the line of fire',
      given: 'hasMedkit',
      test: (world, agent) =>
        patientOf(world, agent) !== NOBODY && world.components.medkits.patientExposed[agent] === 1,
    },
  }),
  places: {
    patient: {
      about: 'The teammate that it is to treat',
      within: 1,
      moves: true,
      read: (world, agent, out) => readEntity(world, patientOf(world, agent), out),
    },
  },
  tasks: { 'use(patient)': { make: () => useHeld(({ duty }) => duty.patient) } },
  schedules: {
    reviveAlly: {
      tasks: ['say(Hold on, I am coming to get you up)', 'slipTo(patient)', 'use(patient)'],
      interrupts: ['underFire', 'patientExposed', '!allyDown'],
      retryAfter: 10,
    },
    healAlly: {
      tasks: ['say(Hold still, patching that up)', 'slipTo(patient)', 'use(patient)'],
      interrupts: ['heavyDamage', 'fireAhead', '!allyHurt'],
      retryAfter: 10,
    },
  },
  hooks: {
    // Those that it has used stay used when the parameter changes.
    equip(world, agent, before) {
      const issued = statOf(world, agent, 'medkits') - ((before?.medkits as number | undefined) ?? 0);
      if (issued !== 0) setMedkits(world, agent, world.components.medkits.count[agent] + issued);
    },
    review(world, agent) {
      if (!world.components.medkits.has[agent]) return;
      choosePatient(world, agent);
      rallyForPatient(world, agent);
    },
    inspect(world, agent, insight) {
      insight.medkits = world.components.medkits.count[agent];
    },
  },
});
