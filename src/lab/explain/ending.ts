import { entitiesWith } from '../../components/membership.ts';
import { TICKS_PER_SECOND } from '../../core/units.ts';
import type { AgentResult, RunResult } from '../../core/views.ts';
import { sum } from '../numbers.ts';
import { doorNear, placeName } from './places.ts';
import type { StoryRun } from './story.ts';

// The facts of a story that only its whole length shows.

const FEWEST_SHOTS = 5;
/** Of the share of shots with which the rest of its side hits. */
const POOR_AIM = 0.35;
/** Of the mean distance that its teammates walk. */
const HARDLY_MOVES = 0.15;
/** Seconds after the last of the others has fallen. */
const TOO_LATE = 45;

function noteRoutes(story: StoryRun): void {
  const { scene, components } = story.run.world;
  const { squad } = components;
  for (const [index, { name, approaches }] of scene.teams.entries()) {
    const first = entitiesWith(squad).find((each) => squad.team[each] === index);
    if (approaches.length < 2 || first === undefined || squad.posted[first]) continue;
    const end = approaches[squad.approach[first]].at(-1) ?? [0, 0, 0];
    const door = doorNear(scene, end);
    const way = `approach ${squad.approach[first] + 1}, which ends ${door ? `at the door "${door}"` : placeName(scene, end)}`;
    story.note('route', `Team ${name} takes ${way}`, 0);
  }
}

function noteWaves(story: StoryRun, { ticks, agents }: RunResult): void {
  const { scene, wave } = story.run.world;
  const all = scene.teams.flatMap(({ name, waves }) => waves.map((each, index) => ({ ...each, team: name, index })));
  for (const [place, { team, index, trigger, delay }] of all.entries()) {
    if (!story.side.has(team)) continue;
    const name = `Wave ${index + 1} of ${team}`;
    const late = `${name} (${delay} s after the ${trigger}) comes too late: the run is over, or all its side have been down for ${TOO_LATE} s`;
    const arrival = story.arrivals.get(name);
    if (trigger === 'alarm' && !story.has('anyAlarm')) story.note('noAlarm', 'The alarm is never raised', ticks);
    if (wave.arrivesAt[place] > 0) story.note('lateWave', late, ticks);
    if (arrival === undefined) continue;
    const earlier = agents.filter(({ id }) => {
      const spec = story.run.specOf(id);
      if (!spec || !story.side.has(spec.team)) return false;
      return spec.wave < 0 || (story.arrivals.get(`Wave ${spec.wave + 1} of ${spec.team}`) ?? Infinity) < arrival;
    });
    const isLongDown = ({ id }: AgentResult): boolean =>
      (story.falls.findLast(({ agent }) => agent === id)?.tick ?? Infinity) + TOO_LATE * TICKS_PER_SECOND < arrival;
    if (earlier.length > 0 && earlier.every(isLongDown)) story.note('lateWave', late, arrival);
  }
}

function noteCare(story: StoryRun, { id, role, team }: AgentResult, mates: AgentResult[]): void {
  // The role's own kit counts too, since having none may be the fault.
  const kits = [story.run.specOf(id), story.run.world.catalogue.roles[role]];
  if (!kits.some((kit) => kit && 'medkits' in kit && Number(kit.medkits) > 0)) return;
  const fall = story.falls.find(({ agent }) => agent !== id && story.run.specOf(agent)?.team === team);
  const [healed, revived] = ['heal', 'revive'].map((deed) => story.cared.has(`${deed} ${id}`));
  const isAnyHurt = mates.some(({ damageTaken, maxHealth }) => damageTaken > maxHealth / 2);
  if (isAnyHurt && !healed && !revived)
    story.note('noCare', `${id} heals and revives nobody, though teammates are hurt`, fall?.tick ?? 0, id);
  if (isAnyHurt && !healed)
    story.note('noHealing', `${id} heals nobody, though teammates are hurt`, fall?.tick ?? 0, id);
  if (fall && !revived) story.note('noReviving', `${id} revives nobody, though teammates fall`, fall.tick, id);
}

function noteMembers(story: StoryRun, { agents }: RunResult): void {
  const { world } = story.run;
  const side = agents.filter(({ team, state }) => story.side.has(team) && state !== null);
  const total = (some: AgentResult[], figure: 'shots' | 'hits' | 'distance'): number =>
    sum(some.map((agent) => agent[figure]));
  const [shots, hits, distance] = (['shots', 'hits', 'distance'] as const).map((figure) => total(side, figure));
  for (const agent of side) {
    const { id } = agent;
    const entity = story.run.entityOf(id);
    if (world.components.role.external[entity]) continue;
    const tick = story.falls[0]?.tick ?? 0;
    noteCare(
      story,
      agent,
      side.filter((other) => other !== agent && other.team === agent.team),
    );
    if (agent.shots === 0 && story.has('contact') && story.run.specOf(id)?.wave === -1)
      story.note('noShots', `${id} fires no shot`, tick, id);
    const others = { shots: shots - agent.shots, hits: hits - agent.hits };
    if (agent.shots >= FEWEST_SHOTS && agent.hits * others.shots < POOR_AIM * others.hits * agent.shots) {
      story.note('misses', `${id} hits far less often than its teammates`, tick, id);
    }
    const isPosted = world.components.squad.posted[world.components.role.squad[entity]];
    if (!isPosted && agent.distance * (side.length - 1) < HARDLY_MOVES * (distance - agent.distance)) {
      story.note('still', `${id} hardly moves, while its teammates do`, tick, id);
    }
  }
}

export function noteEnding(story: StoryRun, result: RunResult): void {
  const { world } = story.run;
  noteRoutes(story);
  noteWaves(story, result);
  noteMembers(story, result);
  const foes = result.agents.filter(({ team }) => story.foes.has(team));
  for (const [enemy, { count, tick }] of story.felledBy) {
    // Of few enemies, one is bound to do much of it.
    const isMost = count >= 2 && count >= story.falls.length * Math.max(0.4, 2.5 / foes.length);
    if (isMost) story.note('killer', `${enemy} alone does a large part of knocking down ${story.team}`, tick, enemy);
  }
  if (result.reason !== 'timeout') return;
  const [plan] = story.squadStates.plan.values();
  const stage = plan ? `, with the plan of ${story.team} at "${plan.at(-1)}"` : '';
  story.note('timeout', `Time runs out at ${world.scene.timeLimit} s${stage}`, result.ticks);
}
