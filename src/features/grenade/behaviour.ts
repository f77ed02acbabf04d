import type { Plugin } from '../../api/engine.ts';
import {
  applyEffect,
  type Condition,
  findSpot,
  fireAtWill,
  giveNews,
  lookAt,
  onNews,
  type Place,
  type Rule,
  Spot,
  setMembership,
  type TaskSteps,
  type TaskWord,
  type World,
} from '../../api/engine.ts';
import { GrenadeCode, KINDS, Reason } from './declarations.ts';
import { readClearOfGrenade } from './dodge.ts';
import { dropPlan } from './reasons.ts';
import { countLeft, whyNoThrow, windUp } from './throwing.ts';

const toward = new Spot();
const mark = new Spot();

/** A task that begins a throw, and is done when the grenade has gone. */
function throwing(begin: (world: World, agent: number) => string | null): TaskSteps {
  return {
    start(world, agent) {
      const { windingUp, scratch } = world.components;
      const failure = begin(world, agent);
      if (failure) return failure;
      lookAt(world, agent, toward.read(windingUp.toward, agent));
      scratch.timer[agent] = windingUp.kind[agent];
      scratch.counter[agent] = countLeft(world, agent, windingUp.kind[agent]);
      return 'running';
    },
    run(world, agent) {
      const { windingUp, scratch } = world.components;
      if (windingUp.has[agent]) return 'running';
      return countLeft(world, agent, scratch.timer[agent]) < scratch.counter[agent] ? 'done' : 'noThrow';
    },
    stop: (world, agent) => setMembership(world, agent, world.components.windingUp, false),
  };
}

const throwAt = (kind: number): TaskWord => ({
  about: `Throws a ${KINDS[kind]} grenade there, if a throw gets there and spares friends and bystanders`,
  takes: 'place',
  make: (place: Place) =>
    throwing((world, agent) => {
      if (!place.read(world, agent, mark)) return 'noPlace';
      return whyNoThrow(world, agent, kind) ?? (windUp(world, agent, kind, Reason.told, mark, mark) ? null : 'noThrow');
    }),
});

function beginPlanned(world: World, agent: number): string | null {
  const { grenadePlan: plan, role } = world.components;
  if (!plan.has[agent]) return 'noThrow';
  const kind = plan.kind[agent];
  const reason = plan.reason[agent];
  toward.read(plan.toward, agent);
  mark.read(plan.mark, agent);
  dropPlan(world, agent);
  const failure =
    whyNoThrow(world, agent, kind) ?? (windUp(world, agent, kind, reason, toward, mark) ? null : 'noThrow');
  if (!failure) applyEffect(world, role.squad[agent], 'grenadeRest', world.tuning.grenade.rest);
  return failure;
}

/** Stays where it is, and fires if it has a shot, until `isOver`. */
const standBy = (isOver: (world: World, agent: number) => boolean): TaskSteps => ({
  run(world, agent) {
    // Civilians dodge too.
    if (!world.components.civilian?.has[agent]) fireAtWill(world, agent);
    return isOver(world, agent) ? 'done' : 'running';
  },
});

export const tasks: Plugin['tasks'] = {
  throwFrag: throwAt(GrenadeCode.frag),
  throwFlash: throwAt(GrenadeCode.flash),
  throwSmoke: throwAt(GrenadeCode.smoke),
  throwAsPlanned: { about: 'Makes the throw that it has found a reason for', make: () => throwing(beginPlanned) },
  'findSpot(clearOfGrenade)': { make: () => findSpot(readClearOfGrenade) },
  awaitBurst: {
    about: "Waits for the grenade near it, or its squad's flash, to go off",
    make: () =>
      standBy(
        ({ components: { dodging, storming }, run }, agent) =>
          !dodging.has[agent] && run.tick[0] >= storming.goesAt[agent],
      ),
  },
};

