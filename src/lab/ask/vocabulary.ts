import type { ASTNode } from '@marcbachmann/cel-js';
import type { Plugin } from '../../api/plugin.ts';
import { HIGH_STATES } from '../../core/definitions.ts';
import { unknownName } from '../../core/errors.ts';
import type { AgentResult, RunResult } from '../../core/views.ts';
import type { Scene } from '../../scene/index.ts';
import { catalogueFor } from '../../scene/resolve/behaviour.ts';
import type { Schema } from '../../scene/schema/fields.ts';
import { bodySchemas } from '../../sim/trace-schema.ts';
import type { EventExpression } from './event-expression.ts';
import { childrenOf, type Expression, textsIn } from './expression.ts';
import type { Metric } from './metric.ts';
import { COMMON_FIELDS, type Kind } from './moments.ts';

// biome-ignore format: a list
const RUN_FIELDS = {
  seed: 'number', winner: 'text', winners: 'other', reason: 'text', ticks: 'number', seconds: 'number', agentTicks: 'number',
  alarm: 'flag', stuck: 'number', dithering: 'number', bystanders: 'number', bystandersHurt: 'number', bystandersDown: 'number',
  agents: 'other',
} satisfies Record<Exclude<keyof RunResult, 'version' | 'sceneHash' | 'overrides' | 'hash'>, Kind>;

// biome-ignore format: a list
const AGENT_FIELDS = Object.keys({
  id: 0, team: 0, role: 0, state: 0, maxHealth: 0, shots: 0, hits: 0, damageDealt: 0, bystanderDamage: 0, damageTaken: 0,
  hitsTaken: 0, coverChanges: 0, healed: 0, revives: 0, escaped: 0, distance: 0, fellAt: 0, seconds: 0,
} satisfies Record<keyof AgentResult, 0>);

const KINDS: Record<string, Kind> = { number: 'number', string: 'text', boolean: 'flag' };
const NOUNS = { number: 'a number', text: 'text', flag: 'true or false' };
const COMPARISONS = ['==', '!=', 'in', '<', '<=', '>', '>='];
const ARITHMETIC = ['-', '*', '/', '%'];

interface Definition {
  type: string;
  innerType?: Schema;
  element?: Schema;
  shape?: Record<string, Schema>;
}

function bare(schema: Schema): Definition {
  const definition: Definition = schema._zod.def;
  return definition.innerType ? bare(definition.innerType) : definition;
}

function keysWithin(schema: Schema): string[] {
  const { element, shape = {} } = bare(schema);
  return element ? keysWithin(element) : Object.entries(shape).flatMap(([key, inner]) => [key, ...keysWithin(inner)]);
}

function nodesOf(node: ASTNode): ASTNode[] {
  return [node, ...childrenOf(node).flatMap(nodesOf)];
}

/** The names that expressions may use in some scenes, for refusing a slip before it quietly matches nothing. */
export class Vocabulary {
  /** By type of event, its own fields. Of a plugin's, only those that its text names are known. */
  readonly events = new Map<string, Map<string, Kind>>();
  readonly addedEvents = new Set<string>();
  readonly #innerKeys: string[] = [];
  readonly #values = new Map<string, string[]>();

  constructor(scenes: Scene[], plugins: readonly Plugin[]) {
    for (const [type, schema] of bodySchemas) {
      if (type === 'frame') continue;
      const fields = Object.entries(bare(schema).shape ?? {});
      this.events.set(type, new Map(fields.map(([name, field]) => [name, KINDS[bare(field).type] ?? 'other'])));
      this.#innerKeys.push(...fields.flatMap(([, field]) => keysWithin(field)));
    }
    const add = (fields: string[], values: Iterable<string>): void => {
      const listed = [...values];
      for (const field of fields) this.#values.set(field, [...(this.#values.get(field) ?? []), ...listed]);
    };
    for (const scene of scenes) {
      const catalogue = catalogueFor(scene.extensions, plugins);
      const { words } = catalogue;
      for (const [type, { text }] of words.events) {
        const named = [...text.matchAll(/\{(\w+)\}/g)].map(([, name]) => name).filter((name) => name !== 'agent');
        this.events.set(type, new Map([...named.map((name) => [name, 'other'] as const), ['text', 'text']]));
        this.addedEvents.add(type);
      }
      const machines = ['flat', ...words.brains.keys()].map((brain) => catalogue.machineFor('rifleman', brain));
      add(
        ['team', 'byTeam', 'targetTeam', 'winner', 'winners'],
        scene.teams.map(({ name }) => name),
      );
      add(['role', 'byRole', 'targetRole'], words.roles.keys());
      add(
        ['room'],
        scene.rooms.map(({ name }) => name),
      );
      add(['state'], [...words.states.keys(), ...machines.flatMap(({ statesByName }) => [...statesByName.keys()])]);
      add(['schedule'], machines.flatMap(({ schedules }) => [...schedules.keys()]).concat(...words.schedules.keys()));
      add(
        ['conditions'],
        machines.flatMap(({ conditions }) => [...conditions.keys()]),
      );
      // A spawned agent may have any id.
      if (scenes.every(({ spawnCapacity }) => spawnCapacity === 0)) {
        add(
          ['agent', 'by', 'target', 'struck', 'patient'],
          scene.agents.map(({ id }) => id),
        );
      }
    }
    add(['event'], this.events.keys());
  }

