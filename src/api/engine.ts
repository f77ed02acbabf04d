// What the shipped features are made of, exported as `heistlab/engine`. Unlike `kit`, it checks nothing and allocates
// next to nothing: times are ticks, and entities and places are read straight from the stores.

export { refreshConditions } from '../behaviour/conditions/refresh.ts';
export { onNews } from '../behaviour/conditions/table.ts';
export { PLACES, readEntity } from '../behaviour/places.ts';
export { FIGHT_IN_THE_OPEN, PULL_BACK, SHOOT } from '../behaviour/rules.ts';
export { face, instantly } from '../behaviour/tasks/idle.ts';
export type { TaskWord } from '../behaviour/tasks/index.ts';
export { fireAtWill, isHeldUp, moveTo, routeStatus } from '../behaviour/tasks/move.ts';
export { findSpot, giveSpot } from '../behaviour/tasks/spots.ts';
export { isTimeUp, kneelIfClear, lookAt, startTimer, type TaskSteps } from '../behaviour/tasks/task.ts';
export { useHeld } from '../behaviour/tasks/work.ts';
export { Bullet } from '../components/bullet.ts';
export {
  ANY_DISTANCE,
  BELIEF_SLOTS,
  GUN_SLOTS,
  Life,
  Look,
  NEVER,
  NO_PART,
  NOBODY,
  OrderCode,
  Pace,
  Purpose,
  RelationCode,
  ROUTE_CORNERS,
  RouteState,
  Source,
  SQUAD_SIZE,
  Stance,
  StationCode,
  Trigger,
} from '../components/codes.ts';
export type { Condition, Goal, Place, Use } from '../components/contracts.ts';
export type { ComponentTable, ResourcesOf, StoresOf } from '../components/definition.ts';
export { entitiesWith, setLife, setMembership } from '../components/membership.ts';
export { SQUAD_REVIEW_EVERY } from '../components/phases.ts';
export { giveNews, isSignalled, signal } from '../components/signals.ts';
export { Spot } from '../components/spot.ts';
export type { Components, Params, Resources, Ticks, Tuning, World } from '../components/world.ts';
export type { AddedCommands, Command } from '../core/commands.ts';
export { countEach } from '../core/count-each.ts';
export type { Path } from '../core/data-path.ts';
export { ACTIVITIES, type AgentSpec, type Exit, type ResolvedScene, type Vault } from '../core/definitions.ts';
export { InputError, unknownName } from '../core/errors.ts';
export type { AddedEvents, Casualty } from '../core/events.ts';
export type { Door, Obstacle } from '../core/geometry.ts';
export { type Box, LINK_KINDS, type LinkKind } from '../core/geometry.ts';
export { matchName } from '../core/names.ts';
export { hashText, mix } from '../core/random.ts';
export {
  amount,
  count,
  factor,
  metres,
  seconds,
  share,
  type TicksOf,
  type TuningOf,
  weight,
} from '../core/settings.ts';
export { type Thing, type ThingLists, thingsIn } from '../core/things.ts';
export { cosineOf, headingOf, middleOfBox, normalOf, toUnit } from '../core/turning.ts';
export {
  AGENT_RADIUS,
  CROUCHED_EYE_HEIGHT,
  EYE_HEIGHT,
  FALLEN_HEAD_HEIGHT,
  MOST_TEAMS,
  TICK_SECONDS,
  TICKS_PER_SECOND,
  toTicks,
} from '../core/units.ts';
export { type Heading, type Point, Vec3 } from '../core/vec3.ts';
export type { Care, Frame } from '../core/views.ts';
export type { TaskStatus } from '../hfsm/definition.ts';
export { playActivity, type Rule } from '../hfsm/index.ts';
export { coverNear, isCoverNow } from '../level/cover.ts';
export { Hazards } from '../level/hazards.ts';
export type { BakedLink } from '../level/level.ts';
export { MAX_EXTENT } from '../level/limits.ts';
export { type LinkCosts, pointOnLink } from '../level/links.ts';
export { lookoutsOf } from '../level/lookouts.ts';
export type { Path as Way } from '../level/path.ts';
export { findPath } from '../level/path.ts';
export { castBounce, castShot, HIT_NOTHING, isClear, isClearOf, isUnobstructed, SUSPECTS } from '../level/sight.ts';
export { isOutOfAmmo, startReload } from '../mechanics/arms.ts';
export { CHEST_BELOW_EYE } from '../mechanics/ballistics.ts';
export {
  becomeWary,
  confirmBelief,
  isOffGuard,
  openBelief,
  readBelievedEye,
  recognise,
  seesTarget,
  suspect,
} from '../mechanics/beliefs.ts';
export {
  claimantOf,
  isFreeFor,
  isShutOut,
  releaseClaims,
  releaseCover,
  setJob,
  setPatient,
} from '../mechanics/claims.ts';
export { countGuns, findGun, findGunNear, headsForGun, isDugIn, readGunEye, reportGuns } from '../mechanics/dangers.ts';
export { roll } from '../mechanics/dice.ts';
export { readDoorstep } from '../mechanics/doorsteps.ts';
export { chooseUnvisited, lastVisit } from '../mechanics/explore.ts';
export { fallToGround, leaveBlockedGround } from '../mechanics/footing.ts';
export { isArmouredGlassBetween, isBehindArmouredGlass } from '../mechanics/glass.ts';
export { Glimpse, weighGlimpse } from '../mechanics/glimpse.ts';
export { goalOfAgent, goalOfSquad, goalOfTeam } from '../mechanics/goals.ts';
export { findInLine } from '../mechanics/line-of-fire.ts';
export { agentOf, siteOf, statOf, teamOf } from '../mechanics/lookup.ts';
export { fileAgents, findNear } from '../mechanics/neighbours.ts';
export { makeNoise, makeNoiseAt, Sound, shoutOut } from '../mechanics/noise.ts';
export { endOrder, giveOrder, rejoinOrder } from '../mechanics/orders.ts';
export {
  areConnected,
  centimetresBetween,
  headingBetween,
  isInSight,
  isNearLine,
  isWithin,
  pointOf,
  readEye,
  SAME_STOREY,
} from '../mechanics/places.ts';
export { bringToGround } from '../mechanics/pursuit.ts';
export { isWithinView, isWithinWalk } from '../mechanics/reach.ts';
export { areAllied, areHostile, relationOfTeams } from '../mechanics/relations.ts';
export { announce, callOut, emit, idOf, idOrNull, specOf } from '../mechanics/report.ts';
export {
  costOfWay,
  countEntered,
  findSafeWay,
  findWay,
  findWayPast,
  planRoute,
  readAlong,
  readCorner,
  readRouteAhead,
  replanRoute,
  setPace,
  stepTo,
} from '../mechanics/routes.ts';
export {
  chooseLookout,
  isSearchedSince,
  lookInto,
  lookOverGround,
  markSearched,
  readLookout,
} from '../mechanics/search.ts';
export { canGetToUse, isUsable, nearestUsable, thingOf } from '../mechanics/sites.ts';
export { COMPASS, readHidden } from '../mechanics/spots.ts';
export { bestMember, isAvailable, isStanding, memberOf, readMatesCentre, squadFiredAt } from '../mechanics/squads.ts';
export { isFleeing } from '../mechanics/stance.ts';
export { readBattleLine } from '../mechanics/stations.ts';
export { Stroll } from '../mechanics/stroll.ts';
export { causeUproar, isUproar } from '../mechanics/uproar.ts';
export { isInField, isVeiled, isViewClear, seesAgent, seesPoint } from '../mechanics/view.ts';
export { canGetTo } from '../mechanics/ways.ts';
export { atStation, cast, isSpare, memberPlaying, plays } from '../squad/casting.ts';
export { isCalm, isFreeToWork, isIdle, isPressed, isUnemployed } from '../squad/jobs.ts';
export {
  Arrival,
  costOfSite,
  headFor,
  isDoneWithPoint,
  nearestSite,
  OUT_OF_REACH,
  PASSED,
  setObjective,
} from '../squad/objectives.ts';
export { isSquadInContact } from '../squad/review.ts';
export { isAnyoneNear } from '../squad/stage-march.ts';
export type { Tactic } from '../squad/tactic.ts';
export { mayUseTactic } from '../squad/tactics-machine.ts';
export { explode } from '../systems/blasts.ts';
export { withdraw } from '../systems/wounds.ts';
export { distance } from './kit/agents.ts';
export { checkedAgent, checkWorld, spotAt } from './kit/checks.ts';
export { applyEffect, blast, despawn, emit as emitAdded, play, spawn } from './kit/effects.ts';
export { definePlugin, type LevelSurvey, type Plugin, type RoleData, type ThingKind } from './plugin.ts';