const reasonOf = ({ components: { grenadePlan } }: World, agent: number): number => grenadePlan.reason[agent];
const planned = (is: number, about: string, not: string): Condition => ({
  about,
  not,
  needs: 'grenadePlan',
  of: reasonOf,
  is,
});
const carries = (kind: number): Condition => ({
  about: `it has a ${KINDS[kind]} grenade`,
  not: `it has no ${KINDS[kind]} grenade`,
  given: 'carriesGrenades',
  test: (world, agent) => countLeft(world, agent, kind) > 0,
});
const given = (condition: Condition): Condition => ({ ...condition, given: 'carriesGrenades' });

export const conditions = onNews({
  carriesGrenades: { about: 'it has a grenade', not: 'it has no grenades', needs: 'grenades', test: () => true },
  carriesFrag: carries(GrenadeCode.frag),
  carriesFlash: carries(GrenadeCode.flash),
  carriesSmoke: carries(GrenadeCode.smoke),
  bunchToBreak: given(
    planned(
      Reason.bunch,
      'enemies stand close together, where a frag would reach them and no friend or bystander',
      'it has no safe throw at a bunch of enemies',
    ),
  ),
  roomToFlash: given(
    planned(
      Reason.entry,
      'an enemy holds the room that it is about to enter, and a flash would reach there',
      'it has no safe throw into a held room',
    ),
  ),
  reviveToScreen: given(
    planned(
      Reason.revive,
      "a fallen squadmate lies under an enemy's gun, and smoke would hide the medic",
      'it has no revive to cover with smoke',
    ),
  ),
  crossingToScreen: given(
    planned(
      Reason.crossing,
      "its way runs under an enemy's gun, and smoke would hide it",
      'it has no crossing to cover with smoke',
    ),
  ),
  grenadeNear: {
    about: 'it has seen, or been warned of, a grenade that could hurt it',
    not: 'it knows of no grenade near it',
    needs: 'dodging',
    test: (world, agent) => world.run.tick[0] >= world.components.dodging.reactsAt[agent],
  },
  storming: {
    about: 'its squad has thrown a flash to go in on',
    not: 'its squad has no flash to go in on',
    needs: 'storming',
    test: () => true,
  },
});

const INTERRUPTS = ['heavyDamage', 'enemyInReach'];

export const schedules: Plugin['schedules'] = {
  dodgeGrenade: {
    tasks: ['findSpot(clearOfGrenade)', 'say(Grenade!)', 'runTo(spot)', 'awaitBurst'],
    interrupts: ['!grenadeNear'],
    retryAfter: 5,
  },
  fragBunch: { tasks: ['throwAsPlanned'], interrupts: INTERRUPTS },
  flashRoom: { tasks: ['throwAsPlanned'], interrupts: INTERRUPTS },
  smokeRevive: { tasks: ['throwAsPlanned'], interrupts: INTERRUPTS },
  smokeCrossing: { tasks: ['throwAsPlanned', 'crouch(1.8)'], interrupts: INTERRUPTS },
  stormRoom: {
    tasks: ['awaitBurst', 'say(Go, go, go!)', 'pushTo(enemy)'],
    interrupts: ['enemyInRange', '!storming', 'lostEnemy'],
  },
};

export const actions: Plugin['actions'] = {
  stopStorming: {
    about: "Gives up going in on its squad's flash",
    run(world, agent) {
      setMembership(world, agent, world.components.storming, false);
      giveNews(world, agent);
    },
  },
};

const urgently = (condition: string, run: string): Rule => ({
  when: [condition],
  unless: ['scripted'],
  run,
  urgent: true,
});

export const states: Plugin['states'] = {
  standing: {
    rules: [
      urgently('grenadeNear', 'dodgeGrenade'),
      urgently('reviveToScreen', 'smokeRevive'),
      urgently('bunchToBreak', 'fragBunch'),
      urgently('roomToFlash', 'flashRoom'),
      urgently('crossingToScreen', 'smokeCrossing'),
      // Or an enemy that flickers at a corner would have it storm and fight by turns.
      { when: ['storming', 'enemyInRange'], do: 'stopStorming' },
      {
        when: ['storming', 'knowEnemy'],
        unless: ['enemyInRange', 'magazineEmpty', 'outOfAmmo', 'stanceFlee', 'hasJob', 'atWork', 'ordered', 'scripted'],
        run: 'stormRoom',
        urgent: true,
      },
    ],
  },
};
