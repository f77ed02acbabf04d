import { conditionIndex, hasCondition } from './conditions.ts';
import { scheduleName } from './inspect.ts';
import type { CompiledRule, CompiledSchedule, CompiledState, Machine } from './machine.ts';
import { CLOCK, type Minds, RANK, restOf, STATE } from './minds.ts';
import { isWaiting } from './timers.ts';

/** One rule that offers the schedule, and what stands in its way. */
export interface RuleReport {
  id: string;
  /** The state that owns the rule; null for a global rule. */
  state: string | null;
  /** Whether the agent is in that state. */
  active: boolean;
  urgent: boolean;
  missing: string[];
  forbidden: string[];
  /** The id of the earlier rule that wins over this one, if this one matches. */
  outrankedBy: string | null;
  sentence: string;
}

export type Obstacle =
  | 'running'
  | 'unknown'
  | 'notStarted'
  | 'resting'
  | 'outranked'
  | 'waiting'
  | 'conditions'
  | 'otherState'
  | 'onlyOnFail'
  | 'neverOffered';

export interface WhyNot {
  schedule: string;
  obstacle: Obstacle;
  verdict: string;
  /** The rule nearest to firing comes first. */
  rules: RuleReport[];
}

interface Subject<Context> {
  machine: Machine<Context>;
  minds: Minds;
  id: number;
  leaf: CompiledState<Context>;
  current: string | null;
}

type Assessment = RuleReport & { obstacle: Obstacle };

const NEAREST_FIRST: Obstacle[] = ['waiting', 'outranked', 'resting', 'conditions', 'otherState'];
// Made on use: the first one loads locale data, which would slow the start of every program that imports this.
const all = (items: Iterable<string>): string => new Intl.ListFormat('en-GB', { type: 'conjunction' }).format(items);
const any = (items: Iterable<string>): string => new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(items);

function thinksOfRest<Context>({ minds, id }: Subject<Context>, schedule: CompiledSchedule): number {
  return Math.abs(restOf(minds, id, schedule.index)) - minds.records[id * minds.stride + CLOCK];
}

function unmet<Context>(
  { machine, minds, id }: Subject<Context>,
  rule: CompiledRule<Context>,
): Pick<RuleReport, 'missing' | 'forbidden'> {
  const holds = (name: string): boolean => hasCondition(minds, id, conditionIndex(machine, name));
  const { source } = rule;
  const missing = source.when?.filter((name) => !holds(name)) ?? [];
  if (isWaiting(rule, minds, id)) missing.push(`after ${source.after}`);
  return { missing, forbidden: source.unless?.filter(holds) ?? [] };
}

function describeUnmet({ missing, forbidden }: Pick<RuleReport, 'missing' | 'forbidden'>): string {
  const clause = (verb: string, names: string[], state: string): string[] =>
    names.length ? [`${verb} ${all(names)}, which ${names.length > 1 ? 'are' : 'is'} ${state}`] : [];
  return [...clause('needs', missing, 'not set'), ...clause('is ruled out by', forbidden, 'set')].join(', and ');
}

/** The earlier rule that chose the running schedule, or that would be picked first. */
function findWinner<Context>(
  subject: Subject<Context>,
  rule: CompiledRule<Context>,
): CompiledRule<Context> | undefined {
  const { minds, id, leaf, current } = subject;
  const earlier = leaf.runRules.slice(0, leaf.runRules.indexOf(rule));
  const chooser = current === null ? undefined : earlier[minds.records[id * minds.stride + RANK]];
  return (
    chooser ??
    earlier.find((other) => {
      if (!other.schedule || other.schedule === rule.schedule || thinksOfRest(subject, other.schedule) > 0)
        return false;
      return !describeUnmet(unmet(subject, other));
    })
  );
}

