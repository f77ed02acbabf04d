import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { count } from '../../../lab/wording.ts';
import { thingsAt } from '../../session/things.ts';
import { inspect, inspectSquadOf, squadShown } from '../../state.ts';
import { AgentName, Bar, lazy, type Props, Section, StateBadge } from '../controls.tsx';
import { Falls, useFalls, useMatters } from '../inspector/falls.tsx';
import { Inspector } from '../inspector/inspector.tsx';
import { ThingInspector, ThingList } from '../inspector/thing.tsx';

const SquadInspector = lazy(async () => (await import('../inspector/squad.tsx')).SquadInspector);

/** Of each team. Beyond this, the search finds the rest. */
const LISTED = 30;

export function Agents({ session }: Props): JSX.Element {
  const search = useSignal('');
  const { agents, teams } = session.frame.value;
  const [falls, matters] = [useFalls(session), useMatters(session)];
  const others = falls.filter((fall) => !matters(fall));
  const selected = agents.find(({ id }) => id === session.selected.value);
  if (selected?.id === squadShown.value) return <SquadInspector session={session} agent={selected} />;
  if (selected) return <Inspector key={selected.id} session={session} agent={selected} />;
  const things = thingsAt(session.run.scene, session.frame.value);
  const thing = things.find(({ key }) => key === session.selectedThing.value);
  if (thing) return <ThingInspector session={session} thing={thing} />;
  return (
    <>
      <div class="section">
        <p class="hint">Pick an agent, here or in the view, to see what it thinks and why.</p>
        {agents.length > LISTED && (
          <input
            type="search"
            aria-label="Find an agent"
            placeholder="Find an agent"
            value={search.value}
            onInput={({ currentTarget }) => (search.value = currentTarget.value)}
          />
        )}
        <Falls session={session} falls={falls.filter(matters)} />
        {others.length > 0 && (
          <details>
            <summary>{count(others.length, 'fall')} in teams with no medic</summary>
            <Falls session={session} falls={others} />
          </details>
        )}
      </div>
      {teams.map(({ name, doing }) => {
        const members = agents.filter(
          ({ team, id }) => team === name && id.toLowerCase().includes(search.value.toLowerCase()),
        );
        const first = members.find(({ present }) => present) ?? members[0];
        return (
          <Section key={name} title={name} aside={<small>{doing}</small>}>
            <div class="roster">
              {members.slice(0, LISTED).map(({ id, present, state, schedule, health, maxHealth }) => (
                <button key={id} type="button" class="quiet" aria-label={id} onClick={() => inspect(id)}>
                  <AgentName scene={session.run.scene} id={id} />
                  {present ? <StateBadge state={state[0]} /> : <small>not here</small>}
                  <small>{present && schedule}</small>
                  {present && <Bar share={health / maxHealth} label={`Health ${Math.ceil(health)}`} />}
                </button>
              ))}
            </div>
            {first && (
              <div class="chips">
                <button
                  type="button"
                  aria-label={`Tactics and plan of ${name}`}
                  onClick={() => inspectSquadOf(first.id)}
                >
                  Tactics and plan
                </button>
              </div>
            )}
            {members.length > LISTED && <p class="hint">and {members.length - LISTED} more</p>}
          </Section>
        );
      })}
      <ThingList things={things} />
    </>
  );
}
