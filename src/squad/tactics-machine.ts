import { NOBODY, OrderCode } from '../components/codes.ts';
import type { SquadCondition } from '../components/contracts.ts';
import type { World } from '../components/world.ts';
import { capitalised } from '../core/names.ts';
import { toRecord } from '../core/records.ts';
import type { MachineDefinition, Rule, State } from '../hfsm/index.ts';
import { giveOrder } from '../mechanics/orders.ts';
import { memberOf } from '../mechanics/squads.ts';
import { cast, fillParts, leaderSays, type Opening, setMoving } from './casting.ts';
import { planSquadTests, runSquadTests, squadMachineBasics } from './machines.ts';
import type { BETWEEN_TACTICS, PhaseData, Tactic } from './tactic.ts';

type SquadAction = (world: World, squad: number) => void;

export interface TacticsMachine {
  definition: MachineDefinition<World>;
  conditions: ReadonlyMap<string, SquadCondition>;
}

const CALL_OFF: Rule = { when: ['lostMember'], go: 'formation' };

const isSwitchedOn = (world: World, squad: number, place: number): boolean =>
  world.switchedOn[world.components.squad.team[squad] * world.game.tactics.length + place] === 1;

/** Whether the squad's team has this tactic switched on. */
export function mayUseTactic(world: World, squad: number, name: string): boolean {
  const { tactics } = world.game;
  for (let i = 0; i < tactics.length; i++) if (tactics[i].name === name) return isSwitchedOn(world, squad, i);
  return false;
}

function beginTactic(world: World, squad: number, code: number): void {
  const { tactical, squad: squads, errand } = world.components;
  tactical.tactic[squad] = code;
  tactical.startedWith[squad] = squads.standing[squad];
  for (let i = 0; i < squads.size[squad]; i++) errand.hasSpot[memberOf(world, squad, i)] = 0;
}

function endTactic(world: World, squad: number): void {
  const { tactical, squad: squads } = world.components;
  tactical.restsUntil[squad] = world.run.tick[0] + world.ticks.tactics.pause;
  tactical.tactic[squad] = tactical.startedWith[squad] = 0;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    cast(world, member, null);
    giveOrder(world, member, OrderCode.cue, NOBODY, false);
  }
}

function onEntering({ enter, moving, say }: PhaseData, { actions }: Tactic): SquadAction {
  const own = enter === undefined ? undefined : actions?.[enter];
  return (world, squad) => {
    own?.(world, squad);
    if (moving) setMoving(world, squad, moving);
    if (say) leaderSays(world, squad, say);
  };
}

/** The two conditions that every tactic gains: its team's switch, and whether it could begin now. */
function openingConditions(
  name: string,
  code: number,
  tactic: Tactic,
  openings: readonly Opening[],
): [string, SquadCondition][] {
  const { applies, urgent } = tactic;
  const isOn = (world: World, squad: number): boolean => isSwitchedOn(world, squad, code - 1);
  const canBegin = (world: World, squad: number): boolean => {
    const { tactical } = world.components;
    if (!urgent && world.run.tick[0] < tactical.restsUntil[squad]) return false;
    if (!isOn(world, squad) || applies?.test(world, squad) === false) return false;
    const { forbidsTactic } = world.game.hooks;
    for (let i = 0; i < forbidsTactic.length; i++) if (forbidsTactic[i](world, squad, name)) return false;
    return fillParts(world, squad, openings, false);
  };
  return [
    [`${name}IsOn`, { about: `its team may use ${name}`, not: `its team has ${name} switched off`, test: isOn }],
    [
      `can${capitalised(name)}`,
      {
        about: applies?.about ?? `it has members free for every part of ${name}`,
        not: applies?.not
          ? applies.not + (openings.length > 0 ? ', or nobody is free for a part' : '')
          : `it has no opening for ${name}`,
        test: canBegin,
      },
    ],
  ];
}

function entryRule(name: string, { when = [], unless, urgent }: Tactic): Rule {
  return { when: [`${name}IsOn`, ...(urgent ? [] : ['rested']), `can${capitalised(name)}`, ...when], unless, go: name };
}

/** The machine of a whole squad. It hands its members parts, which are states of their own machines. */
export function defineTactics(
  tactics: ReadonlyMap<string, Tactic>,
  shared: ReadonlyMap<string, SquadCondition>,
  partCodes: ReadonlyMap<string, number>,
): TacticsMachine {
  const conditions = new Map(shared);
  /** The conditions that hold only while one tactic runs or, with 0, only between tactics. */
  const during = new Map<string, number>();
  const actions = new Map<string, SquadAction>([['endTactic', endTactic]]);
  const states = new Map<string, State>();
  for (const [place, [name, tactic]] of [...tactics].entries()) {
    const code = place + 1;
    const openings = Object.entries(tactic.parts ?? {}).flatMap(([part, { take }]) =>
      take ? { ...take, code: partCodes.get(part) as number } : [],
    );
    for (const [key, condition] of openingConditions(name, code, tactic, openings)) conditions.set(key, condition);
    // So one that ends cannot begin again in the same think.
    during.set(`can${capitalised(name)}`, 0);
    for (const [key, condition] of Object.entries(tactic.conditions ?? {})) {
      conditions.set(key, condition);
      during.set(key, code);
    }
    for (const [key, action] of Object.entries(tactic.actions ?? {})) actions.set(key, action);
    const enter = onEntering(tactic, tactic);
    actions.set(`begin ${name}`, (world, squad) => {
      beginTactic(world, squad, code);
      fillParts(world, squad, openings, true);
      enter(world, squad);
    });
    const phases = Object.entries(tactic.phases ?? {});
    const rules = [...(tactic.keepsOn ? [] : [CALL_OFF]), ...(tactic.rules ?? [])];
    states.set(name, { parent: 'tactic', initial: phases[0]?.[0], enter: `begin ${name}`, rules });
    for (const [phase, data] of phases) {
      actions.set(`begin ${phase}`, onEntering(data, tactic));
      states.set(phase, { parent: name, enter: `begin ${phase}`, rules: data.rules });
    }
  }

  const ranked = [...tactics].toReversed().sort(([, a], [, b]) => (b.priority ?? 0) - (a.priority ?? 0));
  const entriesFrom = (state: (typeof BETWEEN_TACTICS)[number]): Rule[] =>
    ranked.flatMap(([name, tactic]) => ((tactic.from ?? ['firefight']).includes(state) ? entryRule(name, tactic) : []));
  const testsWhile = Array.from({ length: tactics.size + 1 }, (_, running) =>
    planSquadTests(conditions, (name) => (during.get(name) ?? running) === running),
  );
  const definition: MachineDefinition<World> = {
    ...squadMachineBasics('tactic'),
    conditions: [...conditions.keys()],
    initial: 'formation',
    states: toRecord<State>([
      [
        'formation',
        { rules: [...entriesFrom('formation'), { when: ['inContact'], unless: ['sneaking'], go: 'firefight' }] },
      ],
      ['firefight', { rules: [{ unless: ['inContact'], go: 'formation' }, ...entriesFrom('firefight')] }],
      ['tactic', { hidden: true, exit: 'endTactic' }],
      ...states,
    ]),
    actions: toRecord(actions),
    gatherConditions: (world, squad) =>
      runSquadTests(world, world.squadMinds, squad, testsWhile[world.components.tactical.tactic[squad]]),
  };
  return { definition, conditions };
}
