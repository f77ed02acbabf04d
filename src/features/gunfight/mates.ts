// The squadmates and allies that one agent weighs a spot against, each where it means to stand.
import {
  areAllied,
  centimetresBetween,
  findNear,
  headingBetween,
  isStanding,
  isWithin,
  memberOf,
  Spot,
  SQUAD_SIZE,
  toTicks,
  type World,
} from '../../api/engine.ts';
import { bearsShield, isShieldUp, Shield } from './shields.ts';

/** A choice older than this no longer says where its maker will be. */
const CHOICE_HOLDS = toTicks(1.5);

/** Whole metres within which allies of other squads are minded too. */
const ALONGSIDE = 5;

const here = new Spot();

class Mate {
  readonly feet = new Spot();
  /** Where the enemy is that it fires on, or hides from. */
  readonly foe = new Spot();
  readonly shield = new Shield();
  /** Centimetres from the agent. */
  distance = 0;
  fires = false;
  kneels = false;
  /** The damage a second that it expects to deal, and that it would draw with no shield before it. */
  given = 0.5;
  drawn = 0.5;
}

export const mates = Array.from({ length: SQUAD_SIZE }, () => new Mate());

export const company = {
  /** Those near enough to take part, who are in `mates`, and those who are not. */
  near: 0,
  far: 0,
  /** The place in `mates` of the nearest with a shield, or -1. */
  bearer: -1,
  /** Those who fire with no shield before them, and so draw the enemy's fire. */
  exposed: 0,
};

export const hasChosen = (world: World, agent: number): boolean =>
  world.run.tick[0] < world.components.angle.chosenAt[agent] + CHOICE_HOLDS &&
  world.components.angle.chosenAt[agent] > 0;

/** Adds one to `mates`, unless it is too far off to be any help. */
function addMate(world: World, agent: number, other: number): void {
  const { angle, position, body } = world.components;
  const chosen = hasChosen(world, other);
  const fires = chosen && angle.fires[other] === 1;
  const distance = centimetresBetween(position, agent, position, other);
  if (!fires && distance > 100 * world.tuning.gunfight.together) {
    company.far++;
    return;
  }
  const mate = mates[company.near];
  const { shield } = mate;
  shield.feet.copy(mate.feet.read(chosen && !angle.travels[other] ? angle.spot : position, other));
  headingBetween(mate.feet, mate.foe.read(angle.foe, other), shield.facing);
  shield.isUp = fires && isShieldUp(world, other);
  mate.distance = distance;
  mate.fires = fires;
  mate.kneels = body.crouched[other] === 1;
  mate.given = fires ? angle.given[other] : 0;
  mate.drawn = fires ? angle.drawn[other] : 0;
  if (fires && !angle.sheltered[other] && !shield.isUp) company.exposed++;
  if (fires && bearsShield(world, other) && (company.bearer < 0 || distance < mates[company.bearer].distance))
    company.bearer = company.near;
  company.near++;
}

export function gatherMates(world: World, agent: number): void {
  const { position, role, squad: squads } = world.components;
  const squad = role.squad[agent];
  company.near = company.far = company.exposed = 0;
  company.bearer = -1;
  for (let i = 0; i < squads.size[squad]; i++) {
    const other = memberOf(world, squad, i);
    if (other !== agent && isStanding(world, other)) addMate(world, agent, other);
  }
  const count = findNear(world, here.read(position, agent), ALONGSIDE);
  for (let i = 0; i < count && company.near < mates.length; i++) {
    const other = world.grid.found[i];
    const isAlongside = role.squad[other] !== squad && isWithin(position, agent, position, other, ALONGSIDE);
    if (isAlongside && isStanding(world, other) && areAllied(world, agent, other)) addMate(world, agent, other);
  }
}
