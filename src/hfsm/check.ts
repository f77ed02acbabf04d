import { describeConditions } from './cause.ts';
import { type Finding, findUnknownNames } from './check-names.ts';
import { compile } from './compile.ts';
import type { MachineDefinition, Rule } from './definition.ts';
import type { CompiledRule, CompiledState, Machine } from './machine.ts';

export type { Finding };

// What conditions mean is the game's business, so only what holds whatever they mean is reported.

/** Whether `rule` matches whenever `given` does. */
function follows(rule: Rule, given: Rule): boolean {
  const within = (names: readonly string[] = [], others: readonly string[] = []): boolean =>
    names.every((name) => others.includes(name));
  return !rule.after && within(rule.when, given.when) && within(rule.unless, given.unless);
}

function leafOf<Context>(state: CompiledState<Context>): CompiledState<Context> {
  return state.initial ? leafOf(state.initial) : state;
}

function redirectsOf<Context>(machine: Machine<Context>, state: CompiledState<Context>): CompiledState<Context>[] {
  const names = state.depth ? machine.definition.states[state.name].redirects : [];
  return names?.flatMap((name) => machine.statesByName.get(name) ?? []) ?? [];
}

/** The first of `rules` that is sure to take the agent out of `leaf` when `given` matches. */
function findCertainExit<Context>(
  rules: CompiledRule<Context>[],
  leaf: CompiledState<Context>,
  given: Rule,
): CompiledRule<Context> | undefined {
  return rules.find(({ target, source }) => target && !leaf.lineage.includes(target) && follows(source, given));
}

/** Why a rule cannot fire while the agent is in `leaf`; null if it can. */
function findBlock<Context>(rule: CompiledRule<Context>, leaf: CompiledState<Context>): string | null {
  const { source, target, schedule } = rule;
  const contradiction = source.when?.find((name) => source.unless?.includes(name));
  if (contradiction !== undefined) return `it both needs and forbids ${contradiction}`;
  if (leaf.doRules.includes(rule)) return null;
  if (target && leaf.lineage.includes(target) && !source.reenter) {
    return `${target.name} is already active whenever it applies (mark it reenter to start that state again)`;
  }
  const exit = findCertainExit(
    schedule ? leaf.goRules : leaf.goRules.slice(0, leaf.goRules.indexOf(rule)),
    leaf,
    source,
  );
  if (exit) return `rule ${exit.source.id} always leaves for ${exit.source.go} first`;
  if (!schedule) return null;
  // An earlier rule with another schedule gives way while that schedule rests, as any does that fails at once.
  const winner = leaf.runRules
    .slice(0, leaf.runRules.indexOf(rule))
    .find((other) => other.schedule === schedule && (other.urgent || !rule.urgent) && follows(other.source, source));
  return winner ? `rule ${winner.source.id} always matches first` : null;
}

/** A parent's rule whose schedule never rests leaves a child's rule only the moments after a failure. */
function findShadow<Context>(rule: CompiledRule<Context>, leaf: CompiledState<Context>): string | null {
  const { source, schedule, depth } = rule;
  const winner = leaf.runRules.find(
    (other) => schedule && other.depth < depth && !other.schedule?.cooldown && follows(other.source, source),
  )?.source;
  return winner
    ? `its parent's rule ${winner.id} always matches first, and gives way only if ${winner.run} fails`
    : null;
}

function findReachableLeaves<Context>(machine: Machine<Context>): CompiledState<Context>[] {
  const leaves = new Set([leafOf(machine.initial)]);
  for (const leaf of leaves) {
    for (const rule of leaf.goRules) if (rule.target && !findBlock(rule, leaf)) leaves.add(leafOf(rule.target));
    if (leaf.resumeIn) leaves.add(leafOf(leaf.resumeIn));
    for (const target of leaf.lineage.flatMap((state) => redirectsOf(machine, state))) leaves.add(leafOf(target));
  }
  return [...leaves];
}

