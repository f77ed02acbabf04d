import type { HighState } from '../../../core/definitions.ts';
import type { Point } from '../../../core/vec3.ts';
import { raised } from '../draw/ink.ts';
import { GO_GREEN, STATE_COLOURS } from '../palette.ts';
import { type Actor, ageOf, type Picture } from '../picture.ts';
import { font, type Hud, PANEL, type Spot } from './hud.ts';

const SPEECH_TICKS = 50;
const MOST_BUBBLES = 3;
/** As many whole words as fit on a line of a bubble. */
const BUBBLE_LINE = /\S.{0,23}(?=\s|$)|\S+/g;
const MOST_BUBBLE_LINES = 6;
const MOST_LABELS = 60;
const BAR_WIDTH = 30;
/** Pixels to a metre below which a figure is too small to read, and gets its team's symbol. */
const LEAST_SCALE = 15;
const PAPER = '#fbf8ef';

/** The bars and the meter over a head. Returns the spot above them. */
function drawGauges(hud: Hud, { view, down, style }: Actor, head: Spot, selected: boolean): Spot {
  let { y } = head;
  function bar(share: number, colour: string): void {
    y -= 6;
    hud.pill(new DOMRect(head.x - BAR_WIDTH / 2 - 1, y, BAR_WIDTH + 2, 6), PANEL, 3);
    hud.pill(new DOMRect(head.x - BAR_WIDTH / 2, y + 1, BAR_WIDTH * Math.min(share, 1), 4), colour, 2);
  }
  function badge(sign: string, colour: string, share: number): void {
    const { context } = hud;
    y -= 20;
    hud.pill(new DOMRect(head.x - 9, y, 18, 18), PANEL, 9);
    context.beginPath();
    context.arc(head.x, y + 9, 8, -Math.PI / 2, (share * 2 - 0.5) * Math.PI);
    Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth: 2.5, font: font(800, 12) });
    context.stroke();
    context.fillText(sign, head.x, y + 10);
  }
  if (view.state[0] === 'KNOCK') badge('+', STATE_COLOURS.COMBAT, 1);
  if (!down) {
    const fighting = view.state[0] === 'COMBAT';
    if (selected || fighting || view.health < view.maxHealth) bar(view.health / view.maxHealth, style.colour);
    if (view.shield > 0 && view.shield < 1) bar(view.shield, '#bfeaff');
    if (view.progress > 0) bar(view.progress, GO_GREEN);
    if (view.detection >= 1 && !fighting) badge('!', STATE_COLOURS.COMBAT, 1);
    else if (view.detection > 0.02 && !fighting) badge('?', STATE_COLOURS.ALERT, view.detection);
  }
  if (y < head.y) hud.reserve(new DOMRect(head.x - BAR_WIDTH / 2, y, BAR_WIDTH, head.y - y));
  return { x: head.x, y: y - 3 };
}

function drawName(hud: Hud, { view, down, style }: Actor, spot: Spot, selected: boolean): void {
  const state = view.external && !down ? 'led by hand' : (view.state[0] ?? '');
  const doing = selected && view.schedule ? ` · ${view.schedule}` : '';
  const hasOwnName = selected && !view.id.startsWith(`${view.team}.${view.role}.`);
  const name = `${style.symbol} ${hasOwnName ? view.id : view.role}`;
  const text = `${name} · ${state}${doing}`;
  const colour = STATE_COLOURS[view.state[0] as HighState] ?? PAPER;
  hud.plate(
    spot,
    { text, lead: { length: name.length, colour: style.colour }, colour, background: PANEL, font: font(600, 12) },
    { tries: selected ? 24 : 8, step: -7 },
  );
}

