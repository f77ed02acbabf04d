import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useId, useMemo } from 'preact/hooks';
import type { Command, Order, TimedCommand } from '../../../core/commands.ts';
import type { Point } from '../../../core/vec3.ts';
import { count } from '../../../lab/wording.ts';
import { listParams, withOverrides } from '../../../scene/index.ts';
import { coarsePoint, isDriving, isStanding } from '../../session/driver.ts';
import { listedThings } from '../../session/things.ts';
import { attempt, extras, placeWanted } from '../../state.ts';
import { clock, describeCommand } from '../../wording.ts';
import { IconButton, type Props, Section, Select } from '../controls.tsx';
import { Odds } from './odds.tsx';

const ORDER_NAMES: Record<Order, string> = {
  hold: 'hold',
  cue: 'stop holding',
  follow: 'follow the leader',
  goTo: 'go to…',
  guard: 'guard…',
  use: 'use…',
  free: 'act freely',
};
const LISTED = 200;

/** The choice if it is still on offer, or else the first that is. */
function chosen(choice: string, options: [string, string][]): string {
  return (options.find(([value]) => value === choice) ?? options[0])?.[0] ?? '';
}

function OrderForm({ session }: Props): JSX.Element {
  const [who, what, object] = [useSignal(''), useSignal<Order>('hold'), useSignal('')];
  const { scene } = session.run;
  const standing = session.frame.value.agents.filter(isStanding).slice(0, LISTED);
  const hearers = [
    ...scene.teams.map(({ name }): [string, string] => [JSON.stringify({ team: name }), `all of ${name}`]),
    ...standing.map(({ id }): [string, string] => [JSON.stringify({ agent: id }), id]),
  ];
  const hearer: { team?: string; agent?: string } = JSON.parse(chosen(who.value, hearers));
  const team = hearer.team ?? standing.find(({ id }) => id === hearer.agent)?.team;
  const named = (things: { id: string }[]): [string, string][] => things.map(({ id }) => [id, id]);
  const places = [...scene.labels.map(({ text, at }) => ({ id: text, at })), ...scene.vaults, ...scene.exits];
  const kinds = session.live?.world.catalogue.words.things;
  const usable = listedThings(scene).flatMap(({ kind, entry }) => (kinds?.get(kind.name)?.use ? entry : []));
  const order = what.value;
  const objects: Partial<Record<Order, [string, string][]>> = {
    guard: named(standing.filter((agent) => agent.team === team && agent.id !== hearer.agent)),
    use: named([...usable, ...scene.level.doors]),
    goTo: [['', 'a place that I click'], ...places.map(({ id }, i): [string, string] => [String(i), id])],
  };
  const options = objects[order];
  const target = chosen(object.value, options ?? []);

  function give(): void {
    const command: Command = { type: 'order', order, ...hearer };
    const sendTo = (at: Point): void => session.send({ ...command, at: coarsePoint(at), stay: true });
    if (order !== 'goTo') session.send(options ? { ...command, target } : command);
    else if (target) sendTo(places[Number(target)].at);
    else placeWanted.value = sendTo;
  }

  return (
    <Section title="Give an order">
      <div class="row">
        <Select
          label="Who"
          value={JSON.stringify(hearer)}
          options={hearers}
          onChange={(value) => (who.value = value)}
        />
        <Select
          label="Order"
          value={order}
          options={Object.entries(ORDER_NAMES) as [Order, string][]}
          onChange={(value) => (what.value = value)}
        />
        {options && (
          <Select label="Target" value={target} options={options} onChange={(value) => (object.value = value)} />
        )}
        <button type="button" onClick={() => attempt(give)}>
          Give
        </button>
      </div>
    </Section>
  );
}

function ParameterForm({ session }: Props): JSX.Element {
  const scene = session.sceneNow.value;
  const parameters = useMemo(() => listParams(scene, extras.plugins), [scene]);
  const [path, value, list] = [useSignal(''), useSignal(''), useId()];
  const find = (): (typeof parameters)[number] | undefined => parameters.find((each) => each.path === path.value);
  const known = find();
  const choices = known?.range?.filter((end) => typeof end === 'string') ?? [];

  function submit(event: Event): void {
    event.preventDefault();
    void attempt(() => {
      // This gives the path its one spelling and the value its type.
      const { overrides } = withOverrides({ ...scene, overrides: {} }, { [path.value]: value.value }, extras.plugins);
      for (const [exact, typed] of Object.entries(overrides)) session.send({ type: 'set', path: exact, value: typed });
    });
  }

  return (
    <Section title="Change a parameter">
      <form class="row" onSubmit={submit}>
        <label class="field widest">
          <span>Parameter</span>
          <input
            required
            list={list}
            placeholder="type to search: medic, damage…"
            value={path.value}
            onInput={({ currentTarget }) => {
              path.value = currentTarget.value;
              value.value = String(find()?.value ?? '');
            }}
          />
        </label>
        <label class="field">
          <span>Value</span>
          <input
            required
            list={`${list}-values`}
            value={value.value}
            onInput={({ currentTarget }) => (value.value = currentTarget.value)}
          />
        </label>
        <button type="submit">Set</button>
        <datalist id={list}>
          {parameters.map((each) => (
            <option key={each.path} value={each.path} />
          ))}
        </datalist>
        <datalist id={`${list}-values`}>
          {choices.map((choice) => (
            <option key={choice} value={choice} />
          ))}
        </datalist>
      </form>
      {known && (
        <p class="hint">
          Now {String(known.value ?? 'mixed')} {known.unit}
          {known.range && `; takes ${known.range.join(choices.length > 0 ? ', ' : ' to ')}`}
        </p>
      )}
    </Section>
  );
}

function Changes({ session }: Props): JSX.Element | null {
  const commands = session.commands.value;
  const driven = commands.filter(isDriving);
  const rows: [string, TimedCommand[]][] = commands
    .filter((each) => !isDriving(each))
    .map((each) => [describeCommand(session.run.scene, each), [each]]);
  if (driven.length > 0) rows.push([`Leading by hand (${count(driven.length, 'command')})`, driven]);
  if (rows.length === 0) return null;
  return (
    <Section title="Your changes">
      <ul class="changes">
        {rows.slice(-LISTED).map(([text, group], i) => (
          <li key={i}>
            <time>{clock(group[0].tick)}</time>
            <span class="grow">{text}</span>
            <IconButton icon="close" label={`Undo: ${text}`} onClick={() => attempt(() => session.withdraw(group))} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Intro({ session }: Props): JSX.Element {
  return (
    <p class="section hint">
      {session.atEnd.value
        ? 'The run is over. Go back along the timeline to change it.'
        : `Change something at ${clock(session.tick.value)}, and the run takes a new course from there.`}
    </p>
  );
}

export function WhatIf({ session }: Props): JSX.Element {
  return (
    <>
      <Intro session={session} />
      <OrderForm session={session} />
      <ParameterForm session={session} />
      <Changes session={session} />
      <Odds session={session} />
    </>
  );
}
