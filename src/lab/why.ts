import type { Plugin } from '../api/plugin.ts';
import type { TimedCommand } from '../core/commands.ts';
import { checkOptions, InputError, unknownName } from '../core/errors.ts';
import type { SimEvent } from '../core/events.ts';
import { matchName } from '../core/names.ts';
import { findRoom } from '../core/rooms.ts';
import type { AgentInsight, AgentView } from '../core/views.ts';
import type { WhyNot } from '../hfsm/explain.ts';
import type { Level } from '../level/level.ts';
import { glossariesOf } from '../plugins/glossary.ts';
import type { Scene } from '../scene/index.ts';
import * as sim from '../sim/index.ts';
import { assertCount } from './study.ts';
import { timeText } from './wording.ts';

const CHANGES_KEPT = 8;
/** Ticks between the turns that the event loop is given. */
const TICKS_PER_TURN = 1000;

type Change = SimEvent & { type: 'state' | 'schedule' | 'decision' | 'fall' };

export interface WhyOptions {
  seed?: number;
  tick: number;
  agent: string;
  /** Asks why it is not running this. */
  schedule?: string;
  commands?: readonly TimedCommand[];
  plugins?: Plugin[];
  signal?: AbortSignal;
}

export interface Why {
  scene: string;
  seed: number;
  tick: number;
  agent: AgentView;
  room: string | null;
  /** The events that gave it its state and its schedule. */
  state: Change | null;
  schedule: Change | null;
  /** Its latest changes, oldest first. */
  recent: Change[];
  mind: Pick<AgentInsight, 'conditions' | 'stance' | 'target' | 'beliefs'>;
  /** What its squad's machines are in. */
  squad: { tactic: readonly string[]; plan: readonly string[] };
  whyNot: WhyNot | null;
  /** The sentence for each condition named above, by `name` or `not name`. */
  meanings: Record<string, string>;
}

function known(kind: string, name: string, names: string[]): string {
  const found = matchName(name, names);
  if (found === undefined) throw new InputError(unknownName(kind, name, names));
  return found;
}

/** Plays a run up to a tick, and says why an agent is doing what it is. */
export async function why(scene: Scene, level: Level, options: WhyOptions): Promise<Why> {
  checkOptions('why', options, ['agent', 'tick', 'seed', 'schedule', 'commands', 'plugins', 'signal']);
  const { seed = 1, tick, commands = [], plugins } = options;
  assertCount('tick', tick, 0);
  const world = sim.createWorld(scene, level, { seed, plugins });
  const changes: Change[] = [];
  const latest = new Map<string, Change>();
  sim.onEvent(world, (event) => {
    if (event.type !== 'state' && event.type !== 'schedule' && event.type !== 'decision' && event.type !== 'fall')
      return;
    if (!matchName(options.agent, [event.agent])) return;
    latest.set(event.type, event);
    if (changes.push(event) > CHANGES_KEPT) changes.shift();
  });
  for (let next = 0; sim.tickOf(world) < tick; ) {
    if (sim.isOver(world)) throw new InputError(`Seed ${seed} ends at tick ${sim.tickOf(world)}, before tick ${tick}.`);
    while (commands[next]?.tick <= sim.tickOf(world)) sim.command(world, commands[next++]);
    sim.step(world);
    if (sim.tickOf(world) % TICKS_PER_TURN === 0) await new Promise((resume) => setTimeout(resume));
    options.signal?.throwIfAborted();
  }

  const id = known('agent', options.agent, [...world.agentsById.keys()]);
  const agent = sim.readAgent(world, id);
  const schedules = [...sim.machineOf(world, id).schedules.keys()];
  const whyNot =
    options.schedule === undefined
      ? null
      : sim.explainWhyNot(world, id, known('schedule', options.schedule, schedules));
  const { conditions, stance, target, beliefs } = sim.inspectAgent(world, id);
  const { tactics, plan } = sim.inspectSquad(world, id);
  const [state = null, schedule = null] = [latest.get('state'), latest.get('schedule')];
  const causes = [state, schedule].flatMap((event) => (event && 'cause' in event && event.cause) || []);
  const holding = [
    ...causes.flatMap(({ when }) => when),
    ...(whyNot?.rules.flatMap(({ forbidden }) => forbidden) ?? []),
  ];
  const absent = [
    ...causes.flatMap(({ unless }) => unless),
    ...(whyNot?.rules.flatMap(({ missing }) => missing) ?? []),
  ];
  const glossary = glossariesOf(world.catalogue, scene.tuning).agents;
  return {
    scene: scene.name,
    seed,
    tick,
    agent,
    room: findRoom(scene.rooms, agent.pos)?.name ?? null,
    state,
    schedule,
    recent: changes,
    mind: { conditions, stance, target, beliefs },
    squad: { tactic: tactics?.state ?? [], plan: plan?.state ?? [] },
    whyNot,
    meanings: Object.fromEntries([
      ...holding.flatMap((name) => (glossary[name] ? [[name, glossary[name].about]] : [])),
      ...absent.flatMap((name) => (glossary[name] ? [[`not ${name}`, glossary[name].not]] : [])),
    ]),
  };
}