/** The newest callouts: one for each speaker, and none that repeats another's words. */
function drawSpeech(picture: Picture, hud: Hud, heads: Map<Actor, Spot>): void {
  const [speakers, said] = [new Set<string>(), new Set<string>()];
  const fresh = picture.events
    .filter((event) => event.type === 'callout')
    .toReversed()
    .filter((event) => {
      const actor = picture.actors.get(event.agent);
      const repeat = speakers.has(event.agent) || said.has(event.text);
      if (repeat || !actor || actor.down || !heads.has(actor) || ageOf(picture, event) > SPEECH_TICKS) return false;
      return speakers.add(event.agent) && said.add(event.text);
    });
  const { context } = hud;
  // Oldest first, so that a bubble keeps its place when another appears.
  for (const event of fresh.slice(0, MOST_BUBBLES).reverse()) {
    const head = heads.get(picture.actors.get(event.agent) as Actor) as Spot;
    context.globalAlpha = Math.min((SPEECH_TICKS - ageOf(picture, event)) / 6, 1);
    const lines = event.text.match(BUBBLE_LINE) ?? [];
    const text = lines.slice(0, MOST_BUBBLE_LINES).join('\n') + (lines.length > MOST_BUBBLE_LINES ? '…' : '');
    const plate = { text, colour: '#1b2030', background: PAPER, font: font(600, 12) };
    const rect = hud.plate({ x: head.x, y: head.y - 6 }, plate, { tries: 12, step: -8 });
    if (!rect) continue;
    context.fillStyle = PAPER;
    context.beginPath();
    context.moveTo(head.x - 5, rect.bottom - 1);
    context.lineTo(head.x + 5, rect.bottom - 1);
    context.lineTo(head.x, Math.max(rect.bottom + 6, Math.min(head.y, rect.bottom + 14)));
    context.fill();
  }
  context.globalAlpha = 1;
}

function drawSymbol({ context }: Hud, { style }: Actor, { x, y }: Spot): void {
  Object.assign(context, { font: font(700, 12), fillStyle: style.colour, strokeStyle: PANEL, lineWidth: 3 });
  context.strokeText(style.symbol, x, y);
  context.fillText(style.symbol, x, y);
}

/** `scale` is in pixels to a metre. */
export function drawAgentLabels(picture: Picture, hud: Hud, scale: number): void {
  const heads = new Map<Actor, Spot>();
  for (const actor of picture.actors.values()) {
    const [feet, head] = [0, actor.height + 0.3].map((height) => hud.project(raised(actor.at, height)));
    // Seen from above, the head is where the feet are.
    head.y = Math.min(head.y, feet.y - 0.65 * scale);
    if (!head.inSight) continue;
    if (picture.shows(actor.at)) {
      hud.reserve(new DOMRect(feet.x - 0.4 * scale, head.y, 0.8 * scale, feet.y - head.y));
      const small = scale < LEAST_SCALE && !actor.down;
      if (small) drawSymbol(hud, actor, hud.project(raised(actor.at, actor.height)));
      heads.set(actor, drawGauges(hud, actor, { x: head.x, y: head.y - (small ? 6 : 0) }, actor === picture.selected));
    } else if (!actor.down) {
      // It is on a storey that is cut away.
      const plate = {
        text: `${actor.style.symbol} ↑`,
        colour: actor.style.colour,
        background: PANEL,
        font: font(600, 12),
      };
      hud.plate(head, plate);
    }
  }
  const { selected, moment } = picture;
  const others = moment.labels
    ? [...heads.keys()].filter((actor) => actor !== selected && actor.view.state[0] !== 'DEAD')
    : [];
  for (const actor of [...(selected ? [selected] : []), ...others.slice(0, MOST_LABELS)]) {
    const head = heads.get(actor);
    if (head) drawName(hud, actor, head, actor === selected);
  }
  drawSpeech(picture, hud, heads);
}

/** Names of places on the storey in view. They give way to everything else. */
export function drawPlaceNames(picture: Picture, hud: Hud, onStorey: (point: Point) => boolean): void {
  const { labels, exits } = picture.scene;
  const places = [
    ...exits.map(({ at }) => ({ at, text: 'exit', colour: GO_GREEN })),
    ...labels.map((label) => ({ ...label, colour: 'rgba(255, 255, 255, 0.92)' })),
  ];
  hud.context.letterSpacing = '1.2px';
  for (const { at, text, colour } of places) {
    const spot = hud.project(at);
    const plate = { text: text.toUpperCase(), colour, background: 'rgba(16, 20, 30, 0.38)', font: font(600, 12) };
    if (spot.inSight && onStorey(at)) hud.plate(spot, plate);
  }
  hud.context.letterSpacing = '0px';
}
