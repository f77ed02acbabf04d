import type { Command, Order, TimedCommand } from '../core/commands.ts';
import type { HighState } from '../core/definitions.ts';
import type { EndReason, SimEvent } from '../core/events.ts';
import { TICKS_PER_SECOND } from '../core/units.ts';
import type { Point } from '../core/vec3.ts';
import type { OrderInForce } from '../core/views.ts';
import type { Scene } from '../scene/index.ts';
import { isDriving } from './session/driver.ts';
import { distinctName } from './session/names.ts';
import { STATE_COLOURS } from './view/palette.ts';

/** `1:05`, or `1:05.25` when exact. */
export function clock(tick: number, exact = false): string {
  const seconds = (tick / TICKS_PER_SECOND) % 60;
  const text = exact ? seconds.toFixed(2).padStart(5, '0') : String(Math.floor(seconds)).padStart(2, '0');
  return `${Math.floor(tick / TICKS_PER_SECOND / 60)}:${text}`;
}

export function stateColour(state: string): string {
  return Object.hasOwn(STATE_COLOURS, state) ? STATE_COLOURS[state as HighState] : STATE_COLOURS.IDLE;
}

/** A trace or a plugin may bring any name, `constructor` too. */
const wordsFor = (known: Readonly<Record<string, string>>, name: string): string | undefined =>
  Object.hasOwn(known, name) ? known[name] : undefined;

const ENDINGS: Record<EndReason, string> = {
  looted: 'The loot is out',
  escaped: 'They got away',
  eliminated: 'The other side is down',
  timeout: 'Time ran out',
  draw: 'A draw',
};

export const describeEnding = (reason: EndReason): string => wordsFor(ENDINGS, reason) ?? reason;

/** A team's name may be singular or plural, so it is never the subject of a verb. */
export function describeWin({ winner, winners }: { winner: string | null; winners?: string[] }): string {
  return winner === null ? 'Nobody wins' : `A win for ${winners?.join(' and ') ?? winner}`;
}

const ORDER_VERBS: Record<Order, string> = {
  free: 'act freely',
  follow: 'follow the leader',
  hold: 'hold',
  cue: 'stop holding',
  guard: 'guard',
  goTo: 'go to',
  use: 'use',
};

function orderWords(scene: Scene, order: Order, target?: string | null, at?: Point | null): string {
  const place = at ? `(${at.map((metres) => +metres.toFixed(1)).join(', ')})` : 'a place';
  const object = wordsFor({ guard: 'a teammate', use: 'something', goTo: place }, order);
  return `${wordsFor(ORDER_VERBS, order) ?? order} ${object ? (target ? distinctName(scene, target) : object) : ''}`.trimEnd();
}

export function describeOrder(scene: Scene, { kind, target, arrived }: OrderInForce): string {
  if (kind === 'goTo') return arrived ? 'stay there' : 'go there';
  return orderWords(scene, kind, target);
}

export function describeCommand(scene: Scene, command: Command): string {
  const agent = 'agent' in command && command.agent ? distinctName(scene, command.agent) : '';
  if (command.type === 'set') return `Set ${command.path} to ${command.value}`;
  if (command.type === 'control') return `${command.control === 'ai' ? 'Hand back' : 'Take over'} ${agent}`;
  if (command.type === 'setRelation') return `Make ${command.teams.join(' and ')} ${command.relation}`;
  if (command.type !== 'order') return `${command.type} ${agent}`;
  return `Order ${agent || command.team || 'nobody'}: ${orderWords(scene, command.order, command.target, command.at)}`;
}

/** What sets a run apart from its scene's file: a line for each value and command, and one for all leading by hand. */
export function describeChanges(scene: Scene, commands: readonly TimedCommand[]): string[] {
  const firstDriven = commands.find(isDriving);
  return [
    ...Object.entries(scene.overrides).map(([path, value]) => `From the start: ${path} is ${value}`),
    ...commands
      .filter((each) => !isDriving(each) || each === firstDriven)
      .map((each) => `${clock(each.tick)} ${each === firstDriven ? 'Leading by hand' : describeCommand(scene, each)}`),
  ];
}

const BAG_ACTIONS = { taken: 'takes a bag', dropped: 'drops a bag', secured: 'gets a bag out' };

