import type { ParameterValue } from '../../../core/commands.ts';
import { InputError } from '../../../core/errors.ts';
import { listParams, withOverrides } from '../../../scene/index.ts';
import { sceneAfterSet } from '../../../sim/set-command.ts';
import { retune } from '../../launch.ts';
import { onOwnWork } from '../../opening.ts';
import { ownWork, session } from '../../state.ts';
import type { Forecast } from '../../work/types.ts';
import type { Work } from '../../work/work.ts';

/** Throws InputError if the scene cannot have the value at all. */
function needsRestart({ scene, plugins }: Work, path: string, value: ParameterValue): boolean {
  withOverrides(scene.value, { [path]: value }, plugins);
  try {
    sceneAfterSet(scene.value, { type: 'set', path, value }, plugins);
    return false;
  } catch (error) {
    if (error instanceof InputError) return true;
    throw error;
  }
}

/** Moving the same slider again keeps what its forecast compares with, so that small steps add up. */
function continuedBy(work: Work, path: string): Forecast | undefined {
  const last = work.data.value.forecast;
  return last?.path === path && !work.changeSince(last) ? last : undefined;
}

async function tune(work: Work, path: string, title: string, to: ParameterValue): Promise<void> {
  const scene = work.scene.value;
  const from = listParams(scene, work.plugins).find((each) => each.path === path)?.value ?? Number.NaN;
  const start = continuedBy(work, path) ?? { path, title, from, before: scene.overrides };
  if (needsRestart(work, path, to)) await retune({ [path]: to });
  else session.value?.send({ type: 'set', path, value: to });
  work.update({ forecast: { ...start, ...work.conditions, to, update: null } });
  await (await import('../../lab/forecasting.ts')).runForecast(work);
}

/** Changes the user's own run, from the playhead or else from its start, and forecasts what that does to the odds. */
export function setParameter(path: string, title: string, to: ParameterValue): void {
  const work = ownWork.value;
  if (work) void onOwnWork(() => tune(work, path, title, to));
}

/** The user is about to move a slider. */
export async function expectChange(path: string): Promise<void> {
  const work = ownWork.value;
  if (!work) return;
  const { prepareForecast } = await import('../../lab/forecasting.ts');
  prepareForecast(work, continuedBy(work, path)?.before ?? work.scene.value.overrides);
}
