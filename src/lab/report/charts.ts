import type { ParameterValue } from '../../core/commands.ts';
import { roundStep, sum, tidy, times } from '../numbers.ts';
import type { Interval, TeamDifference } from '../types.ts';
import { percent, percentRange, signed } from '../wording.ts';
import { type Content, html, legend, type Markup } from './markup.ts';

const WIDTH = 440;
const HEIGHT = 210;
const [LEFT, RIGHT, TOP, BOTTOM] = [44, WIDTH - 16, 10, HEIGHT - 26];
const MOST_DOTS = 25;

type Scale = (value: number) => number;
type Tick = [at: number, text: string];

function scale([low, high]: Interval, from: number, to: number): Scale {
  return (value) => (high === low ? (from + to) / 2 : from + ((value - low) / (high - low)) * (to - from));
}

function ticks([low, high]: Interval, place: Scale, format: (value: number) => string, least = 0): Tick[] {
  if (low === high) return [[place(low), format(low)]];
  const step = Math.max(least, roundStep((high - low) / 3.5));
  const first = Math.ceil(tidy(low / step));
  const values = times(Math.floor(tidy(high / step)) - first + 1, (index) => tidy((first + index) * step));
  return values.map((value) => [place(value), format(value)]);
}

function plot(label: string, across: Tick[], up: Tick[], marks: Content): Markup {
  return html`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${label}">
${up.map(([y, text]) => html`<path class="grid" d="M${LEFT} ${y}H${RIGHT}"/><text x="${LEFT - 7}" y="${y + 4}" text-anchor="end">${text}</text>`)}
${across.map(([x, text]) => html`<text x="${x}" y="${BOTTOM + 17}" text-anchor="middle">${text}</text>`)}${marks}</svg>`;
}

export interface Bar {
  name: string;
  tone: string;
  /** 0 to 1. */
  share: number;
  interval?: Interval;
  text: Content;
}

function span(className: string, [from, to]: Interval): Markup {
  return html`<i class="${className}" style="left:${100 * from}%;width:${100 * (to - from)}%"></i>`;
}

function barRow({ name, tone, text }: Pick<Bar, 'name' | 'tone' | 'text'>, marks: Content): Markup {
  return html`<div class="bar ${tone}"><span>${name}</span><span>${text}</span><div class="track">${marks}</div></div>`;
}

export function bars(all: Bar[]): Markup[] {
  return all.map((bar) => barRow(bar, [span('fill', [0, bar.share]), bar.interval && span('whisker', bar.interval)]));
}

/** Each difference with its interval, to either side of no change. */
export function differenceBars(all: (TeamDifference & { name: string; tone: string })[], least = 0.1): Markup[] {
  const reach = 1.1 * Math.max(least, ...all.flatMap(({ interval }) => interval.map(Math.abs)));
  const place = scale([-reach, reach], 0, 1);
  return all.map(({ name, tone, difference, interval: [low, high], clear }) => {
    const text = html`<b>${signed(difference)}</b> <small>${signed(low)} to ${signed(high)}</small>`;
    const fill = span('fill', [place(Math.min(0, difference)), place(Math.max(0, difference))]);
    const marks = [fill, span('zero', [0.5, 0.5]), span('whisker', [place(low), place(high)])];
    return barRow({ name, tone: clear ? tone : 'nobody', text }, marks);
  });
}

export interface Curve {
  name: string;
  tone: string;
  points: { value: ParameterValue; winRate: number; interval?: Interval }[];
}

/** Win rates along one parameter. `guides` draws a line across at a rate, and one upright at a value. */
export function curveChart(
  label: string,
  curves: Curve[],
  guides: { rate?: number; value?: ParameterValue } = {},
): Markup {
  const values = curves[0].points.map(({ value }) => value);
  const numeric = values.every((value) => typeof value === 'number');
  const position = (value: ParameterValue): number => (numeric ? Number(value) : values.indexOf(value));
  const positions = values.map(position);
  const margin = numeric ? 0 : 0.5;
  const domain: Interval = [Math.min(...positions) - margin, Math.max(...positions) + margin];
  const place = scale(domain, LEFT + 6, RIGHT - 6);
  const x = (value: ParameterValue): number => place(position(value));
  const y = scale([0, 1], BOTTOM, TOP);

  const marks = curves.map(({ name, tone, points }, index) => {
    const aside = numeric ? 0 : 10 * index - 5 * (curves.length - 1);
    const sorted = points.toSorted((a, b) => x(a.value) - x(b.value));
    const line = sorted.map(({ value, winRate }) => html`${x(value)},${y(winRate)} `);
    const edge = (side: number): Content[] =>
      sorted.map(({ value, interval }) => interval && html`${x(value)},${y(interval[side])} `);
    const joined = html`<polygon class="band" points="${edge(0)}${edge(1).reverse()}"/><polyline class="line" points="${line}"/>`;
    const whiskers = sorted.map(
      ({ value, interval }) =>
        interval && html`<path class="line" d="M${x(value)} ${y(interval[0])}V${y(interval[1])}"/>`,
    );
    const dots = sorted.map(({ value, winRate, interval }) => {
      const tip = `${name} at ${value}: ${percent(winRate)}${interval ? ` (${percentRange(interval)})` : ''}`;
      const shown = !numeric || (interval && sorted.length <= MOST_DOTS);
      return shown && html`<circle cx="${x(value)}" cy="${y(winRate)}" r="3.2"><title>${tip}</title></circle>`;
    });
    return html`<g class="${tone}" transform="translate(${aside})">${numeric ? joined : whiskers}${dots}</g>`;
  });
  const across = numeric
    ? ticks(domain, place, String, values.length > 2 && values.every(Number.isInteger) ? 1 : 0)
    : values.map((value): Tick => [x(value), String(value)]);
  const up = times(5, (quarter): Tick => [y(quarter / 4), `${25 * quarter}%`]);
  const lines = [
    guides.rate !== undefined && html`<path class="guide" d="M${LEFT} ${y(guides.rate)}H${RIGHT}"/>`,
    guides.value !== undefined && html`<path class="guide" d="M${x(guides.value)} ${TOP}V${BOTTOM}"/>`,
  ];
  return html`${plot(label, across, up, [lines, marks])}${legend(curves)}`;
}

