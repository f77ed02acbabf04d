import {
  amount,
  type Believed,
  count,
  type Decision,
  definePlugin,
  kit,
  type Outlook,
  type Point,
  type Settings,
  thingsIn,
  unknownName,
  type ValuesOf,
  type World,
} from './api.ts';
import { type Camp, chooseCamp, cornersOf, findMouth, placesAround } from './camps.ts';
import { BORROWED, CHORES, findChore } from './chores.ts';
import { fileOf } from './file.ts';
import { groundBeside, headingTo, looksOnto, stepped } from './points.ts';
import { bearsShield, chooseMark, fireAt, mainThreat, shootingParams, standReady } from './shooting.ts';

const params = {
  place: {
    default: 'best',
    fixed: true,
    about: 'Where it camps: best, here, vault, van, body, the name of a room, or the id of a thing.',
  },
  corner: count(0, '', 0, 4, 'Which corner of a room, clockwise from the north-west; 0 for the least open.'),
  range: amount(30, 'm', 3, 30, 'It prefers a camp that cannot be fired on from further than this.'),
  travel: amount(0.2, 'points', 0, 3, 'What each metre of the way to a camp counts against it.'),
  spacing: amount(0.6, 'm', 0.6, 4, 'The gap between neighbours in the camp.'),
  sally: amount(0, 'm', 0, 30, 'How far it leaves its place to get a shot at an enemy that is firing on the camp.'),
  treatWithin: amount(16.2, 'm', 0, 30, 'How far a medic goes for a patient during a fight.'),
  ...shootingParams({ focus: 30, perHealth: 0.13, shielded: 98, sniper: 10 }),
} satisfies Settings;

declare module '../api/engine.ts' {
  interface Params {
    camper: ValuesOf<typeof params>;
  }
}

const CAMP_AT = 'heistlab:camper.at';
const WATCH = 'heistlab:camper.watch';
const FIGHT_AT = 'heistlab:camper.fightAt';
const LAST_MARK = 'heistlab:camper.mark';
const BODY = 'heistlab:camper.body';

const WORDS = ['best', 'here', 'vault', 'van', 'body'];
/** Metres from its place that count as being there. */
const SETTLED = 0.5;
/** Seconds for which a fight at the camp draws in those who have no shot. */
const FIGHT_LASTS = 1.5;

function findPlaces(world: World, outlook: Outlook): Point[] {
  const { place, corner } = world.params.camper;
  const { self, teammates } = outlook;
  const rooms = kit.readRooms(world);
  const around = (point?: Point): Point[] => placesAround(world, point ?? self.pos);
  const inRoom = (room: (typeof rooms)[number]): Point[] =>
    cornersOf(room).filter((_, i) => corner === 0 || i === corner - 1);
  if (place === 'here') return [self.pos];
  if (place === 'best') return [...rooms.flatMap(inRoom), ...around()];
  if (place === 'van') return around(world.scene.exits[0]?.at);
  if (place === 'body') return around(bodyOf(world, outlook) ?? teammates.find(({ standing }) => !standing)?.pos);
  const vault = place === 'vault' ? world.scene.vaults[0]?.at : undefined;
  const room = rooms.find(({ name }) => name === place) ?? (vault && kit.roomAt(world, vault));
  if (room) return inRoom(room);
  return around(place === 'vault' ? vault : kit.positionOf(world, kit.entityOf(world, place)));
}

const noteOf = (world: World, { self }: Outlook, name: string): Point | null =>
  kit.getNote(world, self.entity, name) as Point | null;
const bodyOf = (world: World, outlook: Outlook): Point | null => noteOf(world, outlook, BODY);

/** Notes where an enemy that it fired on has fallen, and breaks camp for there. */
function watchForBody(world: World, agent: number, outlook: Outlook, mark?: Believed): void {
  const last = noteOf(world, outlook, LAST_MARK);
  if (last && outlook.is('justWon') && !bodyOf(world, outlook)) {
    kit.setNote(world, agent, BODY, last);
    kit.setNote(world, agent, CAMP_AT, null);
  } else if (mark) kit.setNote(world, agent, LAST_MARK, mark.pos);
}

