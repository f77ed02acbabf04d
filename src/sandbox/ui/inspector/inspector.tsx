import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { AgentInsight, AgentView } from '../../../core/views.ts';
import type { Scene } from '../../../scene/index.ts';
import { inspectAgent, machineOf } from '../../../sim/index.ts';
import { type Change, countUpTo } from '../../session/history.ts';
import { inspect, inspectSquadOf } from '../../state.ts';
import { clock, describeEvent, describeOrder } from '../../wording.ts';
import { AgentName, Bar, IconButton, type Props, Section, StateBadge } from '../controls.tsx';
import { Components } from './components.tsx';
import { Diagram } from './diagram.tsx';
import { Conditions, Cover, Memory } from './mind.tsx';
import { ProfileNote, profileOf } from './profile.tsx';
import { type Definition, RuleCard } from './rules.tsx';
import { WhyNot } from './why-not.tsx';

const CHANGES_AT_ONCE = 5;

function Vitals({
  scene,
  agent,
  insight,
}: {
  scene: Scene;
  agent: AgentView;
  insight: AgentInsight | null;
}): JSX.Element {
  const isArmed = scene.agents.find(({ id }) => id === agent.id)?.weapon.damage !== 0;
  const facts = {
    Schedule: agent.schedule ?? 'none',
    Task: agent.task ?? 'none',
    ...(isArmed && {
      Stance: insight?.stance,
      Rounds: insight ? `${agent.ammo} + ${insight.spareRounds}` : agent.ammo,
    }),
    Medkits: insight?.medkits || null,
    Order: agent.order && describeOrder(scene, agent.order),
    Part: agent.part,
  };
  return (
    <dl class="facts">
      {Object.entries(facts).map(
        ([name, value]) =>
          (value ?? null) !== null && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** Its latest changes, newest first, each with its cause. */
function Why({
  session,
  changes,
  definition,
}: Props & { changes: readonly Change[]; definition?: Definition }): JSX.Element {
  const most = useSignal(CHANGES_AT_ONCE);
  return (
    <Section title="Why">
      {changes.length === 0 && <p class="hint">It has not decided anything yet.</p>}
      {changes
        .slice(-most.value)
        .map((change, i) => (
          <details key={Math.max(changes.length - most.value, 0) + i} class="change">
            <summary>
              <time>{clock(change.tick, true)}</time>
              <span>
                <b>{describeEvent(session.run.scene, change)}</b>
                <small>{session.causeOf(change)}</small>
              </span>
            </summary>
            <p>{change.because}</p>
            {definition && change.rule && (
              <RuleCard
                id={change.rule}
                definition={definition}
                held={change.conditions}
                glossary={session.glossariesAt(change.tick - 1).agents}
              />
            )}
            <p class="hint">Held then: {change.conditions.join(', ') || 'nothing'}</p>
            <button type="button" onClick={() => session.visit(change.tick)}>
              Go to {clock(change.tick, true)}
            </button>
          </details>
        ))
        .reverse()}
      {changes.length > most.value && (
        <button type="button" class="quiet" onClick={() => (most.value += 4 * CHANGES_AT_ONCE)}>
          Earlier changes
        </button>
      )}
    </Section>
  );
}

export function Inspector({ session, agent }: Props & { agent: AgentView }): JSX.Element {
  const { scene, history } = session.run;
  const frame = session.frame.value;
  const world = agent.present ? session.live?.world : undefined;
  const insight = world ? inspectAgent(world, agent.id) : null;
  const definition = world && machineOf(world, agent.id).definition;
  const glossary = session.glossariesAt(session.tick.value).agents;
  const all = history.changesOf(agent.id);
  const changes = all.slice(0, countUpTo(all, session.tick.value));
  const moves = changes.filter((change) => change.type === 'state');
  const choice = changes.findLast((change) => change.type === 'schedule');
  const reason = agent.schedule ? choice : moves.at(-1);
  const decision = history.decisionAt(agent.id, session.tick.value);
  const decided = decision?.doing === agent.schedule ? decision : undefined;
  const profile = profileOf(session, agent);
  const health = `${Math.ceil(agent.health)} of ${Math.round(agent.maxHealth)}`;
  return (
    <>
      <section class="section identity" aria-label="Selected agent">
        <header>
          <IconButton icon="left" label="All agents" onClick={() => inspect(null)} />
          <h2>
            <AgentName scene={scene} id={agent.id} />
          </h2>
          {agent.present ? <StateBadge state={agent.state[0]} /> : <small>not in the level</small>}
          <small class="grow">{agent.state.slice(1).map((name) => `› ${name} `)}</small>
          <Bar share={agent.health / agent.maxHealth} label={`Health ${health}`} />
          <small>{Math.ceil(agent.health)}</small>
        </header>
        <Vitals scene={scene} agent={agent} insight={insight} />
        {reason && (
          <p class="because" title={(decided ?? reason).because}>
            <b>Why {agent.schedule ?? agent.state[0]}?</b> {decided?.because ?? session.causeOf(reason)}
          </p>
        )}
        <div class="chips">
          <button type="button" onClick={() => inspectSquadOf(agent.id)}>
            Its squad's tactics and plan
          </button>
        </div>
      </section>
      {session.live && insight && (
        <WhyNot session={session} live={session.live} agent={agent} held={insight.conditions} />
      )}
      {definition && insight && (
        <Diagram
          title="States"
          definition={definition}
          state={agent.state}
          glossary={glossary}
          held={insight.conditions}
          moves={moves}
          chooser={choice?.rule ?? null}
          profile={profile}
          note={<ProfileNote isShown={profile !== undefined} />}
        />
      )}
      <Why session={session} changes={changes} definition={definition} />
      <Components session={session} values={insight?.components ?? agent.components} />
      {insight && <Conditions held={insight.conditions} glossary={glossary} />}
      {insight && <Memory scene={scene} frame={frame} insight={insight} />}
      {insight && <Cover scene={scene} agent={agent} insight={insight} />}
      {!session.live && <p class="section hint">A recording holds what happened and why, but no rules or memories.</p>}
    </>
  );
}
