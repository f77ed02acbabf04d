import { EntityManager, type NavMesh, Vector3 } from 'yuka';
import { randomStream } from '../../src/core/random.ts';
import { TICK_SECONDS } from '../../src/core/units.ts';
import type { Level } from '../../src/level/level.ts';
import type { Scene } from '../../src/scene/index.ts';
import { Fighter } from './yuka-fighter.ts';
import { createNavMesh, type Obstacle } from './yuka-level.ts';

/** The scene's agents in a plain Yuka fight: no doors, cover, hearing, roles or squads. */
export class YukaFight {
  manager = new EntityManager();
  navMesh: NavMesh;
  walls: Obstacle[];
  fighters: Fighter[];
  tick = 0;
  tickLimit: number;
  random = randomStream(0, 'fight');

  constructor(scene: Scene, level: Level, walls: Obstacle[]) {
    this.navMesh = createNavMesh(level, new Vector3(...scene.agents[0].at));
    this.walls = walls;
    this.tickLimit = scene.timeLimit / TICK_SECONDS;
    this.fighters = scene.agents.map((spec, place) => new Fighter(this, spec, place));
    for (const fighter of this.fighters) {
      fighter.meet(this.fighters.filter((other) => other.spec.team !== fighter.spec.team));
      this.manager.add(fighter);
    }
  }

  play(seed: number): { agentTicks: number; winner: string | null } {
    this.random = randomStream(seed, 'fight');
    this.tick = 0;
    for (const fighter of this.fighters) fighter.reset();
    let agentTicks = 0;
    for (; this.tick < this.tickLimit; this.tick++) {
      let winner: string | null = null;
      let contested = false;
      for (const { active, spec } of this.fighters) {
        if (!active) continue;
        winner ??= spec.team;
        contested ||= spec.team !== winner;
        agentTicks++;
      }
      if (!contested) return { agentTicks, winner };
      this.manager.update(TICK_SECONDS);
    }
    return { agentTicks, winner: null };
  }
}
