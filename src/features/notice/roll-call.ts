import {
  ANY_DISTANCE,
  centimetresBetween,
  isStanding,
  memberOf,
  NOBODY,
  Spot,
  setMembership,
  specOf,
  type World,
} from '../../api/engine.ts';
import { Missed } from './declarations.ts';
import { isUnwitting, lookInto, report, seesPlace, takeAsProof } from './looking.ts';

const spot = new Spot();

function checkIn(world: World, agent: number): void {
  const { onRoll, position } = world.components;
  if (onRoll.has[agent] && world.run.tick[0] - onRoll.heardAt[agent] < world.ticks.notice.checkIn) return;
  setMembership(world, agent, onRoll, true);
  onRoll.heardAt[agent] = world.run.tick[0];
  onRoll.missed[agent] = Missed.no;
  spot.read(position, agent).write(onRoll.place, agent);
}

/** Who is nearest to where the colleague was last heard from. Until it is overdue, only one who sees its post empty. */
function findSeeker(world: World, squad: number, absent: number, isOverdue: boolean): number {
  const { onRoll, position, post, squad: squads } = world.components;
  if (!isOverdue && specOf(world, absent).patrol.length > 0) return NOBODY;
  let seeker = NOBODY;
  let nearest = ANY_DISTANCE;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    const distance = centimetresBetween(position, member, onRoll.place, absent);
    if (distance >= nearest || !isUnwitting(world, member)) continue;
    if (!isOverdue && !seesPlace(world, member, post.place, absent, world.tuning.notice.post)) continue;
    seeker = member;
    nearest = distance;
  }
  return seeker;
}

function miss(world: World, squad: number, absent: number): void {
  const { onRoll, post, senses } = world.components;
  if (!onRoll.has[absent]) {
    setMembership(world, absent, onRoll, true);
    spot.read(post.place, absent).write(onRoll.place, absent);
  }
  const silence = world.run.tick[0] - onRoll.heardAt[absent];
  const due = silence >= world.ticks.notice.lost ? Missed.givenUp : Missed.lookedFor;
  if (senses.found[absent] || onRoll.missed[absent] >= due) return;
  const seeker = findSeeker(world, squad, absent, due === Missed.givenUp || silence >= world.ticks.notice.overdue);
  if (seeker === NOBODY) return;
  onRoll.missed[absent] = due;
  if (due === Missed.givenUp) takeAsProof(world, seeker, 'a missing colleague', 'Still no answer. Something is wrong');
  else {
    lookInto(world, seeker, onRoll.place, absent);
    report(world, seeker, 'a missing colleague', 'One of ours does not answer. Going to look');
  }
}

/** Defenders at their posts keep in touch by radio, and so miss one who falls silent. */
export function callRoll(world: World, squad: number): void {
  const { squad: squads } = world.components;
  if (!squads.posted[squad] || world.run.uproar[0]) return;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (isStanding(world, member)) checkIn(world, member);
    else miss(world, squad, member);
  }
}