function campOf(world: World, agent: number, outlook: Outlook): Camp {
  const [at, watch] = [noteOf(world, outlook, CAMP_AT), noteOf(world, outlook, WATCH)];
  if (at && watch) return { at, watch };
  const camp = chooseCamp(world, agent, findPlaces(world, outlook), world.params.camper);
  kit.setNote(world, agent, CAMP_AT, camp.at);
  kit.setNote(world, agent, WATCH, camp.watch);
  return camp;
}

/** Turns the camp toward an enemy in view, or toward the opening by which one out of sight would come. */
function faceThreat(world: World, agent: number, { self }: Outlook, threat: Believed): void {
  const way = threat.visible ? null : kit.findRoute(world, agent, threat.pos);
  const mouth = threat.visible ? threat.pos : way && findMouth(world, self.pos, way.points);
  if (mouth && kit.distance(mouth, self.pos) > 1) kit.setNote(world, agent, WATCH, mouth);
}

/** Behind a shield they make a file; without one, a wedge. The last has its back to the camp's wall. */
function placeOf(world: World, outlook: Outlook, { at, watch }: Camp): Point {
  const { spacing } = world.params.camper;
  const file = fileOf(world, outlook);
  const rank = file.length - 1 - file.indexOf(outlook.self);
  const heading = headingTo(at, watch);
  const row = Math.ceil(rank / 2);
  const place = bearsShield(world, file[0].entity)
    ? stepped(at, heading, rank * spacing)
    : stepped(at, heading, row * spacing * 0.8, row * spacing * (rank % 2 === 0 ? 0.6 : -0.6));
  return groundBeside(world, at, place) ?? at;
}

function keepCamp(world: World, agent: number, outlook: Outlook, mark?: Believed): Decision {
  const { self } = outlook;
  const camp = campOf(world, agent, outlook);
  const place = placeOf(world, outlook, camp);
  const astray = kit.distance(self.pos, place);
  const threat = mark ?? mainThreat(outlook);
  if (mark || outlook.is('underFire')) kit.setNote(world, agent, FIGHT_AT, kit.now(world));
  if (threat && fileOf(world, outlook)[0] === self && astray < 3) faceThreat(world, agent, outlook, threat);
  if (mark) return { ...fireAt(world, outlook, mark), doing: 'fight' };
  const fightAt = kit.getNote(world, agent, FIGHT_AT) as number | null;
  if (threat && fightAt !== null && kit.now(world) - fightAt < FIGHT_LASTS) {
    const goes = astray < world.params.camper.sally && (threat.visible || !looksOnto(world, self.pos, threat.pos));
    const goTo = goes ? threat.pos : undefined;
    return { ...standReady(outlook, threat.pos), doing: 'fight', because: 'the camp is in a fight', goTo };
  }
  const isThere = astray < (outlook.doing === 'wait' ? 2 * SETTLED : SETTLED);
  if (isThere || outlook.blocked) return { ...standReady(outlook, camp.watch), doing: 'wait' };
  const isNear = astray < 3;
  const arms = standReady(outlook, isNear ? camp.watch : undefined);
  return { ...arms, doing: 'move', goTo: place, pace: isNear ? 'walk' : 'run' };
}

export default definePlugin({
  name: 'camper',
  params,
  blackboard: [CAMP_AT, WATCH, FIGHT_AT, LAST_MARK, BODY],
  prepare(scene, refuse) {
    const place = scene.params.camper.place as string;
    const things = scene.kinds.flatMap(({ list }) => thingsIn(scene, list).map(({ id }) => id));
    const known = [...WORDS, ...scene.rooms.map(({ name }) => name), ...things.filter(Boolean)];
    if (!known.includes(place)) refuse(['plugins', 'camper', 'place'], unknownName('place', place, known));
  },
  brains: {
    camper: {
      about: 'Waits in the least open corner with every weapon on the way in, and lets the enemy come',
      options: ['move', 'wait', 'fight', ...CHORES],
      borrows: BORROWED,
      think(world, agent, outlook) {
        const mark = chooseMark(world, outlook, world.params.camper);
        if (world.params.camper.place === 'body') watchForBody(world, agent, outlook, mark);
        return (
          findChore(world, outlook, mark, world.params.camper.treatWithin) ?? keepCamp(world, agent, outlook, mark)
        );
      },
    },
  },
});
