import type { JSX } from 'preact';
import { heroTeam } from '../../session/names.ts';
import { curve, type OddsPoint, turningPoint } from '../../session/odds.ts';
import { clock, wholePercent } from '../../wording.ts';
import { IconButton, type Props } from '../controls.tsx';
import { Playhead } from './playhead.tsx';
import { along, lengthOf, scrubbing } from './scale.ts';

/** The team's chance of winning along the timeline, within its 95% interval. */
export function Curve({ session, points }: Props & { points: OddsPoint[] }): JSX.Element {
  const team = heroTeam(session.run.scene);
  const length = lengthOf(session);
  // Where every future failed there is no rate, which is not a rate of 0.
  const rates = points
    .filter(({ totals }) => totals.runs > 0)
    .map(({ tick, totals }) => ({ tick, ...totals.teams[team] }));
  const line = (pick: (rate: (typeof rates)[number]) => number): string[] =>
    rates.map((rate) => `${rate.tick / length},${1 - pick(rate)}`);
  const band = [...line(({ interval }) => interval[1]), ...line(({ interval }) => interval[0]).reverse()];
  const turn = turningPoint(points, team);
  const spoken = rates.map(({ tick, winRate }) => `${clock(tick)} ${wholePercent(winRate)}`).join(', ');
  return (
    <section class="lane curve" aria-label="Chance of winning">
      <div class="curve-name">
        <span>Chance of a win for {team}</span>
        <small>
          <span>100%</span>
          <span>0%</span>
        </small>
      </div>
      <div class="strip" {...scrubbing(session)}>
        {turn && (
          <span
            class="turn"
            title="Turning point"
            style={{ left: along(turn[0].tick, length), width: along(turn[1].tick - turn[0].tick, length) }}
          />
        )}
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label={spoken}>
          <path class="even" d="M0 .5H1" />
          <polygon points={band.join(' ')} />
          <polyline points={line(({ winRate }) => winRate).join(' ')} />
        </svg>
        <Playhead session={session} />
      </div>
      <IconButton icon="close" label="Hide the chances" onClick={() => (curve.value = null)} />
    </section>
  );
}
