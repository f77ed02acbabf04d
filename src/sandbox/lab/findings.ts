import { html } from '../../lab/report/markup.ts';
import { renderReport, reportBody } from '../../lab/report/report.ts';
import type { LabResult } from '../../lab/results.ts';
import { applyEdits } from '../../scene/edit-text.ts';
import type { Scene } from '../../scene/index.ts';
import { lastPart, stemOf } from '../chosen-files.ts';
import { isShipped, opened, openedSubject } from '../origins.ts';
import { extras } from '../state.ts';
import type { Draft } from '../work/draft.ts';
import type { Study } from '../work/types.ts';
import type { Work } from '../work/work.ts';

type Findings = NonNullable<Study['findings']>;
type Attachments = Findings['attachments'];

/** The scene, then its mesh. The hash in their names keeps them apart from other versions in the same folder. */
function filesOf({ file, text, files }: Draft, { hash, source }: Scene): Attachments {
  const stamp = hash.slice(0, 8);
  const name = `${stemOf(file).replace(/[^\p{L}\p{N}-]+/gu, '-')}-${stamp}.jsonc`;
  const mesh = lastPart(source.level.mesh?.file ?? '');
  if (!files.has(mesh)) return [[name, text]];
  const renamed = `${stamp}-${mesh.replace(/[^\p{L}\p{N}.-]+/gu, '-')}`;
  return [
    [name, applyEdits(text, [{ path: ['level', 'mesh', 'file'], value: renamed }])],
    ...[...files].map(([each, bytes]): Attachments[number] => [each === mesh ? renamed : each, bytes]),
  ];
}

/** What a report must bring along for its commands to work: nothing, if the command line has this very scene. */
export function attachmentsFor(work: Work): Attachments {
  const draft = work.draft.value;
  const isWatched = work.subject === openedSubject && draft.file === opened.file && !work.isEdited.value;
  return isWatched || isShipped(draft) ? [] : filesOf(draft, work.scene.value);
}

/** A result as text, which can be stored and needs none of the lab to be shown again. */
export function findingsOf(result: LabResult, attachments: Attachments): Findings {
  const charts = reportBody(
    result,
    ({ seed, overrides }) =>
      html`<button type="button" aria-label="Play seed ${seed}" data-run="${JSON.stringify({ seed, overrides })}">▶ ${seed}</button>`,
  );
  const [name, text] = attachments[0] ?? [];
  const sceneFile = typeof text === 'string' ? { name, text } : undefined;
  const report = renderReport(result, { replayArguments: extras.replayArguments, sceneFile });
  const tuned = result.kind === 'tune' ? { best: result.best, params: result.params } : undefined;
  return { charts: charts.text, report, attachments, tuned };
}
