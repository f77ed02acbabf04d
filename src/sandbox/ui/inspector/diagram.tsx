import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { toGraph } from '../../../hfsm/diagram.ts';
import type { MachineDefinition } from '../../../hfsm/index.ts';
import type { RoleProfile } from '../../../lab/profile.ts';
import { rounded } from '../../../lab/wording.ts';
import { stateColour, wholePercent } from '../../wording.ts';
import { Section } from '../controls.tsx';
import { Needs } from './needs.tsx';
import { type Ring, ringsOf } from './rings.ts';
import { lineageOf, RuleFinder, type Standing } from './rules.tsx';

const WIDTH = 360;
const NODE_HEIGHT = 22;

interface Node {
  x: number;
  y: number;
  halfWidth: number;
}

/** Round an ellipse, so that no way passes through a third state. */
function layOut(states: string[]): { height: number; nodes: Map<string, Node> } {
  const count = states.length;
  const reach = count <= 2 ? 0 : count === 3 ? 26 : 8 * count * Math.max(1, count / 10);
  const start = count === 2 ? -Math.PI / 2 : 0;
  const height = 2 * reach + NODE_HEIGHT + 10;
  const nodes = states.map((name, i): [string, Node] => {
    const angle = start + (2 * Math.PI * i) / count;
    const x = WIDTH / 2 + (count <= 3 ? 100 : 136) * Math.sin(angle);
    const halfWidth = Math.min(50, 9 + name.length * (name === name.toUpperCase() ? 4.2 : 3.5));
    return [name, { x, y: height / 2 - reach * Math.cos(angle), halfWidth }];
  });
  return { height, nodes: new Map(nodes) };
}

/** Where the line from a node's middle toward a point leaves the node. */
function rim({ x, y, halfWidth }: Node, toX: number, toY: number): string {
  const share = Math.min((halfWidth + 3) / Math.abs(toX - x), (NODE_HEIGHT / 2 + 3) / Math.abs(toY - y), 1);
  return `${x + share * (toX - x)} ${y + share * (toY - y)}`;
}

/** Bowed toward the middle and to its right, so that a way and its return lie apart. */
function arc(from: Node, to: Node, height: number): string {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const x = 0.35 * (from.x + to.x) + 0.15 * WIDTH + (12 * (from.y - to.y)) / length;
  const y = 0.3 * (from.y + to.y) + 0.2 * height + (12 * (to.x - from.x)) / length;
  return `M${rim(from, x, y)}Q${x} ${y} ${rim(to, x, y)}`;
}

interface Move {
  from: readonly string[];
  to: readonly string[];
}

interface RingProps {
  ring: Ring;
  active: readonly string[];
  /** Its changes of state so far. */
  moves: readonly Move[];
  opened: readonly string[];
  onOpen: (state: string) => void;
  profile?: RoleProfile;
}

function RingPicture({
  ring: { parent, states, ways },
  active,
  moves,
  opened,
  onOpen,
  profile,
}: RingProps): JSX.Element {
  const { height, nodes } = layOut(states);
  const memberOn = (path: readonly string[] = []): string | undefined => states.find((state) => path.includes(state));
  const arrival = moves.findLast(({ from, to }) => memberOn(from) !== memberOn(to));
  const [now, last, open] = [active, arrival?.from, opened].map(memberOn);
  const draw = (from: string, to: string, kind: string): JSX.Element => (
    <path
      key={`${kind} ${from} ${to}`}
      class={kind}
      d={arc(nodes.get(from) as Node, nodes.get(to) as Node, height)}
      marker-end={`url(#arrow-${kind})`}
    />
  );
  return (
    <div class="ring" style={{ '--tone': stateColour(opened[0]) }}>
      {parent && <small>inside {parent}</small>}
      <div style={{ aspectRatio: `${WIDTH} / ${height}` }}>
        <svg viewBox={`0 0 ${WIDTH} ${height}`} aria-hidden="true">
          {ways.filter(({ from, own }) => own && from !== open).map(({ from, to }) => draw(from, to, 'other'))}
          {ways.filter(({ from }) => from === open).map(({ from, to }) => draw(from, to, 'out'))}
          {now && last && now !== last && draw(last, now, 'taken')}
        </svg>
        {[...nodes].map(([name, { x, y, halfWidth }]) => (
          <button
            key={name}
            type="button"
            class="node"
            title={name}
            aria-current={name === now}
            aria-pressed={name === open}
            style={{
              left: `${(100 * x) / WIDTH}%`,
              top: `${(100 * y) / height}%`,
              width: `${(200 * halfWidth) / WIDTH}%`,
              ...(!parent && { '--tone': stateColour(name) }),
            }}
            onClick={() => onOpen(name)}
          >
            {name}
          </button>
        ))}
        {profile &&
          [...nodes].map(([name, { x, y }]) => {
            const share = Object.hasOwn(profile.states, name) ? profile.states[name].share : 0;
            const place = { left: `${(100 * x) / WIDTH}%`, top: `${(100 * y) / height}%` };
            return (
              <span key={name} class="share" style={{ ...place, '--share': share }} title={`Share of time in ${name}`}>
                {share > 0 && share < 0.005 ? '<1%' : wholePercent(share)}
              </span>
            );
          })}
      </div>
    </div>
  );
}

