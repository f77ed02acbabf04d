import * as heistlab from '../../src/index.ts';

/**
 * Plays a few seeds once for each thing that it is asked to watch, and then answers every seed with one of those. What is
 * timed, from the second time on, is the lab and not the game.
 */
export function replaying(level: heistlab.Level, seeds: number): heistlab.Runner {
  const local = heistlab.createLocalRunner({ bake: async () => level });
  const played = new Map<string, Promise<heistlab.Outcome[]>>();
  return {
    ...local,
    async run(job) {
      const key = JSON.stringify(job.watch ?? null);
      const outcomes =
        played.get(key) ?? local.run({ scene: job.scene, overrides: {}, watch: job.watch, firstSeed: 1, count: seeds });
      played.set(key, outcomes);
      const all = await outcomes;
      return Array.from({ length: job.count }, (_, i) => ({
        ...all[(job.firstSeed + i) % seeds],
        seed: job.firstSeed + i,
      }));
    },
  };
}
