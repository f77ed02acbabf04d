import { signal } from '@preact/signals';
import type { ComponentChildren, ComponentType, JSX, TargetedMouseEvent } from 'preact';
import { useEffect, useId } from 'preact/hooks';
import type { Scene } from '../../scene/index.ts';
import { shortName } from '../session/names.ts';
import type { Session } from '../session/session.ts';
import { report } from '../state.ts';
import { teamStyle } from '../view/palette.ts';
import { stateColour } from '../wording.ts';

export interface Props {
  session: Session;
}

const ICONS = {
  play: 'M7 4.5v15l12-7.5z',
  pause: 'M8 5v14M16 5v14',
  back: 'M7 6v12M18 6v12l-8-6z',
  forward: 'M17 6v12M6 6v12l8-6z',
  restart: 'M4 4v5h5M4.6 9A8 8 0 1 1 4 13',
  dice: 'M5 4h14l1 1v14l-1 1H5l-1-1V5zM8.5 8.5h.01M15.5 15.5h.01M12 12h.01M15.5 8.5h.01M8.5 15.5h.01',
  close: 'M6 6l12 12M18 6L6 18',
  left: 'M15 5l-7 7 7 7',
  share: 'M10 14a4 4 0 0 0 6 0l3.5-3.5a4.2 4.2 0 0 0-6-6L12 6M14 10a4 4 0 0 0-6 0l-3.5 3.5a4.2 4.2 0 0 0 6 6L12 18',
  menu: 'M4 7h16M4 12h16M4 17h16',
  layers: 'M12 4l9 5-9 5-9-5zM3 14.5l9 5 9-5',
  lanes: 'M4 6h9M16 6h4M4 12h4M11 12h9M4 18h12',
  aim: 'M12 5a7 7 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6',
  logo: 'M12 2a10 10 0 1 0 .01 0M12 9a3 3 0 1 0 .01 0M12 6v3M12 15v3M6 12h3M15 12h3',
};

export function Icon({ name }: { name: keyof typeof ICONS }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

export function IconButton(props: {
  icon: keyof typeof ICONS;
  label: string;
  onClick: () => void;
  class?: string;
}): JSX.Element {
  return (
    <button
      type="button"
      class={`square ${props.class ?? 'quiet'}`}
      aria-label={props.label}
      title={props.label}
      onClick={props.onClick}
    >
      <Icon name={props.icon} />
    </button>
  );
}

/** A button that opens a card beneath itself. The browser closes it on Escape or a click elsewhere. */
export function Menu(props: { icon: keyof typeof ICONS; label: string; children: ComponentChildren }): JSX.Element {
  const id = useId();
  function place({ currentTarget }: TargetedMouseEvent<HTMLButtonElement>): void {
    const { bottom, right } = currentTarget.getBoundingClientRect();
    const { style } = document.getElementById(id) as HTMLElement;
    style.inset = `${bottom + 6}px ${innerWidth - right}px auto auto`;
    style.maxHeight = `${innerHeight - bottom - 14}px`;
  }
  return (
    <>
      <button type="button" popovertarget={id} aria-label={props.label} onClick={place}>
        <Icon name={props.icon} />
        <span class="wide-only">{props.label}</span>
      </button>
      <div id={id} popover="auto" class="menu">
        {props.children}
      </div>
    </>
  );
}

interface SelectProps<Value extends string> {
  label: string;
  value: Value;
  /** Each a value, or a value and its text. */
  options: readonly (Value | readonly [Value, string])[];
  onChange: (value: Value) => void;
  /** Leaves the label to screen readers. */
  bare?: boolean;
}

export function Select<Value extends string>({
  label,
  value,
  options,
  onChange,
  bare,
}: SelectProps<Value>): JSX.Element {
  return (
    <label class="field">
      {!bare && <span>{label}</span>}
      <select aria-label={label} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}>
        {options.map((option) => {
          const [key, text] = typeof option === 'string' ? [option, option] : option;
          return (
            <option key={key} value={key}>
              {text}
            </option>
          );
        })}
      </select>
    </label>
  );
}

export function Section(props: { title: string; aside?: ComponentChildren; children: ComponentChildren }): JSX.Element {
  return (
    <section class="section" aria-label={props.title}>
      <header>
        <h3>{props.title}</h3>
        {props.aside}
      </header>
      {props.children}
    </section>
  );
}

export function TeamMark({ scene, team }: { scene: Scene; team: string | undefined }): JSX.Element {
  const { colour, symbol } = teamStyle(scene, team);
  return (
    <span class="team-mark" style={{ color: colour }} role="img" aria-label={team}>
      {symbol}
    </span>
  );
}

export function AgentName({ scene, id }: { scene: Scene; id: string }): JSX.Element {
  const team = scene.agents.find((agent) => agent.id === id)?.team;
  return (
    <span class="agent-name" title={id}>
      {team !== undefined && <TeamMark scene={scene} team={team} />} {shortName(scene, id)}
    </span>
  );
}

export function StateBadge({ state }: { state: string }): JSX.Element {
  return (
    <span class="state-badge" style={{ '--tone': stateColour(state) }}>
      {state}
    </span>
  );
}

export function Bar({ share, label }: { share: number; label: string }): JSX.Element {
  return (
    <span class="bar" role="img" aria-label={label} title={label}>
      <span style={{ width: `${100 * Math.max(0, Math.min(share, 1))}%` }} />
    </span>
  );
}

/** A component whose code is fetched when it is first shown. */
export function lazy<Given extends object>(fetch: () => Promise<ComponentType<Given>>): ComponentType<Given> {
  const loaded = signal<ComponentType<Given> | null>(null);
  return (props) => {
    useEffect(() => {
      fetch().then((component) => {
        loaded.value = component;
      }, report);
    }, []);
    const Loaded = loaded.value;
    return Loaded ? <Loaded {...props} /> : <p class="hint">Loading…</p>;
  };
}
