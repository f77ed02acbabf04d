import { bakeLevel, createExecutor, loadScene, shippedSceneText, type Watch } from '../src/index.ts';
import { agree, type Contender, type Figure, formatTime, race } from './harness.ts';

const RUNS = 8;
const search = (where: string): Watch => ({ searches: [{ where, by: ['room'], keep: 10_000 }] });

const WATCHES: Record<string, [Watch, Figure['target']?]> = {
  'find, falls of medics': [search('event == "fall" && role == "medic"'), { atMost: 1.5 }],
  'find, a test of every event': [search('health == 0 && role == "medic"'), { atMost: 1.5 }],
  'The profile': [{ profile: true }, { atMost: 1.5 }],
  "explain's associations": [{ profile: true, story: 'crew' }],
};

/** Each against the same seeds unwatched, with the copy that a reply costs between threads. */
export async function run(): Promise<Figure[]> {
  const scene = await loadScene(await shippedSceneText('bank'));
  const stage = { scene, level: bakeLevel(scene.level) };
  const execute = createExecutor();
  const endings = new Set<string>();
  const playing =
    (watch?: Watch): Contender =>
    () => {
      const reply = structuredClone(execute({ stageKey: '', stage, overrides: {}, firstSeed: 1, count: RUNS, watch }));
      if ('outcomes' in reply) endings.add(String(reply.outcomes.map((each) => 'hash' in each && each.hash)));
      agree(endings.size === 1, 'watching changed a run');
      return RUNS;
    };
  const watched = Object.entries(WATCHES).map(([work, [watch]]) => [work, playing(watch)]);
  const clock = (): number => process.cpuUsage().user / 1000;
  const times = await race<string>({ plain: playing(), ...Object.fromEntries(watched) }, { clock });
  return Object.entries(WATCHES).map(([work, [, target]]) => ({
    work: `${work}, against a plain batch of \`bank\``,
    detail: `${formatTime(times[work])} against ${formatTime(times.plain)} of CPU a run`,
    value: times[work] / times.plain,
    target,
  }));
}