function changeText(change: Change): string {
  if (change.type === 'fall') return `falls${change.by ? ` to ${change.by}` : ''}`;
  if (change.type === 'decision') return `decides on ${change.doing}: ${change.because}`;
  if (change.type === 'state') return `enters ${change.to.join(' > ')}. ${change.because}`;
  return `${change.to ? `starts ${change.to}` : 'stops'}. ${change.because}`;
}

export function whyLines({
  scene,
  seed,
  tick,
  agent,
  room,
  state,
  schedule,
  recent,
  mind,
  squad,
  whyNot,
  meanings,
}: Why): string[] {
  const explained = (holding: readonly string[], absent: readonly string[]): string[] =>
    [...holding, ...absent.map((name) => `not ${name}`)].flatMap((key) =>
      Object.hasOwn(meanings, key) ? `    ${key}: ${meanings[key]}` : [],
    );
  const since = (change: Change | null): string[] =>
    change && 'cause' in change
      ? [
          `  Since ${timeText(change.tick)}: ${change.because}`,
          ...explained(change.cause?.when ?? [], change.cause?.unless ?? []),
        ]
      : [];
  const heading = `${scene}, seed ${seed}, at ${timeText(tick)}: ${agent.id}`;
  if (!agent.present) return [`${heading} is not in the level.`];
  const enemies = mind.beliefs.map(
    ({ agent: id, visible, source, age }) => `${id} (${visible ? 'in sight' : `${source} ${age.toFixed(1)} s ago`})`,
  );
  const [nearest] = whyNot?.rules ?? [];
  return [
    `${heading} has ${Math.round(agent.health)} of ${Math.round(agent.maxHealth)} health${room ? `, in ${room}` : ''}.`,
    '',
    ...(whyNot ? [`Why not ${whyNot.schedule}? ${whyNot.verdict}`] : []),
    ...(nearest ? explained(nearest.forbidden, nearest.missing) : []),
    ...(whyNot
      ? [
          ...whyNot.rules
            .filter(({ sentence }) => !whyNot.verdict.includes(sentence))
            .map(({ sentence }) => `  ${sentence}`),
          '',
        ]
      : []),
    `State: ${agent.state.join(' > ')}`,
    ...since(state),
    `Schedule: ${agent.schedule ?? 'none'}${agent.task ? `, at the task ${agent.task}` : ''}`,
    ...since(schedule),
    ...(squad.tactic.length > 0
      ? [`Squad's tactic: ${squad.tactic.join(' > ')}${agent.part ? `, with the part ${agent.part}` : ''}`]
      : []),
    ...(squad.plan.length > 0 ? [`Squad's plan: ${squad.plan.join(' > ')}`] : []),
    `Conditions: ${mind.conditions.join(', ') || 'none'}`,
    `Knows of: ${enemies.join(', ') || 'no enemy'}${mind.target ? `. Its target is ${mind.target}` : ''}`,
    '',
    'Lately:',
    ...recent.map((change) => `  ${timeText(change.tick)} ${changeText(change)}`),
  ];
}