function checkState<Context>(state: CompiledState<Context>, reachable: CompiledState<Context>[]): Finding[] {
  const leavesOf = (owner: CompiledState<Context>): CompiledState<Context>[] =>
    reachable.filter((leaf) => leaf.lineage.includes(owner));
  const leaves = leavesOf(state);
  if (!leaves.length) {
    const message = `state ${state.name} is unreachable: no rule that can fire, and no listed redirect, leads to it`;
    return leavesOf(state.lineage[state.depth - 1]).length ? [{ kind: 'unreachable', where: state.name, message }] : [];
  }
  return [...state.goRules, ...state.runRules, ...state.doRules]
    .filter((rule) => rule.depth === state.depth)
    .flatMap((rule): Finding[] => {
      const blocks = leaves.map((leaf) => findBlock(rule, leaf));
      if (blocks.includes(null)) {
        const shadow = findShadow(rule, state);
        return shadow ? [{ kind: 'shadowed', where: rule.source.id, message: `the rule is shadowed: ${shadow}` }] : [];
      }
      const message = `the rule can never fire: ${[...new Set(blocks)].join(', or ')}`;
      return [{ kind: 'neverFires', where: rule.source.id, message }];
    });
}

/** The states that the agent goes round, given nothing but that `given` matches in `start`; empty if it settles. */
function findRuleLoop<Context>(
  machine: Machine<Context>,
  start: CompiledState<Context>,
  given: Rule,
): CompiledState<Context>[] {
  // An event is consumed on the first lap, so it cannot keep a loop going.
  const lasting = { ...given, when: given.when?.filter((name) => !machine.definition.events?.includes(name)) };
  const trail: CompiledState<Context>[] = [];
  let leaf = start;
  while (!trail.includes(leaf)) {
    trail.push(leaf);
    const rule = findCertainExit(leaf.goRules, leaf, lasting);
    // The rule's own action may clear what it tests.
    if (!rule?.target || rule.action) return [];
    leaf = leafOf(rule.target);
  }
  return trail.slice(trail.indexOf(leaf));
}

function findRedirectLoop<Context>(machine: Machine<Context>, start: CompiledState<Context>): CompiledState<Context>[] {
  const trails = new Map([[start, [start]]]);
  for (const [state, trail] of trails) {
    for (const target of redirectsOf(machine, state)) {
      const entered = leafOf(target).lineage.filter(
        (next) => next.depth >= target.depth || !state.lineage.includes(next),
      );
      if (entered.includes(start)) return trail;
      for (const next of entered) if (!trails.has(next)) trails.set(next, [...trail, next]);
    }
  }
  return [];
}

function findCycles<Context>(machine: Machine<Context>, reachable: CompiledState<Context>[]): Finding[] {
  const findings = new Map<string, Finding>();
  function report(loop: CompiledState<Context>[], where: string, what: string): void {
    const key = String(loop.map((state) => state.index).sort());
    if (!loop.length || findings.has(key)) return;
    const names = [...loop, loop[0]].map((state) => state.name).join(' -> ');
    findings.set(key, { kind: 'cycle', where, message: `${what} round a cycle: ${names}` });
  }
  for (const leaf of reachable) {
    for (const { source } of leaf.goRules.filter((rule) => !findBlock(rule, leaf))) {
      const conditions = describeConditions(source);
      const loop = findRuleLoop(machine, leaf, source);
      const first = loop.length ? findCertainExit(leaf.goRules, leaf, source) : undefined;
      if (first?.source === source)
        report(loop, source.id, `${conditions && `while ${conditions}, `}rules pass control`);
    }
  }
  for (const state of machine.states)
    report(findRedirectLoop(machine, state), state.name, 'redirects can pass control');
  return [...findings.values()];
}

/** Every unknown name; or, when the definition compiles, its unreachable states, dead rules and cycles. */
export function checkMachine<Context>(definition: MachineDefinition<Context>): Finding[] {
  const unknown = findUnknownNames(definition);
  if (unknown.length) return unknown;
  let machine: Machine<Context>;
  try {
    machine = compile(definition);
  } catch (error) {
    const fault = (error as Error).cause as Omit<Finding, 'kind'> | undefined;
    if (!fault) throw error;
    return [{ kind: 'invalid', ...fault }];
  }
  const reachable = findReachableLeaves(machine);
  return [...machine.states.flatMap((state) => checkState(state, reachable)), ...findCycles(machine, reachable)];
}
