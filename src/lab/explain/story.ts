import { RelationCode } from '../../components/codes.ts';
import { entitiesWith } from '../../components/membership.ts';
import type { SimEvent } from '../../core/events.ts';
import { TICKS_PER_SECOND } from '../../core/units.ts';
import type { Point } from '../../core/vec3.ts';
import { pointOf } from '../../mechanics/places.ts';
import { relationOfTeams } from '../../mechanics/relations.ts';
import { specOf } from '../../mechanics/report.ts';
import type { Follower } from '../ask/moments.ts';
import { doorNear, metresBetween, placeName } from './places.ts';
import type { TopicName } from './topics.ts';

/** Something that was so in a run, in the words by which runs are compared. */
export type Fact = [topic: TopicName, text: string, tick: number, agent: string | null];

/** One run as one team and its allies lived it. */
export interface Story {
  /** The names of the teams: it and its allies, and those hostile to it. */
  side: string[];
  foes: string[];
  facts: Fact[];
  firstFallAt: Point | null;
  /** The tactics that the team used. */
  tactics: string[];
  /** For each fall on the side: the agent's tree, and the rule whose schedule it was running. */
  fallRules: [tree: string, rule: string][];
  /** By role, each condition that held at some change of state or schedule. */
  held: [role: string, conditions: string[]][];
}

/** Seconds, at which times are cut into "before" and "after". */
const MARKS = [10, 15, 20, 30, 45, 60, 90, 120, 180];
const EARLY_ALARM = 10;
/** Metres to the nearest teammate on its feet. */
const ALONE = 10;
const LEFT_BEHIND = 20;
const MANY_FAILURES = 40;

/**
 * Gathers a story from a run's events. Most facts are from the opening, up to the side's first fall: after that, nearly
 * everything goes with losing.
 */
export class StoryRun {
  readonly run: Follower;
  readonly team: string;
  /** By the name of a team. */
  readonly side = new Set<string>();
  readonly foes = new Set<string>();
  /** How many of the side each enemy has knocked down, and when it first did. */
  readonly felledBy = new Map<string, { count: number; tick: number }>();
  /** Every fall on the side. */
  readonly falls: { agent: string; tick: number }[] = [];
  /** `heal ID` and `revive ID`, for whoever has done so for another. */
  readonly cared = new Set<string>();
  /** The tick at which each wave came, by its name. */
  readonly arrivals = new Map<string, number>();
  /** The team's latest tactic and plan, by squad. */
  readonly squadStates = { tactic: new Map<number, readonly string[]>(), plan: new Map<number, readonly string[]>() };
  readonly #facts = new Map<string, Fact>();
  readonly #topics = new Set<TopicName>();
  readonly #tactics = new Set<string>();
  readonly #fallRules: Story['fallRules'] = [];
  readonly #held = new Map<string, Set<string>>();
  readonly #failures = new Map<string, number>();
  #firstFallAt: Point | null = null;
  #isAnyoneDown = false;
  #isVaultOpen = false;

  constructor(run: Follower, team: string) {
    const { teams } = run.world.scene;
    const own = teams.findIndex(({ name }) => name === team);
    this.run = run;
    this.team = team;
    for (const [index, { name }] of teams.entries()) {
      const relation = relationOfTeams(run.world, own, index);
      if (relation === RelationCode.allied) this.side.add(name);
      if (relation === RelationCode.hostile) this.foes.add(name);
    }
  }

  note(topic: TopicName, text: string, tick: number, agent: string | null = null): void {
    this.#topics.add(topic);
    if (!this.#facts.has(text)) this.#facts.set(text, [topic, text, tick, agent]);
  }

  has(topic: TopicName): boolean {
    return this.#topics.has(topic);
  }

  #noteTime(topic: TopicName, what: string, tick: number, agent: string | null): void {
    for (const mark of MARKS) {
      this.note(topic, `${what} ${tick < mark * TICKS_PER_SECOND ? 'before' : 'after'} ${mark} s`, tick, agent);
    }
  }