function assess<Context>(
  subject: Subject<Context>,
  owner: CompiledState<Context>,
  rule: CompiledRule<Context>,
  schedule: CompiledSchedule,
): Assessment {
  const { minds, id: agent, leaf, current } = subject;
  const { id } = rule.source;
  const active = leaf.lineage.includes(owner);
  const conditions = unmet(subject, rule);
  const problem = describeUnmet(conditions);
  const report = (obstacle: Obstacle, text: string, outrankedBy: string | null = null): Assessment => ({
    id,
    state: owner.depth ? owner.name : null,
    active,
    urgent: rule.urgent,
    ...conditions,
    outrankedBy,
    obstacle,
    sentence: `Rule ${id} ${text}.`,
  });

  if (!active) return report('otherState', `applies only in ${owner.name}${problem && `; it also ${problem}`}`);
  if (problem) return report('conditions', problem);
  if (current === schedule.name) return report('running', 'matches');
  const rest = thinksOfRest(subject, schedule);
  if (rest > 0) {
    const after = restOf(minds, agent, schedule.index) < 0 ? 'a failure' : 'finishing';
    const left = `${rest} more ${rest > 1 ? 'thinks' : 'think'}`;
    return report('resting', `matches, but ${schedule.name} is resting after ${after}, for ${left}`);
  }
  const winner = findWinner(subject, rule)?.source;
  if (winner) {
    return report('outranked', `matches, but rule ${winner.id}, which runs ${winner.run}, comes first`, winner.id);
  }
  if (rule.urgent || current === null) return report('waiting', 'matches, and takes over at the next think');
  return report('waiting', `matches, but is not urgent, so it waits for ${current} to end or be interrupted`);
}

function describeFailures<Context>({ schedules, definition }: Machine<Context>, target: CompiledSchedule): string[] {
  const reasons = (onFail: Readonly<Record<string, string>> = {}): string[] =>
    Object.keys(onFail).filter((reason) => onFail[reason] === target.name);
  const owners: [string, string[]][] = [
    ...[...schedules.keys()].map((name): [string, string[]] => [name, reasons(definition.schedules?.[name].onFail)]),
    ['any schedule', reasons(definition.onFail)],
  ];
  return owners.filter(([, found]) => found.length).map(([name, found]) => `${name} fails with ${any(found)}`);
}

/** Why an agent is not running a schedule, as things stand between two thinks. */
export function whyNot<Context>(machine: Machine<Context>, minds: Minds, id: number, name: string): WhyNot {
  const schedule = machine.schedules.get(name);
  if (!schedule) return { schedule: name, obstacle: 'unknown', verdict: `It has no schedule "${name}".`, rules: [] };

  const leaf = machine.states[minds.records[id * minds.stride + STATE]];
  const subject = { machine, minds, id, leaf, current: scheduleName(machine, minds, id) };
  const distance = (rule: RuleReport): number => rule.missing.length + rule.forbidden.length;
  const assessments = machine.states
    .flatMap((state) =>
      state.runRules
        .filter((rule) => rule.depth === state.depth && rule.schedule === schedule)
        .map((rule) => assess(subject, state, rule, schedule)),
    )
    .sort((a, b) => NEAREST_FIRST.indexOf(a.obstacle) - NEAREST_FIRST.indexOf(b.obstacle) || distance(a) - distance(b));
  const rules = assessments.map(({ obstacle: _, ...rule }) => rule);
  const answer = (obstacle: Obstacle, verdict: string): WhyNot => ({ schedule: name, obstacle, verdict, rules });

  if (subject.current === name) return answer('running', `It is running ${name} now.`);
  if (!leaf.depth) return answer('notStarted', 'It has not started to think.');
  const failures = any(describeFailures(machine, schedule));
  const [nearest] = assessments;
  if (!nearest && failures) return answer('onlyOnFail', `No rule offers ${name}; it runs only when ${failures}.`);
  if (!nearest) return answer('neverOffered', `No rule of this agent offers ${name}.`);
  const aside = failures && ` It also runs when ${failures}.`;
  if (nearest.active) return answer(nearest.obstacle, nearest.sentence + aside);
  const states = any(new Set(rules.flatMap((rule) => rule.state ?? [])));
  const here = leaf.path.join(' / ') || leaf.name;
  return answer('otherState', `${name} is offered only in ${states}, and the agent is in ${here}.${aside}`);
}