  /** The fields of these types of event, or of all. */
  fieldsOf(types: Iterable<string> = this.events.keys()): Map<string, Kind> {
    const fields = new Map(Object.entries(COMMON_FIELDS).map(([name, [kind]]) => [name, kind]));
    for (const type of types) {
      for (const [name, kind] of this.events.get(type) ?? []) {
        fields.set(name, (fields.get(name) ?? kind) === kind ? kind : 'other');
      }
    }
    return fields;
  }

  /** Checks a test of events. Returns the fields that only a plugin's event, once it happens, can bear out. */
  checkTest(test: EventExpression): string[] {
    const { source, root, type } = test.expression;
    const unproved = this.checkValue(test, test);
    const kind = root.op === 'id' ? this.fieldsOf().get(root.args) : KINDS[type === 'double' ? 'number' : type];
    if (type.startsWith('list') || kind === 'number' || kind === 'text') {
      source.refuse(root, 'this must be true or false, such as event == "fall".');
    }
    if (test.types?.size === 0) source.refuse(root, 'no event is of two types. Write || for either.');
    return unproved;
  }

  /** As `checkTest`, for a value of the events that pass `test`. */
  checkValue({ expression }: EventExpression, test: EventExpression): string[] {
    const named = nodesOf(test.expression.root).flatMap(textsIn);
    const added = named.map(({ args }) => args).filter((type) => this.addedEvents.has(type));
    const [all, own] = [this.fieldsOf(), this.fieldsOf(test.types ?? undefined)];
    // A plugin's event may give any field another meaning.
    this.#checkLiterals(expression, own, (field) => added.length === 0 || !this.#isRedefined(field, added));
    if (added.length > 0) return expression.fields.filter((field) => !own.has(field));
    for (const mention of expression.mentions) {
      const { args: field } = mention;
      if (own.has(field)) continue;
      const types = [...(test.types ?? [])].join(' or ');
      const others = [...own.keys()].filter((name) => !Object.hasOwn(COMMON_FIELDS, name));
      const lacking = `a ${types} event has no "${field}". ${others.length > 0 ? `Its own fields are: ${others.join(', ')}.` : ''}`;
      expression.source.refuse(mention, all.has(field) ? lacking : this.#unknownField(field, [...all.keys()]));
    }
    this.#checkKeys(expression, this.#innerKeys);
    return [];
  }

  checkMetric({ expression, folds }: Metric): string[] {
    if (expression) {
      const { source, root, type } = expression;
      const fields = new Map<string, Kind>(Object.entries(RUN_FIELDS));
      for (const mention of expression.mentions) {
        const { args: field } = mention;
        if (fields.has(field) || (/^_\d+$/.test(field) && folds[Number(field.slice(1))])) continue;
        const ofEvents = `"${field}" is a field of events. Use it inside count, any, first, last or sum.`;
        source.refuse(mention, this.fieldsOf().has(field) ? ofEvents : this.#unknownField(field, [...fields.keys()]));
      }
      this.#checkLiterals(expression, fields, () => true);
      this.#checkKeys(expression, [...AGENT_FIELDS, ...HIGH_STATES]);
      const kind = root.op === 'id' ? fields.get(root.args) : undefined;
      if (!['bool', 'double', 'dyn'].includes(type) || kind === 'text' || kind === 'other') {
        source.refuse(root, 'a metric is a number, or true or false.');
      }
    }
    return folds.flatMap(({ where, value }) => [
      ...this.checkTest(where),
      ...(value ? this.checkValue(value, where) : []),
    ]);
  }

  #isRedefined(field: string, added: string[]): boolean {
    return field === 'state' || field === 'target' || added.some((type) => this.events.get(type)?.has(field));
  }

  #unknownField(field: string, known: string[]): string {
    const isValue = [...this.#values.values()].some((values) => values.includes(field));
    return isValue ? `unknown field "${field}". Text goes in quotes: "${field}".` : unknownName('field', field, known);
  }

  #checkKeys({ source, root }: Expression, known: string[]): void {
    for (const node of nodesOf(root)) {
      if (node.op !== '.' || known.includes(node.args[1])) continue;
      source.refuse(
        { start: node.end - node.args[1].length, end: node.end },
        unknownName('field', node.args[1], known),
      );
    }
  }

  #checkLiterals(
    { source, root, mentions }: Expression,
    fields: Map<string, Kind>,
    isOurs: (field: string) => boolean,
  ): void {
    for (const node of nodesOf(root)) {
      if (!COMPARISONS.includes(node.op) && !ARITHMETIC.includes(node.op)) continue;
      const sides = childrenOf(node);
      for (const [index, side] of sides.entries()) {
        if (side.op !== 'id' || !mentions.includes(side) || !isOurs(side.args)) continue;
        const [field, other, kind = 'other'] = [side.args, sides[1 - index], fields.get(side.args)];
        const known = node.op === 'in' && index === 1 && kind === 'text' ? undefined : this.#values.get(field);
        for (const text of textsIn(other)) {
          if (known && !known.includes(text.args)) source.refuse(text, unknownName(field, text.args, known));
        }
        if (kind === 'other') continue;
        const literals = (other.op === 'list' ? other.args : [other]).filter(({ op }) => op === 'value');
        const misfit = literals.find(({ args }) => KINDS[typeof args] !== kind);
        if (misfit || (ARITHMETIC.includes(node.op) && kind !== 'number')) {
          source.refuse(misfit ?? side, `${field} is ${NOUNS[kind]}.`);
        }
      }
    }
  }
}
