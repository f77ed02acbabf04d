import { Life, NOBODY } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { STRIKES } from '../mechanics/arms.ts';
import { Blow, harm } from '../mechanics/harm.ts';
import { isWithinView } from '../mechanics/reach.ts';
import { emit, idOf } from '../mechanics/report.ts';

/** A victim that has stepped further off than this by the time the blow lands is missed. */
const REACH = 2.2;

const blow = new Blow();

export function landBlows(world: World): void {
  const { melee, position, health, senses } = world;
  const now = world.run.tick[0];
  for (let agent = 1; agent <= world.lastAgent; agent++) {
    const victim = melee.victim[agent];
    if (victim === NOBODY || melee.landsAt[agent] !== now || health.life[agent] !== Life.standing) continue;
    if (health.life[victim] !== Life.standing || !isWithinView(world, position, agent, position, victim, REACH))
      continue;
    const strike = STRIKES[melee.move[agent]];
    blow.amount = strike.damage;
    harm(world, victim, blow, agent);
    senses.grazedBy[victim] = agent;
    senses.reactsAt[victim] = Math.max(senses.reactsAt[victim], now + strike.stagger);
    if (world.listening)
      emit(world, {
        type: 'melee',
        agent: idOf(world, agent),
        target: idOf(world, victim),
        move: strike.name,
        damage: blow.amount,
      });
  }
}
