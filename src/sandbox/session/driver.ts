import type { Command, TimedCommand } from '../../core/commands.ts';
import { isFallen } from '../../core/definitions.ts';
import type { Heading, Point } from '../../core/vec3.ts';
import { inspectAgent, readAgent, type World } from '../../sim/index.ts';

export function isDriving({ type }: Command): boolean {
  return type === 'control' || type === 'steer' || type === 'fire' || type === 'use';
}

/** Coarse numbers make fewer and shorter commands. */
const coarse = (value: number): number => Math.round(value * 20) / 20 + 0;

export function coarsePoint([x, y, z]: Point): Point {
  return [coarse(x), coarse(y), coarse(z)];
}

export function isStanding({ present, state }: { present: boolean; state: readonly string[] }): boolean {
  return present && !isFallen(state[0]);
}

/** What the user's hands are asking of an agent, turned into commands once a tick. */
export class Driver {
  readonly agent: string;
  move: Heading = [0, 0];
  /** Where the pointer is. With none, shots go at the nearest enemy in view. */
  aim: { at: Point; target?: string } | null = null;
  crouch = false;
  #triggerHeld = false;
  #triggerPulled = false;
  #usePressed = false;
  #lastSteer = '';

  constructor(agent: string) {
    this.agent = agent;
  }

  /** A press that ends before the next tick still fires once. */
  trigger(held: boolean): void {
    this.#triggerHeld = held;
    this.#triggerPulled ||= held;
  }

  use(): void {
    this.#usePressed = true;
  }

  commands(world: World): Command[] {
    const { agent, crouch } = this;
    const [firing, using] = [this.#triggerHeld || this.#triggerPulled, this.#usePressed];
    this.#triggerPulled = this.#usePressed = false;
    const self = readAgent(world, agent);
    if (!isStanding(self)) return [];

    const aim = this.aim ?? (firing ? this.#nearestEnemy(world, self.pos, self.facing) : null);
    const [x, z] = aim ? [aim.at[0] - self.pos[0], aim.at[2] - self.pos[2]] : [0, 0];
    const length = Math.sqrt(x * x + z * z);
    const facing: { facing?: Heading } = length > 0.3 ? { facing: [coarse(x / length), coarse(z / length)] } : {};
    const steer: Command = {
      type: 'steer',
      agent,
      move: [coarse(this.move[0]), coarse(this.move[1])],
      crouch,
      ...facing,
    };
    const commands: Command[] = JSON.stringify(steer) === this.#lastSteer ? [] : [steer];
    this.#lastSteer = JSON.stringify(steer);
    if (firing && aim) {
      commands.push({ type: 'fire', agent, ...(aim.target ? { target: aim.target } : { at: coarsePoint(aim.at) }) });
    }
    if (using) commands.push({ type: 'use', agent });
    return commands;
  }

  #nearestEnemy(world: World, [x, y, z]: Point, facing: Heading): NonNullable<Driver['aim']> {
    const gap = ({ pos }: { pos: Point }): number => Math.hypot(pos[0] - x, pos[2] - z);
    const [enemy] = inspectAgent(world, this.agent)
      .beliefs.filter(({ visible, agent }) => visible && isStanding(readAgent(world, agent)))
      .sort((a, b) => gap(a) - gap(b));
    return enemy ? { at: enemy.pos, target: enemy.agent } : { at: [x + 10 * facing[0], y + 1.3, z + 10 * facing[1]] };
  }
}

/** Gives each agent that is still driven back to its brain, after the last command and no sooner than `tick`. */
export function withHandBacks(commands: readonly TimedCommand[], tick: number): readonly TimedCommand[] {
  const controls = new Map(commands.flatMap((each) => (each.type === 'control' ? [[each.agent, each.control]] : [])));
  const after = Math.max(tick, commands.findLast(isDriving)?.tick ?? 0);
  const driven = [...controls].filter(([, control]) => control === 'external');
  return [
    ...commands,
    ...driven.map(([agent]): TimedCommand => ({ type: 'control', agent, control: 'ai', tick: after })),
  ];
}
