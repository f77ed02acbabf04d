import { TICKS_PER_SECOND } from '../core/units.ts';
import { VERSION } from '../core/version.ts';
import { isOver, readFrame, readResult, tickOf, type World } from '../sim/index.ts';
import type { Trace } from '../sim/trace.ts';
import { showsTheSame } from '../sim/trace-ending.ts';
import type { PluginStamp } from './stamps.ts';

function stampsText(stamps: PluginStamp[]): string {
  return stamps.map(({ name, hash }) => `the plugin ${name} (${hash.slice(0, 8)})`).join(' and ') || 'no plugin';
}

/** Holds a replay to the last frame and the verdict of its trace. */
export class ReplayCheck {
  readonly #trace: Trace;
  readonly #world: World;
  #isSame = false;

  constructor(trace: Trace, world: World) {
    this.#trace = trace;
    this.#world = world;
    this.afterStep();
  }

  afterStep(): void {
    const { frames, events } = this.#trace;
    const last = frames[frames.length - 1];
    if (tickOf(this.#world) !== last.tick) return;
    const end = events.find((event) => event.type === 'end');
    const { winner, reason } = readResult(this.#world);
    const endsAlike = end ? end.winner === winner && end.reason === reason : !isOver(this.#world);
    this.#isSame = endsAlike && showsTheSame(last, readFrame(this.#world));
  }

  /** How the recording ended and why this run may differ, or null if it does not. */
  miss(stamps: PluginStamp[], isWhatIf: boolean): string | null {
    if (this.#isSame) return null;
    const { header, frames, events } = this.#trace;
    const end = events.find((event) => event.type === 'end');
    const outcome = end ? `${end.winner ?? 'nobody'} won (${end.reason})` : 'the recording stopped';
    const [then, now] = [header.plugins && stampsText(header.plugins), stampsText(stamps)];
    const causes = [
      isWhatIf && 'The seed or the parameters were changed.',
      header.version !== VERSION && `It is from Heistlab ${header.version}, and this is ${VERSION}.`,
      then && then !== now && `It ran with ${then}, and this with ${now}.`,
    ].filter(Boolean);
    return [
      `There, ${outcome} after ${frames[frames.length - 1].tick / TICKS_PER_SECOND} s.`,
      ...(causes.length > 0 ? causes : ['It may have run with other plugins, or been edited.']),
      '`heistlab open` shows what was recorded.',
    ].join(' ');
  }
}
