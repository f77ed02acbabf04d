import type { JSX } from 'preact';
import type { SimEvent } from '../../../core/events.ts';
import { OWN_MARKS } from '../../depictions/index.ts';
import { isAdded } from '../../session/history.ts';
import { bystandersOf, heroTeam } from '../../session/names.ts';
import { teamStyle } from '../../view/palette.ts';
import { agentOf, clock, sentenceOf } from '../../wording.ts';
import type { Props } from '../controls.tsx';
import { along, lengthOf } from './scale.ts';

const ownGlyphs = (areMinor: boolean): [string, string][] =>
  [...OWN_MARKS].filter(([, { minor = false }]) => minor === areMinor).map(([type, { glyph }]) => [type, glyph]);

/** Weightiest first: where two would overlap, the earlier in this list is shown. */
const GLYPHS = new Map([
  ...Object.entries({ command: '✎', end: '⚑' }),
  ...ownGlyphs(false),
  ...Object.entries({ revive: '✚', KNOCK: '▼', wave: '»', DEAD: '✕' }),
  ...ownGlyphs(true),
  ...Object.entries({ escape: '↗', added: '✦', stuck: '?', dithering: '~', cycle: '↻', decision: '•' }),
]);
const KINDS = [...GLYPHS.keys()];
/** Pixels. */
const ROOM = 16;

function kindOf(event: SimEvent): string {
  if (event.type === 'state') return event.to[0];
  return isAdded(event) && !OWN_MARKS.has(event.type) ? 'added' : event.type;
}

export function glyphOf(event: SimEvent): string {
  return GLYPHS.get(kindOf(event)) ?? '';
}

/** Those that there is room for, in tick order. `rank` is lowest for the weightiest. */
export function thinned(
  events: readonly SimEvent[],
  length: number,
  rank = (event: SimEvent): number => KINDS.indexOf(kindOf(event)),
): SimEvent[] {
  const gap = (length * ROOM) / Math.max(innerWidth - 440, 340);
  const shown: SimEvent[] = [];
  for (const event of events.toSorted((a, b) => rank(a) - rank(b))) {
    if (shown.every(({ tick }) => Math.abs(tick - event.tick) >= gap)) shown.push(event);
  }
  return shown.sort((a, b) => a.tick - b.tick);
}

export function Marks({ session }: Props): JSX.Element {
  const { scene, history } = session.run;
  const length = lengthOf(session);
  void session.commands.value;
  const teams = new Map(scene.agents.map(({ id, team }) => [id, team]));
  const isOurs = (event: SimEvent): boolean => teams.get(agentOf(event) ?? '') === heroTeam(scene);
  // The other side's falls give way to everything else, and its deaths are left to the lanes.
  const rank = (event: SimEvent): number =>
    event.type === 'state' && !isOurs(event) ? KINDS.indexOf('decision') - 0.5 : KINDS.indexOf(kindOf(event));
  const bystanders = bystandersOf(scene);
  // Everyone's decisions, and a crowd's comings and goings, are in the lanes.
  const marks = history.landmarks
    .filter((event) => event.type !== 'escape' || !bystanders.has(event.agent))
    .filter((event) =>
      event.type === 'decision' ? event.agent === session.selected.value : kindOf(event) !== 'DEAD' || isOurs(event),
    );
  function colourOf(event: SimEvent): string | undefined {
    const team = event.type === 'state' && teams.get(event.agent);
    return team ? teamStyle(scene, team).colour : undefined;
  }
  return (
    <div class="marks">
      {thinned(marks, length, rank).map((event) => {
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