  /** Infinite if it is the last of its squad on its feet. */
  #distanceToMates(agent: number): number {
    const { role, position, standing } = this.run.world.components;
    const mates = entitiesWith(standing).filter((other) => other !== agent && role.squad[other] === role.squad[agent]);
    return Math.min(...mates.map((mate) => metresBetween(pointOf(position, mate), pointOf(position, agent))));
  }

  #isPosted(agent: number): boolean {
    const { squad, role } = this.run.world.components;
    return squad.posted[role.squad[agent]] === 1;
  }

  #seeFirstFall(event: SimEvent & { type: 'fall' }, agent: number): void {
    const { world, doing } = this.run;
    const { tick, at, by } = event;
    const note = (topic: TopicName, text: string): void => this.note(topic, text, tick, event.agent);
    const first = `The first of ${this.team} to fall`;
    const [place, door, { schedule }] = [placeName(world.scene, at), doorNear(world.scene, at), doing[agent]];
    const squad = world.components.role.squad[agent] - world.lastAgent;
    this.#firstFallAt = at;
    note('anyFall', `One of ${this.team} falls`);
    if (!this.#isAnyoneDown) note('firstBlood', `One of ${this.team} falls before any enemy does`);
    note('who', `${first} is ${event.agent}`);
    note('where', `${first} is ${place}`);
    note('where', `${first} is ${event.agent}, ${place}`);
    if (door) note('door', `${first} is by the door "${door}"`);
    if (by) {
      note('attacker', `${first} is brought down by ${by}`);
      note('attacker', `${first} is brought down by ${by}, ${door ? `by the door "${door}"` : place}`);
      const attacker = this.run.specOf(by);
      if (attacker && attacker.wave >= 0)
        note('enemyWave', `${first} is brought down by wave ${attacker.wave + 1} of ${attacker.team}`);
    }
    if (schedule) {
      note('doing', `${first} is running ${schedule}`);
      note('doing', `${first} is ${event.agent}, running ${schedule}`);
    }
    const [tactic, plan] = [this.squadStates.tactic.get(squad)?.[0], this.squadStates.plan.get(squad)?.at(-1)];
    if (tactic && this.#tactics.has(tactic)) note('during', `${first} does so during the tactic ${tactic}`);
    if (plan) note('during', `${first} does so while the plan is at "${plan}"`);
    const apart = this.#distanceToMates(agent);
    if (apart > ALONE && apart < Infinity) note('alone', `${first} is over ${ALONE} m from any teammate`);
    this.#noteTime('fallTime', `${first} is down`, tick, event.agent);
  }

  #seeFall(event: SimEvent & { type: 'fall' }, agent: number): void {
    const { tick, by } = event;
    const { team, tree } = specOf(this.run.world, agent);
    if (this.side.has(team)) {
      if (!this.#firstFallAt) this.#seeFirstFall(event, agent);
      const { rule } = this.run.doing[agent];
      if (rule) this.#fallRules.push([tree, rule]);
      this.falls.push({ agent: event.agent, tick });
      if (by && this.side.has(this.run.specOf(by)?.team ?? '')) {
        this.note('friendlyFire', `${by} knocks down one of its own side`, tick, by);
      } else if (by) {
        const earlier = this.felledBy.get(by) ?? { count: 0, tick };
        this.felledBy.set(by, { ...earlier, count: earlier.count + 1 });
      }
    }
    this.#isAnyoneDown ||= this.side.has(team) || this.foes.has(team);
  }

  #seeFirstShot(shooter: string, agent: number, tick: number): void {
    const { world } = this.run;
    const at = pointOf(world.components.position, agent);
    this.note('contact', `The first shot is fired by ${shooter}`, tick, shooter);
    this.note('contact', `The first shot is fired ${placeName(world.scene, at)}`, tick, shooter);
    for (const member of entitiesWith(world.components.standing)) {
      const { id, team } = specOf(world, member);
      const apart = team === this.team && !this.#isPosted(member) ? this.#distanceToMates(member) : 0;
      if (apart > LEFT_BEHIND && apart < Infinity) {
        this.note('straggler', `${id} is over ${LEFT_BEHIND} m from any teammate when the shooting starts`, tick, id);
      }
    }
  }

  #seeAlarm({ tick, agent }: SimEvent & { type: 'alarm' }): void {
    this.note('anyAlarm', 'The alarm is raised', tick, agent);
    this.#noteTime('alarmTime', 'The alarm comes', tick, agent);
    if (tick < EARLY_ALARM * TICKS_PER_SECOND)
      this.note('earlyAlarm', `The alarm is raised in the first ${EARLY_ALARM} s`, tick, agent);
    if (this.run.world.scene.vaults.length > 0) {
      this.note(
        'alarmTime',
        `The alarm comes ${this.#isVaultOpen ? 'after a' : 'before any'} vault is open`,
        tick,
        agent,
      );
    }
    this.note('alarmBy', `The alarm is raised ${agent ? `by ${agent}` : 'from outside the level'}`, tick, agent);
  }

  #seeSquad(event: SimEvent & { type: 'tactic' | 'plan' }): void {
    const { team, squad = 1, to, tick } = event;
    if (this.side.has(team)) this.squadStates[event.type].set(squad, to);
    if (event.type === 'plan' || !this.run.world.game.tactics.some(({ name }) => name === to[0])) return;
    if (team === this.team) this.#tactics.add(to[0]);
    if (!this.#firstFallAt)
      this.note('tactic', `Team ${team} uses the tactic ${to[0]} before any of ${this.team} falls`, tick);
  }

  #seeOwn(event: SimEvent, id: string, role: string): void {
    const { tick } = event;
    const opening = `before any of ${this.team} falls`;
    if (event.type === 'schedule' || event.type === 'state') {
      const held = this.#held.get(role) ?? new Set<string>();
      this.#held.set(role, held);
      for (const condition of event.conditions) held.add(condition);
      if (event.conditions.includes('outOfAmmo')) this.note('noAmmo', `${id} runs out of ammunition`, tick, id);
      if (event.type === 'schedule' && event.to && !this.#firstFallAt)
        this.note('habit', `A ${role} runs ${event.to} ${opening}`, tick, id);
    } else if (event.type === 'fail') {
      const failure = `${event.schedule} with "${event.reason}"`;
      const times = (this.#failures.get(id + failure) ?? 0) + 1;
      this.#failures.set(id + failure, times);
      if (times === MANY_FAILURES)
        this.note('failing', `${id} fails ${failure} ${MANY_FAILURES} times or more`, tick, id);
      if (!this.#firstFallAt) this.note('habit', `A ${role} fails ${failure} ${opening}`, tick, id);
    } else if (event.type === 'stuck' || event.type === 'dithering' || event.type === 'cycle') {
      const fault = { stuck: 'gets stuck', dithering: 'dithers', cycle: 'goes round a cycle of states' }[event.type];
      this.note('fault', `${id} ${fault}`, tick, id);
    } else if (event.type === 'heal' || event.type === 'revive') {
      if (event.target !== id) this.cared.add(`${event.type} ${id}`);
    } else if (event.type === 'door' && event.open && !this.has('entry')) {
      this.note('entry', `The first door that ${this.team} opens is "${event.id}"`, tick, id);
    }
  }

  see(event: SimEvent, agent: number): void {
    const { world } = this.run;
    const spec = world.roster[agent];
    if (spec && this.side.has(spec.team)) this.#seeOwn(event, spec.id, spec.role);
    if (event.type === 'fall') this.#seeFall(event, agent);
    else if (event.type === 'shot' && !this.has('contact')) this.#seeFirstShot(event.agent, agent, event.tick);
    else if (event.type === 'alarm' && !this.has('anyAlarm')) this.#seeAlarm(event);
    else if (event.type === 'tactic' || event.type === 'plan') this.#seeSquad(event);
    else if (event.type === 'vault') this.#isVaultOpen = true;
    else if (event.type === 'wave') {
      const wave = `Wave ${event.wave + 1} of ${event.team}`;
      this.arrivals.set(wave, event.tick);
      if (this.foes.has(event.team) && !this.#isVaultOpen && world.scene.vaults.length > 0) {
        this.note('enemyWave', `${wave} arrives before any vault is open`, event.tick);
      }
    } else if (!this.#firstFallAt && world.game.eventTexts.has(event.type)) {
      const whose = spec ? ` for a ${spec.role} of team ${spec.team}` : '';
      this.note(
        'event',
        `There is a "${event.type}" event${whose} before any of ${this.team} falls`,
        event.tick,
        spec?.id,
      );
    }
  }

  finish(): Story {
    return {
      side: [...this.side],
      foes: [...this.foes],
      facts: [...this.#facts.values()],
      firstFallAt: this.#firstFallAt,
      tactics: [...this.#tactics],
      fallRules: this.#fallRules,
      held: [...this.#held].map(([role, conditions]) => [role, [...conditions]]),
    };
  }
}
