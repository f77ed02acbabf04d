import type { Overrides } from '../core/commands.ts';
import { VERSION } from '../core/version.ts';
import { valuesText } from '../lab/wording.ts';
import { unpackScene } from '../scene/index.ts';
import { bakeInWorker } from './bake.ts';
import { piecesOf } from './chosen-files.ts';
import { enter, enterWith, homeNow, load, tellToo } from './launch.ts';
import { shippedDraft } from './origins.ts';
import { withHandBacks } from './session/driver.ts';
import { type Link, readLink } from './session/link.ts';
import { Recording } from './session/recording.ts';
import { Session } from './session/session.ts';
import { withoutOverrides } from './session/tuning.ts';
import { busy, extras, inspect, linkedQuestion, ownWork, panel, session, type Visit } from './state.ts';
import { type Draft, draftOf, sceneOf } from './work/draft.ts';
import { firstStep } from './work/steps.ts';
import { listWork } from './work/store.ts';
import { subjectOf } from './work/subjects.ts';
import { Work } from './work/work.ts';

// A visit shows someone else's run, or a study's, and leaves the user's work as it is.

function runText({ step, plugins }: Work): string {
  const { draft, seed, overrides, commands } = step.value;
  return JSON.stringify([sceneOf(draft, plugins).hash, seed, overrides, commands]);
}

/** If it is changed, a link to a shipped scene becomes the work on that scene, unless there is some already. */
async function subjectOfLink(scene: Link['scene']): Promise<string> {
  const shipped = typeof scene === 'string' && subjectOf('shipped', scene);
  return shipped && (await listWork()).every(({ subject }) => subject !== shipped) ? shipped : subjectOf('own');
}

/** A link to the very run of `home`, such as its address in a new tab, opens that work itself. */
export async function followLink(text: string, home: Work | null, signal: AbortSignal): Promise<void> {
  const { scene, version = VERSION, hash = '', agent, find, ...run } = readLink(text);
  const { plugins } = extras;
  const draft: Draft =
    typeof scene === 'string'
      ? await shippedDraft(scene)
      : draftOf(withoutOverrides(unpackScene(scene, plugins), plugins), plugins);
  // The address bar of 0.1.0 could hold a run that ends in the middle of driving.
  if (version !== VERSION) run.commands = withHandBacks(run.commands, run.tick ?? 0);
  const next = Work.begin(await subjectOfLink(scene), firstStep(draft, run), plugins, { note: 'from a link' });
  if (home && runText(home) === runText(next)) await enter(home.amend({ tick: run.tick }), null, signal);
  else await enter(next, { what: 'a link', kind: 'link', home }, signal);
  if (agent !== undefined && session.value?.frame.value.agents.some(({ id }) => id === agent)) inspect(agent);
  if (find) [linkedQuestion.value, panel.value] = [find, 'ask'];
  const advice = 'so the run may differ from the one that was shared. A trace would show it exactly.';
  if (version !== VERSION) tellToo(`This link is from Heistlab ${version}, and this is ${VERSION}, ${advice}`);
  else if (!sceneOf(draft, plugins).hash.startsWith(hash))
    tellToo(`The scene has changed since this link was made, ${advice}`);
}

export async function playTrace(file: File, from: Omit<Visit, 'what'>, signal: AbortSignal): Promise<void> {
  const [{ fitTrace }, { resimulate }] = await Promise.all([import('../sim/trace.ts'), import('./session/traces.ts')]);
  const trace = await fitTrace(piecesOf(file, signal), file.name);
  busy.value = `Replaying ${file.name}…`;
  const { plugins } = extras;
  const run = await resimulate(trace, { plugins, bake: bakeInWorker, signal });
  signal.throwIfAborted();
  const visiting: Visit = { what: `the trace ${file.name}`, ...from };
  if (typeof run === 'string') {
    enterWith(new Session(new Recording(trace, file)), null, visiting);
    return tellToo(`${run} It plays from its recorded frames, and cannot be changed.`);
  }
  const { scene, seed, commands } = run;
  const base = withoutOverrides(scene, plugins);
  const step = firstStep(draftOf(base, plugins), { seed, overrides: scene.overrides, commands });
  enterWith(new Session(run, base), Work.begin(subjectOf('own'), step, plugins, { note: 'from a trace' }), visiting);
}

/** `overrides` are all that the run had. */
export function watchRun(
  { draft, kind }: { draft: Draft; kind: string },
  run: { seed: number; overrides: Overrides; tick?: number },
): Promise<void> {
  return load((signal) => {
    const home = ownWork.value ?? homeNow();
    const more = {
      note: `from a run of a ${kind}`,
      studies: home?.data.value.studies ?? [],
      answers: home?.data.value.answers,
    };
    const next = Work.begin(
      subjectOf('own'),
      firstStep(draft, { ...run, base: home?.step.value.base ?? null }),
      extras.plugins,
      more,
    );
    const what = `a run of your ${kind}, with ${valuesText(run.overrides) || 'no tuned values'}`;
    return enter(next, { what, kind: 'study', home }, signal);
  });
}
