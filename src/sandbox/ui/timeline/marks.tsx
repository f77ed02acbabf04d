import type { JSX } from 'preact';
import type { SimEvent } from '../../../core/events.ts';
import { heroTeam } from '../../session/names.ts';
import { teamStyle } from '../../view/palette.ts';
import { agentOf, clock, sentenceOf } from '../../wording.ts';
import type { Props } from '../controls.tsx';
import { along, lengthOf } from './scale.ts';

/** Weightiest first: where two would overlap, the earlier in this list is shown. */
const GLYPHS = {
  command: '✎',
  end: '⚑',
  alarm: '⚠',
  vault: '◆',
  revive: '✚',
  KNOCK: '▼',
  wave: '»',
  DEAD: '✕',
  bag: '$',
  escape: '↗',
  stuck: '?',
  dithering: '~',
  cycle: '↻',
};
type Kind = keyof typeof GLYPHS;
const KINDS = Object.keys(GLYPHS);
/** Pixels. */
const ROOM = 16;

const kindOf = (event: SimEvent): Kind => (event.type === 'state' ? event.to[0] : event.type) as Kind;

export function glyphOf(event: SimEvent): string {
  return GLYPHS[kindOf(event)];
}

export function Marks({ session }: Props): JSX.Element {
  const { scene, history } = session.run;
  const length = lengthOf(session);
  void session.commands.value;
  const gap = (length * ROOM) / Math.max(innerWidth - 440, 340);
  const teams = new Map(scene.agents.map(({ id, team }) => [id, team]));
  const isOurs = (event: SimEvent): boolean => teams.get(agentOf(event) ?? '') === heroTeam(scene);
  // The other side's falls give way to everything else, and its deaths are left to the lanes.
  const rank = (event: SimEvent): number =>
    event.type === 'state' && !isOurs(event) ? KINDS.length : KINDS.indexOf(kindOf(event));
  const marks = history.landmarks.filter((event) => kindOf(event) !== 'DEAD' || isOurs(event));
  const shown: SimEvent[] = [];
  for (const event of marks.sort((a, b) => rank(a) - rank(b))) {
    if (shown.every(({ tick }) => Math.abs(tick - event.tick) >= gap)) shown.push(event);
  }
  function colourOf(event: SimEvent): string | undefined {
    const team = event.type === 'state' && teams.get(event.agent);
    return team ? teamStyle(scene, team).colour : undefined;
  }
  return (
    <div class="marks">
      {shown
        .sort((a, b) => a.tick - b.tick)
        .map((event) => {
          const label = `${clock(event.tick)} ${sentenceOf(scene, event)}`;
          return (
            <button
              key={event.tick}
              type="button"
              class={`mark mark-${event.type}`}
              style={{ left: along(event.tick, length), color: colourOf(event) }}
              title={label}
              aria-label={label}
              onClick={() => session.visit(event.tick, agentOf(event))}
            >
              {event.type === 'state' && !isOurs(event) ? '▽' : glyphOf(event)}
            </button>
          );
        })}
    </div>
  );
}
