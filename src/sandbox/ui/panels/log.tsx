import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { isFallen } from '../../../core/definitions.ts';
import type { SimEvent } from '../../../core/events.ts';
import { countUpTo } from '../../session/history.ts';
import { bystandersOf } from '../../session/names.ts';
import { agentOf, clock, describeEvent, sentenceOf } from '../../wording.ts';
import { AgentName, type Props, Section, Select } from '../controls.tsx';
import { Breakpoints } from './breakpoint-list.tsx';

const GROUPS: Record<string, string[]> = {
  Story: ['alarm', 'wave', 'vault', 'bag', 'escape', 'heal', 'revive', 'tactic', 'plan', 'order', 'notice', 'end'],
  Civilians: ['fright', 'shoutDown', 'hostage', 'standoff'],
  Devices: ['item', 'drill', 'cameraFound', 'cameraReport', 'monitorOff'],
  Grenades: ['grenade', 'flash', 'smoke'],
  States: ['state'],
  Schedules: ['schedule', 'fail'],
  Fighting: ['shot', 'melee', 'blast', 'hit', 'fall'],
  Rooms: ['enter'],
  Patients: ['triage'],
  Sounds: ['callout', 'noise', 'door'],
  Faults: ['stuck', 'dithering', 'cycle'],
  Commands: ['command'],
};
/** Offered only in a run that has such an event. */
const OCCASIONAL = ['Civilians', 'Devices', 'Grenades'];
const ROWS_AT_ONCE = 60;

// The filter outlives the panel.
const hidden = signal(['Schedules', 'Fighting', 'Rooms', 'Patients', 'Sounds', 'Commands']);
const words = signal('');
const who = signal('');
const rows = signal(ROWS_AT_ONCE);

/** The kernel's own sentence, with the names of the rule and its conditions. */
const exactCause = (event: SimEvent): string => ('because' in event ? event.because : '');

const saysItAll = (event: SimEvent): boolean =>
  event.type === 'decision' || (event.type === 'state' && event.to[0] === 'DEAD');

/** The filters: the standing ones, and one for each other type of event that this run has. */
function groupsFor(events: readonly SimEvent[]): [string, string[]][] {
  const others = new Set<string>();
  for (const { type } of events) others.add(type);
  for (const type of Object.values(GROUPS).flat()) others.delete(type);
  const own = [...others].sort().map((type): [string, string[]] => [type === 'decision' ? 'Decisions' : type, [type]]);
  const standing = Object.entries(GROUPS).filter(
    ([group, types]) => !OCCASIONAL.includes(group) || events.some(({ type }) => types.includes(type)),
  );
  return [...standing, ...own];
}

function Events({ session, found }: Props & { found: SimEvent[] }): JSX.Element {
  const { scene } = session.run;
  const past = countUpTo(found, session.tick.value);
  const first = Math.max(0, past - rows.value);
  const list = useMemo(
    () =>
      found
        .slice(first, past)
        .map((event, i) => {
          const agent = agentOf(event);
          return (
            <li key={first + i}>
              <button type="button" class="quiet" onClick={() => session.visit(event.tick, agent)}>
                <time>{clock(event.tick, true)}</time>
                <span>
                  {agent && <AgentName scene={scene} id={agent} />} {describeEvent(scene, event)}
                  {!saysItAll(event) && <small title={exactCause(event)}>{session.causeOf(event)}</small>}
                </span>
              </button>
            </li>
          );
        })
        .reverse(),
    [found, first, past],
  );
  return (
    <>
      <div class="row">
        <small class="grow">
          {past} so far, newest first; {found.length - past} to come
        </small>
        <button
          type="button"
          disabled={past === found.length}
          onClick={() => session.visit(found[past].tick, agentOf(found[past]))}
        >
          Next event
        </button>
      </div>
      <ol class="log">{list}</ol>
      {first > 0 && (
        <button type="button" class="quiet" onClick={() => (rows.value += ROWS_AT_ONCE)}>
          Earlier events
        </button>
      )}
    </>
  );
}

export function Log({ session }: Props): JSX.Element {
  const { history, scene } = session.run;
  void [session.horizon.value, session.commands.value];
  const ids = scene.agents.map(({ id }) => id);
  const agent = ids.includes(who.value) ? who.value : '';
  const groups = groupsFor(history.events);
  const types = new Set(groups.flatMap(([group, members]) => (hidden.value.includes(group) ? [] : members)));
  const wanted = words.value.toLowerCase();
  const textOf = (event: SimEvent): string =>
    [agentOf(event), sentenceOf(scene, event), session.causeOf(event), exactCause(event)].join(' ');
  const bystanders = bystandersOf(scene);
  // A crowd's changes of state would bury everything else. Asking for one of it, or for words, shows them.
  const isChatter = (event: SimEvent): boolean =>
    event.type === 'state' && bystanders.has(event.agent) && !isFallen(event.to[0]);
  const found = history.events.filter(
    (event) =>
      types.has(event.type) &&
      !history.isRepeat(event) &&
      (agent || wanted || !isChatter(event)) &&
      (!agent || agentOf(event) === agent || ('target' in event && event.target === agent)) &&
      (!wanted || textOf(event).toLowerCase().includes(wanted)),
  );
  function toggle(group: string): void {
    hidden.value = hidden.value.includes(group)
      ? hidden.value.filter((other) => other !== group)
      : [...hidden.value, group];
  }
  return (
    <>
      <Breakpoints session={session} />
      <Section title="Events">
        <div class="row">
          <input
            class="grow"
            type="search"
            aria-label="Search events"
            placeholder="Search"
            value={words.value}
            onInput={({ currentTarget }) => (words.value = currentTarget.value)}
          />
          <Select
            bare
            label="Events of"
            value={agent}
            options={[['', 'everyone'], ...ids]}
            onChange={(value) => (who.value = value)}
          />
        </div>
        <div class="chips">
          {groups.map(([group]) => (
            <button
              key={group}
              type="button"
              class="toggle"
              aria-label={group}
              aria-pressed={!hidden.value.includes(group)}
              onClick={() => toggle(group)}
            >
              {group}
            </button>
          ))}
        </div>
        <Events session={session} found={found} />
      </Section>
    </>
  );
}
