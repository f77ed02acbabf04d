import { hashText, mix, randomStream } from '../../src/core/random.ts';
import { loadScene } from '../../src/scene/index.ts';

/** Two a side in one room: a run takes about a millisecond. */
export function roomSource(red = 'red', more = {}) {
  const side = (x) => ({ goal: 'eliminate', agents: [{ role: 'rifleman', count: 2, at: [x, 0, 5] }] });
  return {
    name: 'Room',
    timeLimit: 60,
    level: {
      boxes: [
        { min: [0, -0.2, 0], max: [16, 0, 10] },
        { min: [4, 0, 2], max: [5, 1.1, 4] },
        { min: [11, 0, 2], max: [12, 1.1, 4] },
      ],
    },
    teams: { [red]: side(2), blue: side(14) },
    ...more,
  };
}

export function room(red = 'red', more = {}, file = 'room.json') {
  return loadScene(roomSource(red, more), { file });
}

/** A draw that depends on the seed and on `stream` alone. */
export function luck(seed, stream = '') {
  return randomStream(mix(seed, hashText(stream)), 'luck')();
}

/**
 * A runner whose odds are known. `decide(values, seed, scene)` says whether the first team wins, and may throw.
 * Jobs finish out of order.
 */
export function scripted(decide, size = 3) {
  const runner = {
    size,
    jobs: [],
    async run(job, signal) {
      runner.jobs.push({ ...job, signal });
      for (let turns = luck(runner.jobs.length) * 20; turns > 0; turns--) await null;
      return Array.from({ length: job.count }, (_, index) => {
        const seed = job.firstSeed + index;
        try {
          const won = decide({ ...job.scene.overrides, ...job.overrides }, seed, job.scene);
          const ticks = 100 + (seed % 50);
          const winner = job.scene.teams[won ? 0 : 1].name;
          const ending = {
            winner,
            winners: [winner],
            reason: 'eliminated',
            ticks,
            seconds: ticks / 20,
            agentTicks: 4 * ticks,
          };
          return {
            seed,
            ...ending,
            hash: `h${seed}`,
            alarm: false,
            stuck: 0,
            dithering: 0,
            bystanders: 0,
            bystandersHurt: 0,
            bystandersDown: 0,
            agents: [],
          };
        } catch (error) {
          return { seed, error: error.message };
        }
      });
    },
    close: async () => {},
  };
  return runner;
}

/** Runs that the first team wins with this chance, each with luck of its own. */
export function withOdds(chance, size = 3) {
  return scripted((values, seed, scene) => luck(seed, scene.name) < chance(values, scene), size);
}

export const logistic = (logit) => 1 / (1 + Math.exp(-logit));

export const AGILITY = 'teams.red.traits.agility';
export const ENDURANCE = 'teams.red.traits.endurance';
export const AGGRESSION = 'teams.red.traits.aggressiveness';
export const COUNT = 'teams.blue.agents.0.count';