const ARROWS = (
  <svg class="arrows" aria-hidden="true">
    {['other', 'out', 'taken'].map((kind) => (
      <marker
        key={kind}
        id={`arrow-${kind}`}
        class={kind}
        viewBox="0 0 8 8"
        refX="6"
        refY="4"
        markerWidth="7"
        markerHeight="7"
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <path d="M0 0l8 4-8 4z" />
      </marker>
    ))}
  </svg>
);

interface DiagramProps extends Standing {
  title: string;
  definition: MachineDefinition<never>;
  state: readonly string[];
  moves: readonly Move[];
  /** The id of the rule that chose its schedule. */
  chooser: string | null;
  /** What its role does over many runs, and the line that says so. */
  profile?: RoleProfile;
  note?: JSX.Element;
}

/** The machine one level at a time, open along the active path or along a state that the user picked. */
export function Diagram({
  title,
  definition,
  state: active,
  held,
  glossary,
  moves,
  chooser,
  profile,
  note,
}: DiagramProps): JSX.Element {
  const graph = useMemo(() => toGraph(definition), [definition]);
  const picked = useSignal<string | null>(null);
  const rulesShown = useSignal(false);
  const lineage = lineageOf(definition, picked.value === null ? active : [picked.value]);
  const opened = lineage.filter((name) => !definition.states[name].hidden);
  const rings = useMemo(() => ringsOf(graph, opened), [graph, opened.join()]);
  const owners = [
    ['global', definition.rules] as const,
    ...lineage.map((name) => [name, definition.states[name].rules] as const),
  ];
  function open(state: string): void {
    picked.value = state === picked.value ? null : state;
    rulesShown.value = true;
  }
  const back = picked.value !== null && (
    <button type="button" onClick={() => (picked.value = null)}>
      Follow the active state
    </button>
  );
  return (
    <Section title={title} aside={back || <small>thick arrow: how it got there</small>}>
      {ARROWS}
      {rings.map((ring) => (
        <RingPicture
          key={ring.parent}
          ring={ring}
          active={active}
          moves={moves}
          opened={opened}
          onOpen={open}
          profile={profile}
        />
      ))}
      {note}
      <details open={rulesShown.value} onToggle={({ currentTarget }) => (rulesShown.value = currentTarget.open)}>
        <summary>Rules in {opened.join(' › ')}, in order</summary>
        {rulesShown.value &&
          owners.flatMap(([owner, rules = []]) =>
            rules.map((rule, i) => {
              const id = `${owner}.${i + 1}`;
              const fires = profile?.rules.find((each) => each.id === id)?.fires;
              return (
                <div key={id} class="rule" aria-current={id === chooser}>
                  <code>{id}</code>
                  <div>
                    <b>{rule.go ? `→ ${rule.go}` : (rule.run ?? rule.do)}</b>
                    {rule.urgent && <small>urgent</small>}
                    {id === chooser && <small>chose its schedule</small>}
                    {fires !== undefined && (
                      <small>{fires === 0 ? 'never fires' : `fires ${rounded(fires)} a run`}</small>
                    )}
                    <Needs rule={rule} held={held} glossary={glossary} />
                  </div>
                </div>
              );
            }),
          )}
      </details>
      <RuleFinder label={`Look up a rule: ${title}`} definition={definition} held={held} glossary={glossary} />
    </Section>
  );
}
