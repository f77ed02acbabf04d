import type { JSX } from 'preact';
import type { Point } from '../../../core/vec3.ts';
import type { AgentInsight, AgentView, Frame } from '../../../core/views.ts';
import type { Scene } from '../../../scene/index.ts';
import { type Glossary, meaningOf } from '../../session/meanings.ts';
import type { Overlay } from '../../session/moment.ts';
import { distinctName } from '../../session/names.ts';
import { overlays, toggleOverlay } from '../../state.ts';
import { distance } from '../../view/draw/ink.ts';
import { wholePercent } from '../../wording.ts';
import { AgentName, Section } from '../controls.tsx';

const CANDIDATES_SHOWN = 4;

const metres = (a: Point, b: Point): string => `${distance(a, b).toFixed(1)} m`;

function ShowInView({ overlay }: { overlay: Overlay }): JSX.Element {
  return (
    <button
      type="button"
      aria-label={`Show ${overlay} in the view`}
      aria-pressed={overlays.value.has(overlay)}
      onClick={() => toggleOverlay(overlay)}
    >
      Show in view
    </button>
  );
}

export function Conditions({ held, glossary }: { held: readonly string[]; glossary: Glossary }): JSX.Element {
  return (
    <Section title="Conditions">
      <span class="chips">
        {held.map((name) => (
          <span key={name} class="chip" title={meaningOf(name, glossary)}>
            {name}
          </span>
        ))}
      </span>
      <details>
        <summary>What these mean</summary>
        <dl class="meanings">
          {held.map((name) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{meaningOf(name, glossary)}</dd>
            </div>
          ))}
        </dl>
      </details>
    </Section>
  );
}

export function Memory({ scene, frame, insight }: { scene: Scene; frame: Frame; insight: AgentInsight }): JSX.Element {
  return (
    <Section title="Memory" aside={<ShowInView overlay="beliefs" />}>
      {insight.beliefs.length === 0 ? (
        <p class="hint">It knows of no enemy.</p>
      ) : (
        <table>
          <thead>
            <tr>
              <th>Enemy</th>
              <th>How</th>
              <th>Sure</th>
              <th>Off by</th>
            </tr>
          </thead>
          <tbody>
            {insight.beliefs.map(({ agent, source, visible, age, awareness, pos }) => (
              <tr key={agent}>
                <td>
                  <AgentName scene={scene} id={agent} /> {agent === insight.target && <small>target</small>}
                </td>
                <td>{visible ? 'in view' : `${source} ${age.toFixed(0)} s ago`}</td>
                <td>{wholePercent(awareness)}</td>
                <td>{metres(pos, frame.agents.find(({ id }) => id === agent)?.pos ?? pos)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Section>
  );
}

interface CoverProps {
  scene: Scene;
  agent: AgentView;
  insight: AgentInsight;
}

export function Cover({ scene, agent, insight: { cover, target } }: CoverProps): JSX.Element {
  const shown = cover.filter(({ held }, rank) => held || rank < CANDIDATES_SHOWN);
  const factors = Object.keys(shown[0]?.factors ?? {}).filter((name) => shown.some((each) => each.factors[name] !== 0));
  const largest = Math.max(...shown.flatMap((each) => Object.values(each.factors).map(Math.abs)));
  const row = (name: string, cell: (candidate: (typeof shown)[number]) => JSX.Element): JSX.Element => (
    <tr key={name}>
      <th>{name}</th>
      {shown.map(cell)}
    </tr>
  );
  return (
    <Section title="Cover" aside={<ShowInView overlay="cover" />}>
      {shown.length === 0 ? (
        <p class="hint">
          {target
            ? `No free cover nearby suits a fight with ${distinctName(scene, target)}.`
            : 'It has no target to take cover from.'}
        </p>
      ) : (
        <table class="scores">
          <thead>
            {row(`best of ${cover.length}`, (each) => (
              <th>
                #{cover.indexOf(each) + 1} {each.held ? 'held' : each.low ? 'low' : 'high'}
                <br />
                {metres(each.pos, agent.pos)}
              </th>
            ))}
          </thead>
          <tbody>
            {factors.map((name) =>
              row(name, ({ factors: { [name]: value } }) => (
                <td class={value < 0 ? 'minus' : 'plus'} style={{ '--share': `${(45 * Math.abs(value)) / largest}%` }}>
                  {value > 0 && '+'}
                  {value.toFixed(1)}
                </td>
              )),
            )}
          </tbody>
          <tfoot>
            {row('score', ({ score }) => (
              <td>{score.toFixed(1)}</td>
            ))}
          </tfoot>
        </table>
      )}
    </Section>
  );
}
