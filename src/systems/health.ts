import { Life, NOBODY, Part, Source } from '../components/codes.ts';
import { signal } from '../components/signals.ts';
import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';
import { think } from '../hfsm/index.ts';
import { becomeWary, revealAttacker, shareFall, slotOf } from '../mechanics/beliefs.ts';
import { HEALTH_PER_MEDKIT, REVIVED_SHARE } from '../mechanics/care.ts';
import { claimantOf, releaseClaims, setPatient } from '../mechanics/claims.ts';
import { isPresent } from '../mechanics/neighbours.ts';
import { endOrder, rejoinOrder } from '../mechanics/orders.ts';
import { Spot } from '../mechanics/places.ts';
import { emit, idOf } from '../mechanics/report.ts';
import { putDownBag } from './vaults.ts';

const HEAVY_SHARE = 0.2;
/** The aim that a wound costs. */
const FLINCH = toTicks(0.15);
/** Whoever saw the enemy this recently saw it fall. */
const WITNESSED = toTicks(0.5);

const spot = new Spot();

/** Spends a medkit on a hurt or fallen teammate. */
export function treat(world: World, medic: number, patient: number): void {
  const { health, tally } = world;
  const fallen = health.life[patient] === Life.knocked;
  const gain = fallen
    ? health.max[patient] * REVIVED_SHARE
    : Math.min(HEALTH_PER_MEDKIT, health.max[patient] - health.points[patient]);
  health.medkits[medic]--;
  health.points[patient] += gain;
  health.life[patient] = Life.standing;
  tally.healed[medic] += gain;
  if (fallen) {
    tally.revives[medic]++;
    rejoinOrder(world, patient);
  }
  world.senses.stale[patient] = 1;
  world.senses.evidence[patient] = 1;
  setPatient(world, medic, NOBODY);
  if (world.listening)
    emit(world, { type: fallen ? 'revive' : 'heal', agent: idOf(world, medic), target: idOf(world, patient) });
}

/** Takes the agent out of the fight: it lets go of everything, and forgets its enemies. */
export function standDown(world: World, agent: number, life: number): void {
  world.health.life[agent] = life;
  putDownBag(world, agent, 'dropped');
  releaseClaims(world, agent);
  endOrder(world, agent);
  const medic = claimantOf(world, agent, agent);
  if (medic !== NOBODY) setPatient(world, medic, NOBODY);
  world.duty.part[agent] = Part.none;
  world.beliefs.count[agent] = 0;
  world.combat.target[agent] = NOBODY;
  world.ammo.reloadEndsAt[agent] = 0;
  world.intent.moveX[agent] = world.intent.moveZ[agent] = world.intent.shoot[agent] = 0;
  world.body.crouched[agent] = 0;
}

function knockDown(world: World, agent: number): void {
  const { tally } = world;
  const now = world.run.tick[0];
  standDown(world, agent, Life.knocked);
  world.health.bleedsOutAt[agent] = now + toTicks(world.scene.bleedOutTime);
  tally.fell[agent] = 1;
  spot.read(world.position, agent).write(tally.fellAt, agent);
}

function spreadNewsOfFall(world: World, fallen: number): void {
  const { beliefs } = world;
  for (let witness = 1; witness <= world.lastAgent; witness++) {
    const slot = slotOf(world, witness, fallen);
    if (slot < 0 || beliefs.source[slot] !== Source.seen || world.run.tick[0] - beliefs.tick[slot] > WITNESSED)
      continue;
    shareFall(world, witness, fallen);
  }
}

/** Reacts to the blows of this tick, now that all of them have landed. */
export function resolveWounds(world: World): void {
  const { health, senses, shield } = world;
  const now = world.run.tick[0];
  let anyFell = false;
  for (let agent = 1; agent <= world.lastAgent; agent++) {
    if (health.life[agent] === Life.knocked && now >= health.bleedsOutAt[agent]) standDown(world, agent, Life.dead);
    if (senses.grazedBy[agent] !== NOBODY) {
      senses.shotAtTick[agent] = now;
      senses.contactAt[agent] = now;
      senses.stale[agent] = 1;
      // A host may have removed the attacker in this same tick.
      if (isPresent(world, senses.grazedBy[agent])) revealAttacker(world, agent, senses.grazedBy[agent]);
      senses.grazedBy[agent] = NOBODY;
    }
    if (health.wound[agent] > 0) {
      world.weapon.aimed[agent] = Math.max(0, world.weapon.aimed[agent] - FLINCH);
      becomeWary(world, agent);
      signal(world, agent, 'tookDamage');
      if (health.wound[agent] >= health.max[agent] * HEAVY_SHARE) signal(world, agent, 'heavyDamage');
      health.wound[agent] = 0;
      if (health.points[agent] <= 0) {
        knockDown(world, agent);
        anyFell = true;
      }
    }
    // A shield is put aside for any work that needs the hands.
    if (shield.max[agent] > 0) {
      const handsFree = world.intent.use[agent] === NOBODY && world.melee.victim[agent] === NOBODY;
      shield.raised[agent] = shield.points[agent] > 0 && handsFree && health.life[agent] === Life.standing ? 1 : 0;
    }
  }
  for (let agent = 1; anyFell && agent <= world.lastAgent; agent++) {
    const justFell =
      health.life[agent] === Life.knocked && health.bleedsOutAt[agent] === now + toTicks(world.scene.bleedOutTime);
    if (!justFell) continue;
    spreadNewsOfFall(world, agent);
    // Its state follows at once, so that no frame shows it fighting with no health.
    think(world.machines[agent], world.minds, world, agent);
  }
}
