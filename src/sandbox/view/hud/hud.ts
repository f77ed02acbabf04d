import { type Camera, Vector3 } from 'three';
import type { Point } from '../../../core/vec3.ts';

export interface Spot {
  x: number;
  y: number;
}

interface Plate {
  text: string;
  colour: string;
  /** The start of a text of one line, in another colour. */
  lead?: { length: number; colour: string };
  background: string;
  font: string;
}

const LINE_HEIGHT = 15;
const LONGEST_LINE = 60;
const MARGIN = 2;
export const PANEL = 'rgba(16, 20, 30, 0.86)';
export const font = (weight: number, size: number): string => `${weight} ${size}px system-ui, sans-serif`;

/** The flat layer over the picture. It keeps track of what is written where, so that texts never overlap. */
export class Hud {
  readonly canvas = document.createElement('canvas');
  readonly context = this.canvas.getContext('2d') as CanvasRenderingContext2D;
  private readonly camera: Camera;
  private taken: DOMRect[] = [];
  private tags: (() => void)[] = [];
  private width = 1;
  private height = 1;

  constructor(camera: Camera) {
    this.camera = camera;
  }

  resize(width: number, height: number, ratio: number): void {
    Object.assign(this, { width, height });
    Object.assign(this.canvas, { width: width * ratio, height: height * ratio });
    this.context.scale(ratio, ratio);
  }

  begin(covered: DOMRect[]): void {
    this.context.clearRect(0, 0, this.width, this.height);
    this.context.textAlign = 'center';
    this.context.textBaseline = 'middle';
    this.taken = covered;
    this.tags = [];
  }

  project(point: Point): Spot & { inSight: boolean } {
    const { x, y, z } = new Vector3(...point).project(this.camera);
    const inSight = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < 1;
    return { x: ((x + 1) * this.width) / 2, y: ((1 - y) * this.height) / 2, inSight };
  }

  reserve(rect: DOMRect): void {
    this.taken.push(rect);
  }

  /** Takes the first free place of `tries`, each `step` pixels on from the last. `spot` is the middle of the bottom. */
  claim(spot: Spot, width: number, height: number, { tries = 1, step = -1 } = {}): DOMRect | null {
    const x = Math.max(Math.min(spot.x - width / 2, this.width - width - MARGIN), MARGIN);
    for (let i = 0; i < tries; i++) {
      const y = spot.y - height + i * step;
      const overlaps = (other: DOMRect): boolean =>
        x < other.right + MARGIN &&
        x + width + MARGIN > other.x &&
        y < other.bottom + MARGIN &&
        y + height + MARGIN > other.y;
      if (y < 0 || this.taken.some(overlaps)) continue;
      this.reserve(new DOMRect(x, y, width, height));
      return this.taken[this.taken.length - 1];
    }
    return null;
  }

  pill(rect: DOMRect, fill: string, radius = 4): void {
    this.context.fillStyle = fill;
    this.context.beginPath();
    this.context.roundRect(rect.x, rect.y, rect.width, rect.height, radius);
    this.context.fill();
  }

  /** Text on a plate, if there is room for it. */
  plate(spot: Spot, plate: Plate, search?: { tries: number; step: number }): DOMRect | null {
    const { context } = this;
    const lines = plate.text
      .split('\n')
      .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line));
    context.font = plate.font;
    const width = Math.max(...lines.map((line) => context.measureText(line).width)) + 12;
    const rect = this.claim(spot, width, lines.length * LINE_HEIGHT + 4, search);
    if (!rect) return null;
    this.pill(rect, plate.background, 6);
    context.fillStyle = plate.colour;
    lines.forEach((line, i) => {
      const middle = { x: rect.x + width / 2, y: rect.y + 2.5 + (i + 0.5) * LINE_HEIGHT };
      if (plate.lead) this.writeWithLead(line, middle, plate.lead);
      else context.fillText(line, middle.x, middle.y);
    });
    return rect;
  }

  private writeWithLead(line: string, { x, y }: Spot, { length, colour }: NonNullable<Plate['lead']>): void {
    const { context } = this;
    const [lead, rest] = [line.slice(0, length), line.slice(length)];
    context.fillText(rest, x + context.measureText(lead).width / 2, y);
    context.fillStyle = colour;
    context.fillText(lead, x - context.measureText(rest).width / 2, y);
  }

  /** A note under a point of the world. It waits for `writeTags`, so that it gives way to the agents' own labels. */
  tag(point: Point, text: string, colour: string): void {
    const { x, y, inSight } = this.project(point);
    const spot = { x, y: y + 14 + text.split('\n').length * LINE_HEIGHT };
    const plate = { text, colour, background: PANEL, font: font(600, 12) };
    if (!inSight) return;
    this.tags.push(() => {
      const rect = this.plate(spot, plate, { tries: 8, step: 10 });
      if (!rect) return;
      this.context.fillStyle = colour;
      this.context.fillRect(x - 0.5, y, 1, rect.y - y);
    });
  }

  writeTags(): void {
    for (const write of this.tags) write();
  }
}