/** What happened, to follow the name of the event's agent if it has one. */
export function describeEvent(scene: Scene, event: SimEvent): string {
  const name = (id: string): string => (id === agentOf(event) ? 'itself' : distinctName(scene, id));
  switch (event.type) {
    case 'state':
      if (event.to[0] === 'KNOCK') return 'is knocked down';
      return event.to[0] === 'DEAD' ? 'dies' : `enters ${event.to.join(' › ')}`;
    case 'schedule':
      if (event.failure) return `fails ${event.from} (${event.failure})${event.to ? `, starts ${event.to}` : ''}`;
      return event.to ? `starts ${event.to}` : `ends ${event.from}`;
    case 'shot':
      if (!event.struck) return event.target ? `misses ${name(event.target)}` : 'fires';
      return event.shielded
        ? `hits the shield of ${name(event.struck)}`
        : `hits ${name(event.struck)} for ${Math.round(event.damage)}`;
    case 'melee':
      return `lands a ${event.move.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)} on ${name(event.target)} for ${Math.round(event.damage)}`;
    case 'blast':
      return `sets off a blast that hurts ${event.hurt.map(({ target }) => name(target)).join(', ') || 'nobody'}`;
    case 'fall':
      return `falls${event.by ? ` to ${name(event.by)}` : ''}${event.room ? ` in ${event.room}` : ''}`;
    case 'enter':
      return event.room ? `enters ${event.room}` : `leaves ${event.from}`;
    case 'fail':
      return `fails ${event.schedule} (${event.reason})`;
    case 'hit':
      return `${event.agent ? 'deals' : 'Something deals'} ${name(event.target)} ${Math.round(event.amount)}, for the host to settle`;
    case 'heal':
    case 'revive':
      return `${event.type}s ${name(event.target)}`;
    case 'triage':
      return event.patient ? `picks ${name(event.patient)} as its patient` : 'picks no patient';
    case 'door':
    case 'vault':
      return event.agent
        ? `${event.open ? 'opens' : 'shuts'} the ${event.type} “${event.id}”`
        : `The ${event.type} “${event.id}” ${event.open ? 'opens' : 'shuts'}`;
    case 'bag':
      return wordsFor(BAG_ACTIONS, event.action) ?? `has a bag ${event.action}`;
    case 'noise':
      return `${event.agent ? 'makes a noise that' : 'A noise'} carries ${+event.radius.toFixed(1)} m`;
    case 'alarm':
      return event.agent ? 'raises the alarm' : 'The alarm goes off';
    case 'wave':
      return `Wave ${event.wave + 1} of ${event.team} arrives`;
    case 'escape':
      return 'gets away';
    case 'callout':
      return `says “${event.text}”`;
    case 'order':
      return `is told to ${orderWords(scene, event.order)}`;
    case 'tactic':
      return `A squad of ${event.team} enters ${event.to.join(' › ')}`;
    case 'plan':
      return `A squad of ${event.team} moves its plan on to ${event.to.join(' › ')}`;
    case 'decision':
      return `decides on ${event.doing}: ${event.because}`;
    case 'stuck':
      return 'is stuck';
    case 'dithering':
      return 'dithers';
    case 'cycle':
      return 'is caught in a cycle of states';
    case 'command':
      return describeCommand(scene, event.command) + (event.refused ? ` (refused: ${event.refused})` : '');
    case 'end':
      return `${describeWin(event)}: ${describeEnding(event.reason).toLowerCase()}`;
    default:
      return describeAdded(scene, event);
  }
}

/** A plugin's own event carries its words, with ids for agents. */
function describeAdded(scene: Scene, event: { text: string; agent: string | null }): string {
  const { text, agent } = event;
  const leads = agent !== null && text.startsWith(`${agent} `);
  const words = leads ? text.slice(agent.length + 1) : agent === null ? text : `· ${text}`;
  return words.replace(/\S*\d/g, (id) => distinctName(scene, id));
}

export function agentOf(event: SimEvent): string | null {
  return 'agent' in event ? event.agent : null;
}

export function sentenceOf(scene: Scene, event: SimEvent): string {
  return `${distinctName(scene, agentOf(event) ?? '')} ${describeEvent(scene, event)}`.trimStart();
}

export function wholePercent(rate: number): string {
  return `${Math.round(100 * rate)}%`;
}
