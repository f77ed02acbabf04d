// This file must know nothing of how a reason is arrived at. It sees the scene as written, the frames, and the events
// of things that can be seen to happen, and takes its numbers from the manual. A reason holds if:
// - Line of fire: that enemy stood at the believed place in the last 2.6 s, or held it in the last minute, and no box or
//   shut door lies between there and the fallen. For an exposed way, the same of the point that it names: frames cannot
//   show a way that was not taken. For an enemy too near, that place is within 9 m.
// - Making sure: the medic is not reviving that agent, and an enemy has fired in the last minute.
// - Too far, puts another first: the distances in the frames say so.
// - Under fire: an enemy's blow landed, or the line of its shot passed within 1.8 m, in the last 1.6 s.
// - Reviving, treating: the medic is at work beside that agent, and work that is finished treats that one.
// - On its way: the medic runs a schedule of care, and kneels beside the one that it last headed for.
// - No medkit: it has made as many treatments as it had medkits.

const SECOND = 20;
/** A medic's view of things may be this old. */
const LAG = 0.6 * SECOND;
const EYE = 1.6;
const KNEELING_EYE = 0.85;
const DOOR = { height: 2.2, halfThickness: 0.02 };
const SEEN = ['shot', 'melee', 'heal', 'revive', 'schedule'];

const flat = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);
const asWalked = (a, b) => flat(a, b) + 4 * Math.abs(a[1] - b[1]);
const isUp = ({ present, health }) => present && health > 0;

/** Whether a segment passes through a box. One that only grazes it does not. */
function crosses(from, to, { min, max }) {
  let [near, far] = [0, 1];
  for (const axis of [0, 1, 2]) {
    const ends = [min[axis] + 0.005, max[axis] - 0.005].map((side) => (side - from[axis]) / (to[axis] - from[axis]));
    [near, far] = [Math.max(near, Math.min(...ends)), Math.min(far, Math.max(...ends))];
  }
  return near < far;
}

function leafOf({ at: [x, y, z], along, width }) {
  const [dx, dz] = along === 'x' ? [width / 2, DOOR.halfThickness] : [DOOR.halfThickness, width / 2];
  return { min: [x - dx, y, z - dz], max: [x + dx, y + DOOR.height, z + dz] };
}

/** Along the ground, from a point to the line of a shot. One that a body or shield stopped was still coming. */
function missBy([x, , z], { from, to, struck }) {
  const [dx, dz] = [to[0] - from[0], to[2] - from[2]];
  const share = Math.max(
    0,
    Math.min(struck ? Infinity : 1, ((x - from[0]) * dx + (z - from[2]) * dz) / (dx * dx + dz * dz || 1)),
  );
  return Math.hypot(from[0] + share * dx - x, from[2] + share * dz - z);
}

