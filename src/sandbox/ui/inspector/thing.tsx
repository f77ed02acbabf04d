import type { JSX } from 'preact';
import type { SimEvent } from '../../../core/events.ts';
import { thingsIn } from '../../../core/things.ts';
import type { FieldValue } from '../../../core/views.ts';
import { readOwnComponents } from '../../../sim/read-components.ts';
import { countUpTo } from '../../session/history.ts';
import { nounOf, type ShownThing } from '../../session/things.ts';
import { inspect, inspectThing } from '../../state.ts';
import { agentOf, clock, sentenceOf } from '../../wording.ts';
import { IconButton, type Props, Section } from '../controls.tsx';
import { Components, showValue } from './components.tsx';

const EVENTS_SHOWN = 8;
const THINGS_LISTED = 30;
/** Fields of an event whose text is no thing's id, though it may be spelt like one. */
const NOT_IDS = ['type', 'agent', 'team', 'from', 'to', 'doing', 'text'];

const mentions = (event: SimEvent, id: string): boolean =>
  Object.entries(event).some(([field, value]) => value === id && !NOT_IDS.includes(field));

function Happened({ session, id }: Props & { id: string }): JSX.Element | null {
  const { scene, history } = session.run;
  const past = history.landmarks.slice(0, countUpTo(history.landmarks, session.tick.value));
  const events = past.filter((event) => mentions(event, id)).slice(-EVENTS_SHOWN);
  if (events.length === 0) return null;
  return (
    <Section title="What happened">
      <ol class="log">
        {events.reverse().map((event, i) => (
          <li key={i}>
            <button type="button" class="quiet" onClick={() => session.visit(event.tick, agentOf(event))}>
              <time>{clock(event.tick, true)}</time>
              <span>{sentenceOf(scene, event)}</span>
            </button>
          </li>
        ))}
      </ol>
    </Section>
  );
}

export function ThingInspector({ session, thing }: Props & { thing: ShownThing }): JSX.Element {
  const { key, kind, view, at } = thing;
  const world = session.live?.world;
  const entity = view?.entity ?? world?.sites.get(key);
  const entry = kind && thingsIn(session.sceneNow.value, kind.list).find(({ id }) => id === key);
  return (
    <>
      <section class="section identity" aria-label="Selected thing">
        <header>
          <IconButton icon="left" label="All agents" onClick={() => inspect(null)} />
          <h2>{key}</h2>
          <small class="grow">{nounOf(thing)}</small>
        </header>
        {kind && <p class="hint">{kind.about}</p>}
        <dl class="facts">
          <div>
            <dt>at</dt>
            <dd>{showValue(at)}</dd>
          </div>
          {entry &&
            Object.entries(kind.fields).map(([name, { about, unit }]) => (
              <div key={name} title={about}>
                <dt>{name}</dt>
                <dd>
                  {showValue(entry[name] as FieldValue)} {unit}
                </dd>
              </div>
            ))}
        </dl>
      </section>
      <Components session={session} values={world && entity ? readOwnComponents(world, entity) : view?.components} />
      <Happened session={session} id={key} />
    </>
  );
}

export function ThingList({ things }: { things: readonly ShownThing[] }): JSX.Element | null {
  if (things.length === 0) return null;
  return (
    <Section title="Things">
      <div class="chips">
        {things.slice(0, THINGS_LISTED).map((thing) => (
          <button key={thing.key} type="button" onClick={() => inspectThing(thing.key)}>
            {thing.key} <small>{nounOf(thing)}</small>
          </button>
        ))}
      </div>
      {things.length > THINGS_LISTED && <p class="hint">and {things.length - THINGS_LISTED} more</p>}
    </Section>
  );
}
