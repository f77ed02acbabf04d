import { addComponent } from 'bitecs';
import {
  ANY_DISTANCE,
  announce,
  type ComponentTable,
  callOut,
  causeUproar,
  centimetresBetween,
  definePlugin,
  emit,
  entitiesWith,
  giveOrder,
  goalOfSquad,
  idOrNull,
  isIdle,
  isOffGuard,
  isSquadInContact,
  isUnemployed,
  memberOf,
  NOBODY,
  nearestUsable,
  OrderCode,
  onNews,
  type ResourcesOf,
  Spot,
  type StoresOf,
  seconds,
  setJob,
  type Thing,
  type TuningOf,
  type World,
} from '../../api/engine.ts';

const components = {
  alarmPanel: {},
  answeredAlarm: { of: 'squad', about: 'Its members have been sent to check on what they guard.' },
} as const satisfies ComponentTable;
const resources = { alarm: { ringing: 'byte' } } as const;
const tuning = { alarm: { raiseTime: seconds(2.5, 'How long it takes to work an alarm panel.') } };

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface Resources extends ResourcesOf<typeof resources> {}
  interface ThingLists {
    alarms: Thing[];
  }
  interface AddedCommands {
    alarm: { type: 'alarm' };
  }
  interface Tuning extends TuningOf<typeof tuning> {}
}

const isRinging = (world: World): boolean => world.resources.alarm.ringing[0] === 1;

function ring(world: World, by: number): void {
  world.resources.alarm.ringing[0] = 1;
  if (world.listening) emit(world, { type: 'alarm', agent: idOrNull(world, by) });
}

/** Of the defenders with proof, the one nearest to a panel runs for it, and the rest fight. */
function sendForAlarm(world: World, squad: number): void {
  const { alarmPanel, duty, senses, position, squad: squads } = world.components;
  if (isRinging(world) || !goalOfSquad(world, squad).keepsPosts) return;
  let runner = NOBODY;
  let panel = NOBODY;
  let nearest = ANY_DISTANCE;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (alarmPanel.has[duty.job[member]]) return;
    if (!senses.evidence[member] || isOffGuard(world, member) || !isIdle(world, member)) continue;
    const site = nearestUsable(world, member, entitiesWith(alarmPanel), nearest);
    if (site === NOBODY) continue;
    runner = member;
    panel = site;
    nearest = centimetresBetween(position, member, position, site);
  }
  if (runner === NOBODY) return;
  setJob(world, runner, panel);
  announce(world, runner, 'Intruders! Going for the alarm');
}

/** Once the alarm has gone and they are not fighting, defenders at their posts are shared out among what they guard. */
function answerAlarm(world: World, squad: number): void {
  const { squad: squads, guarded, answeredAlarm, position, order } = world.components;
  if (!isRinging(world) || !squads.posted[squad]) return;
  const sites = entitiesWith(guarded);
  if (sites.length === 0 || isSquadInContact(world, squad) || squads.enemy[squad] !== NOBODY) return;
  addComponent(world, squad, answeredAlarm);
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isUnemployed(world, member)) continue;
    giveOrder(world, member, OrderCode.goTo, NOBODY, false);
    new Spot().read(position, sites[i % sites.length]).write(order.place, member);
    callOut(world, squads.leader[squad], 'That is the alarm. Check the vaults');
  }
}

export default definePlugin({
  name: 'alarm',
  components,
  resources,
  tuning,
  things: {
    alarmPanel: {
      about: 'Panels that raise the alarm.',
      noun: 'alarm panel',
      list: 'alarms',
      look: { shape: 'box', size: [0.35, 0.45, 0.2], lift: 1.1, colour: '#c0392b' },
      use: {
        isUsable: (world) => !isRinging(world),
        time: (world) => world.tuning.alarm.raiseTime,
        finish: causeUproar,
        isVital: () => true,
        doing: () => 'Raising the alarm',
      },
    },
  },
  systems: {
    sendForAlarm: { phase: 'assign', query: ['active'], each: sendForAlarm },
    answerAlarm: {
      phase: 'order',
      before: 'reviewOrders',
      query: ['active', 'tactical', '!answeredAlarm'],
      each: answerAlarm,
    },
  },
  conditions: onNews({
    alarm: { about: 'the alarm is ringing', not: 'no alarm is ringing', evenDown: true, test: isRinging },
  }),
  triggers: { alarm: { about: 'The alarm has been raised.', hasFired: isRinging } },
  commands: {
    alarm: {
      about: 'Raises the alarm.',
      plan: (world) => () => {
        if (isRinging(world)) return 'the alarm is ringing already';
        causeUproar(world, NOBODY);
      },
    },
  },
  hooks: {
    uproar: ring,
    // Robbers who wait for a sentry give it time to reach a panel.
    forbidsTactic: (world, squad, tactic) =>
      tactic === 'lure' &&
      goalOfSquad(world, squad).sneaks &&
      entitiesWith(world.components.alarmPanel).length > 0 &&
      !isRinging(world),
    viewFrame(world, frame) {
      frame.alarm = isRinging(world);
    },
    result(world, result) {
      result.alarm = isRinging(world);
    },
  },
});