/** Gives a function that says whether a run bears a reason out. `frames` has one for every tick from 0. */
export function examine(scene, frames, allEvents) {
  const events = allEvents.filter(({ type }) => SEEN.includes(type));
  const treatments = events.filter(({ type }) => type === 'heal' || type === 'revive');
  const blows = events.filter(({ type }) => type === 'shot' || type === 'melee');
  const at = (id, tick) => frames[Math.max(0, Math.min(tick, frames.length - 1))].agents.find((each) => each.id === id);
  const lately = (tick, ticks, isSo) =>
    Array.from({ length: ticks + 1 }, (_, ago) => tick - ago).some((t) => t >= 0 && isSo(t));
  const isClear = (from, to, tick) =>
    ![...scene.level.boxes, ...scene.level.doors.filter((_, i) => !frames[tick].doors[i].open).map(leafOf)].some(
      (box) => crosses(from, to, box),
    );
  const needsCare = ({ present, state, health, maxHealth }) =>
    present && state[0] !== 'DEAD' && health < 0.55 * maxHealth;

  return function holds(reason, { medic, fallen, from, tick }) {
    const [self, body] = [at(medic, tick), at(fallen, tick)];
    const other = reason.other && at(reason.other, tick);
    const medkits =
      scene.agents.find(({ id }) => id === medic).medkits -
      treatments.filter((event) => event.agent === medic && event.tick <= tick).length;
    const nextTreated = treatments.find((event) => event.agent === medic && event.tick > tick);
    // One job may follow another with no idle frame between.
    const isBreak = (t) =>
      at(medic, t).progress === 0 || (t > tick && at(medic, t).progress < at(medic, t - 1).progress);
    /** Work that runs on to its end shows whom it was for. */
    const isFinished = (since) => nextTreated && !lately(nextTreated.tick - 1, nextTreated.tick - 1 - since, isBreak);
    function worksOn(id) {
      const { pos } = at(id, tick);
      // Reach is along the ground, on one storey or its stairs.
      if (self.task !== 'use(patient)' || flat(self.pos, pos) > 3.2 || Math.abs(self.pos[1] - pos[1]) >= 1.5)
        return false;
      return !isFinished(tick) || nextTreated.target === id;
    }
    /** A medic may change its mind on the way, which no frame shows. But whoever it last heads for, it kneels beside. */
    function headsFor(id) {
      const next = at(medic, tick + 1);
      const turnsToItself = needsCare(self) && (!isFinished(tick + 1) || nextTreated.target === medic);
      const arrives = self.task === 'slipTo(patient)' && next.task === 'use(patient)' && !turnsToItself;
      return ['reviveAlly', 'healAlly'].includes(self.schedule) && (!arrives || flat(next.pos, at(id, tick).pos) < 2.5);
    }

    if (body.health > 0) return false;
    if (reason.kind === 'away') return !self.present;
    if (reason.kind === 'dead') return self.state[0] === 'DEAD';
    if (reason.kind === 'down') return self.state[0] === 'KNOCK';
    if (!isUp(self)) return false;
    if (reason.kind === 'noMedkit') return medkits === 0;
    if (reason.kind === 'driven') return self.external;
    if (medkits === 0) return false;
    switch (reason.kind) {
      case 'reviving':
        return worksOn(fallen);
      case 'treating':
        return reason.other !== fallen && worksOn(reason.other);
      case 'onItsWay':
        return self.schedule === 'reviveAlly' && self.progress === 0 && headsFor(fallen);
      case 'goingTo':
        return (
          reason.other !== fallen && lately(tick, LAG, (t) => needsCare(at(reason.other, t))) && headsFor(reason.other)
        );
      case 'prefers':
        // Nearer, allowing for the 5 m by which it favours the patient that it has.
        return (
          reason.other !== fallen &&
          lately(tick, LAG, (t) => {
            const gap = (id) => asWalked(at(medic, t).pos, at(id, t).pos);
            return at(reason.other, t).health <= 0 && gap(reason.other) <= gap(fallen) + 5.01;
          })
        );
      case 'claimed':
        return other.team === self.team && other.id !== medic && lately(tick, LAG, (t) => isUp(at(other.id, t)));
      case 'tooFar': {
        const dying = tick - from - LAG > (scene.bleedOutTime - 12) * SECOND;
        return (
          (reason.reach === 50 || (reason.reach === 10 && !dying)) &&
          lately(tick, LAG, (t) => asWalked(at(medic, t).pos, body.pos) > reason.reach)
        );
      }
      case 'exposed':
      case 'wayExposed':
      case 'enemyNear': {
        const [x, y, z] = reason.eye;
        const wasWithin = (metres) => (t) =>
          at(other.id, t).present && asWalked(at(other.id, t).pos, [x, y - EYE, z]) < metres;
        // The squad takes one who was found standing still, or seen at one place for 0.6 s, to be there for a minute.
        const heldIt = (t) => wasWithin(0.1)(t) && lately(t - 0.5 * SECOND, 60 * SECOND, wasWithin(1.6));
        // A belief counts for 1.5 s, and one passed on by a teammate is a little older than it seems.
        const stoodThere = lately(tick, 2 * SECOND + LAG, wasWithin(0.1)) || lately(tick, 61 * SECOND, heldIt);
        if (other.team === self.team || !stoodThere) return false;
        if (reason.kind === 'enemyNear') return flat(reason.eye, body.pos) <= 9;
        const [feet, height] = reason.way ? [reason.way, EYE] : [body.pos, KNEELING_EYE];
        return lately(tick, LAG, (t) => isClear(reason.eye, [feet[0], feet[1] + height, feet[2]], t));
      }
      case 'tooLate':
        return frames[tick + 1] === undefined || at(fallen, tick + 1).state[0] === 'DEAD';
      case 'makingSure':
        return (
          !(self.progress > 0 && isFinished(tick) && worksOn(fallen)) &&
          blows.some(
            (blow) => blow.tick <= tick && blow.tick >= tick - 62 * SECOND && at(blow.agent, tick).team !== self.team,
          )
        );
      case 'condition':
        if (reason.name === 'atWork')
          return reason.holds && lately(tick + 1, 2, (t) => at(medic, t).state[0] === 'INTERACTING');
        return (
          reason.name === 'underFire' &&
          reason.holds &&
          blows.some(
            (blow) =>
              blow.tick <= tick &&
              blow.tick >= tick - SECOND - LAG &&
              at(blow.agent, tick).team !== self.team &&
              (blow.type === 'melee' ? blow.target === medic : missBy(at(medic, blow.tick).pos, blow) < 1.8),
          )
        );
      case 'undecided':
        // Only just after something has changed for it.
        return (
          tick - from <= LAG ||
          treatments.some((event) => event.tick <= tick && event.tick >= tick - LAG) ||
          // One who bleeds out shows as dead a tick later.
          lately(Math.min(tick + 1, frames.length - 1), LAG + 1, (t) =>
            frames[t].agents.some(
              (each) => each.team === self.team && each.health <= 0 && each.state[0] !== at(each.id, t - 1).state[0],
            ),
          )
        );
      case 'resting':
        return events.some(
          (event) =>
            event.agent === medic && event.from === 'reviveAlly' && event.tick <= tick && event.tick >= tick - LAG,
        );
      case 'busy':
        return self.schedule === reason.schedule && self.schedule !== 'reviveAlly';
      default:
        // Frames cannot show the rest, and none of them can be true in a scene of one squad with connected ground.
        return false;
    }
  };
}

/** Each time that an agent's health ran out, as the frames alone show it. */
export function fallsIn(frames) {
  return frames
    .slice(1)
    .flatMap(({ agents, tick }, before) =>
      agents
        .filter(({ health, present }, i) => present && health <= 0 && frames[before].agents[i].health > 0)
        .map(({ id }) => `${id} at ${tick}`),
    );
}
