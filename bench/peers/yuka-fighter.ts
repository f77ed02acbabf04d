import {
  FollowPathBehavior,
  GameEntity,
  type MemoryRecord,
  MemorySystem,
  type Polygon,
  State,
  StateMachine,
  Vector3,
  Vehicle,
  Vision,
} from 'yuka';
import type { AgentSpec } from '../../src/core/definitions.ts';
import { EYE_HEIGHT, TICK_SECONDS } from '../../src/core/units.ts';
import type { YukaFight } from './yuka-fight.ts';

const FIELD_OF_VIEW = (140 * Math.PI) / 180;
const MEMORY_SECONDS = 5;
const HIT_CHANCE = 0.4;
/** A route that has taken this long is given up: a steered vehicle can catch on a corner. */
const ROUTE_TICKS = 600;

const scratch = new Vector3();

class Patrol extends State {
  enter(fighter: Fighter): void {
    const { navMesh, random } = fighter.fight;
    fighter.walkTo(navMesh.regions[Math.floor(random() * navMesh.regions.length)].centroid);
  }

  execute(fighter: Fighter): void {
    if (fighter.target) fighter.brain.changeTo(fighter.target.visible ? 'shoot' : 'chase');
    else if (fighter.hasArrived()) this.enter(fighter);
  }
}

class Chase extends State {
  enter(fighter: Fighter): void {
    fighter.walkTo(fighter.target.lastSensedPosition);
  }

  execute(fighter: Fighter): void {
    if (!fighter.target) fighter.brain.changeTo('patrol');
    else if (fighter.target.visible) fighter.brain.changeTo('shoot');
  }
}

class Shoot extends State {
  enter(fighter: Fighter): void {
    fighter.follow.active = false;
    fighter.velocity.set(0, 0, 0);
  }

  execute(fighter: Fighter): void {
    const { target, fight, spec } = fighter;
    if (!target?.visible) {
      fighter.brain.changeTo(target ? 'chase' : 'patrol');
      return;
    }
    const enemy = target.entity;
    fighter.rotateTo(scratch.set(enemy.position.x, fighter.position.y, enemy.position.z), TICK_SECONDS);
    if (fight.tick < fighter.nextShot) return;
    fighter.nextShot = fight.tick + 1 / (spec.weapon.shotsPerSecond * TICK_SECONDS);
    if (fight.random() < HIT_CHANCE) enemy.health -= spec.weapon.damage;
    if (enemy.health <= 0) enemy.active = false;
  }
}

const STATES = new Map([
  ['patrol', new Patrol()],
  ['chase', new Chase()],
  ['shoot', new Shoot()],
]);

export class Fighter extends Vehicle {
  brain = new StateMachine(this);
  memory = new MemorySystem(this);
  head = new GameEntity();
  vision = new Vision(this.head);
  follow = new FollowPathBehavior(undefined, 0.4);
  lastPosition = new Vector3();
  target: MemoryRecord | null = null;
  region: Polygon | null = null;
  health = 0;
  nextShot = 0;
  routeDeadline = 0;
  fight: YukaFight;
  spec: AgentSpec;
  place: number;

  constructor(fight: YukaFight, spec: AgentSpec, place: number) {
    super();
    this.fight = fight;
    this.spec = spec;
    this.place = place;
    this.maxSpeed = spec.speed;
    // A light vehicle keeps close to its path.
    this.mass = 0.1;
    this.head.position.y = EYE_HEIGHT;
    this.head.active = false;
    this.add(this.head);
    this.vision.range = spec.sightRange;
    this.vision.fieldOfView = FIELD_OF_VIEW;
    this.vision.obstacles = fight.walls;
    this.steering.add(this.follow);
    this.brain.states = STATES;
  }

  meet(enemies: Fighter[]): void {
    for (const enemy of enemies) this.memory.createRecord(enemy);
  }

  reset(): void {
    const { navMesh } = this.fight;
    this.position.set(...this.spec.at);
    this.region = navMesh.getRegionForPoint(this.position, 1);
    this.velocity.set(0, 0, 0);
    this.active = true;
    this.health = this.spec.health;
    this.nextShot = 0;
    this.target = null;
    for (const record of this.memory.records) record.timeLastSensed = -Infinity;
    this.brain.changeTo('patrol');
  }

  walkTo(goal: Vector3): void {
    const { path } = this.follow;
    path.clear();
    const corners = this.fight.navMesh.findPath(this.position, goal);
    for (const corner of corners) path.add(corner);
    this.follow.active = corners.length > 0;
    this.routeDeadline = this.fight.tick + ROUTE_TICKS;
  }

  hasArrived(): boolean {
    const { active, path } = this.follow;
    return (
      !active ||
      this.fight.tick > this.routeDeadline ||
      (path.finished() && path.current().squaredDistanceTo(this.position) < 1)
    );
  }

  /** Looks for every enemy, and targets the nearest in sight, or else the nearest remembered. */
  look(): void {
    const now = this.fight.tick * TICK_SECONDS;
    let best = Infinity;
    this.target = null;
    for (const record of this.memory.records) {
      const enemy = record.entity;
      if (!enemy.active) continue;
      scratch.copy(enemy.position).y += EYE_HEIGHT;
      record.visible = this.vision.visible(scratch);
      if (record.visible) {
        record.timeLastSensed = now;
        record.lastSensedPosition.copy(enemy.position);
      }
      if (now - record.timeLastSensed > MEMORY_SECONDS) continue;
      const rank = this.position.squaredDistanceTo(record.lastSensedPosition) + (record.visible ? 0 : 1e6);
      if (rank >= best) continue;
      best = rank;
      this.target = record;
    }
  }

  update(delta: number): this {
    if ((this.fight.tick + this.place) % 2 === 0) this.look();
    this.brain.update();
    if (!this.follow.active) return this;
    this.lastPosition.copy(this.position);
    super.update(delta);
    this.region = this.fight.navMesh.clampMovement(this.region, this.lastPosition, this.position, this.position);
    this.position.y -= this.region.distanceToPoint(this.position) * 0.2;
    return this;
  }
}