/** Stacked counts of runs by their length. */
export function histogram(
  groups: { name: string; tone: string; lengths: [seconds: number, runs: number][] }[],
): Markup {
  const longest = groups.flatMap(({ lengths }) => lengths).reduce((most, [seconds]) => Math.max(most, seconds), 1);
  const step = roundStep(longest / 20);
  const bins = Math.floor(tidy(longest / step)) + 1;
  const counts = groups.map(({ lengths }) => {
    const binned = times(bins, () => 0);
    for (const [seconds, runs] of lengths) binned[Math.floor(tidy(seconds / step))] += runs;
    return binned;
  });
  const below = (group: number, bin: number): number => sum(counts.slice(0, group).map((binned) => binned[bin]));
  const heights: Interval = [0, Math.max(1, ...times(bins, (bin) => below(groups.length, bin)))];
  const x = scale([0, bins * step], LEFT, RIGHT);
  const y = scale(heights, BOTTOM, TOP);
  const marks = groups.map(({ name, tone }, group) =>
    counts[group].map((runs, bin) => {
      const [top, tip] = [y(below(group + 1, bin)), `${name}, from ${tidy(bin * step)} s: ${runs}`];
      const box = html`x="${x(bin * step) + 0.5}" y="${top}" width="${x(step) - LEFT - 1}" height="${BOTTOM - y(runs)}"`;
      return runs > 0 && html`<rect class="${tone}" ${box}><title>${tip}</title></rect>`;
    }),
  );
  const across = ticks([0, bins * step], x, (seconds) => `${seconds} s`);
  return html`${plot('Runs by their length', across, ticks(heights, y, String, 1), marks)}${legend(groups)}`;
}

/** Blue below an even chance, orange above. */
function heatColour(rate: number): string {
  return `hsl(${rate < 0.5 ? 212 : 26} 90% ${Math.round(96 - 76 * Math.abs(rate - 0.5))}%)`;
}

/** Cells too small for their figures have only their colour to go by. */
function heatKey(): Markup {
  const steps = times(
    5,
    (quarter) => html`<span class="key" style="--tone:${heatColour(quarter / 4)}">${25 * quarter}%</span>`,
  );
  return html`<p class="legend" aria-label="Key to the colours">${steps}</p>`;
}

/** `rates[row][column]`. */
export function heatMap(label: string, columns: string[], rows: string[], rates: number[][]): Markup {
  const left = LEFT + 14;
  const [width, height] = [(RIGHT - left) / columns.length, (BOTTOM - TOP) / rows.length];
  const x = (column: number): number => left + column * width;
  const y = (row: number): number => BOTTOM - (row + 1) * height;
  const cells = rates.map((line, row) =>
    line.map((rate, column) => {
      const figure = html`<text class="cell" x="${x(column + 0.5)}" y="${y(row - 0.5) + 4}">${Math.round(100 * rate)}</text>`;
      const tip = `${columns[column]}, ${rows[row]}: ${percent(rate)}`;
      return html`<rect x="${x(column)}" y="${y(row)}" width="${0.97 * width}" height="${0.95 * height}" style="fill:${heatColour(rate)}"><title>${tip}</title></rect>${width > 24 && height > 13 && figure}`;
    }),
  );
  const fits = (index: number, size: number, room: number): boolean => index % Math.ceil(room / size) === 0;
  const across = columns.flatMap((text, column): Tick[] => (fits(column, width, 32) ? [[x(column + 0.5), text]] : []));
  const names = rows.map(
    (text, row) =>
      fits(row, height, 14) && html`<text x="${left - 7}" y="${y(row - 0.5) + 4}" text-anchor="end">${text}</text>`,
  );
  return html`${plot(label, across, [], [cells, names])}${heatKey()}`;
}
