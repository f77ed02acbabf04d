import * as z from 'zod/mini';

// What a viewer relies on, and every field of an event, since expressions learn them here. Names and ranges are left open, since another version may have written them.
const [text, number, flag] = [z.string(), z.number(), z.boolean()];
const maybeText = z.nullable(text);
const anyText = z.nullish(text);
const path = z.array(text);
const point = z.tuple([number, number, number]);
const heading = z.tuple([number, number]);
const tick = z.int().check(z.nonnegative());
const value = z.union([number, text, flag]);
const placed = { id: text, at: point };
const box = { min: point, max: point, along: z.optional(heading), look: z.optional(text) };

const look = z.object({
  shape: text,
  size: point,
  colour: text,
  lit: z.optional(z.object({ field: text, colour: text })),
  lift: z.optional(number),
});
const kind = z.object({ name: text, noun: text, list: text, fields: z.looseObject({}), look });
const components = z.record(text, z.looseObject({}));
export const thingsSchema = z.array(z.object(placed));

const scene = z.object({
  name: text,
  file: text,
  hash: text,
  timeLimit: number,
  source: z.looseObject({}),
  overrides: z.record(text, value),
  level: z.object({
    boxes: z.array(z.object(box)),
    doors: z.array(z.object({ ...placed, along: z.union([z.enum(['x', 'z']), heading]), width: number })),
    obstacles: z.optional(z.array(z.object({ ...box, id: text, glass: flag }))),
    links: z.optional(z.array(z.object({ id: text, kind: text, from: point, to: point }))),
    mesh: z.optional(
      z
        .object({ positions: z.array(number), indices: z.array(tick) })
        .check(z.refine(({ positions, indices }) => indices.every((index) => index * 3 + 2 < positions.length))),
    ),
  }),
  // 0.1.0 recorded none of these four.
  kinds: z.optional(z.array(kind)),
  rooms: z.optional(z.array(z.object({ name: text, min: point, max: point }))),
  tuning: z.optional(z.record(text, z.record(text, number))),
  eventTypes: z.optional(path),
  labels: z.array(z.object({ text, at: point })),
  vaults: z.array(z.object({ ...placed, bags: number })),
  exits: z.array(z.object({ ...placed, radius: number })),
  teams: z.array(z.object({ name: text, goal: text })).check(z.minLength(1)),
  agents: z.array(
    z.object({ ...placed, team: text, role: text, weapon: z.object({ range: number, magazine: number }) }),
  ),
});

const glossary = z.record(text, z.object({ about: text, not: text }));

export const headerSchema = z.object({
  format: z.literal(1),
  version: text,
  seed: tick,
  plugins: z.optional(z.array(z.object({ name: text, hash: text }))),
  glossaries: z.optional(z.object({ agents: glossary, squads: glossary })),
  scene,
});

const agentView = z.object({
  id: text,
  team: text,
  role: text,
  pos: point,
  facing: z.tuple([number, number]),
  health: number,
  maxHealth: number,
  ammo: number,
  state: path,
  schedule: maybeText,
  task: maybeText,
  activity: text,
  present: flag,
  shield: number,
  detection: number,
  progress: number,
  components: z.optional(components),
  order: z.nullish(z.object({ kind: text, target: maybeText, at: z.nullable(point) })),
});

const frame = {
  agents: z.array(agentView),
  doors: z.array(z.object({ id: text, open: flag, locked: flag })),
  vaults: z.array(z.object({ id: text, open: flag, progress: number, bags: number })),
  obstacles: z.optional(z.array(z.object({ id: text, present: flag, health: z.nullable(number) }))),
  bags: z.array(point),
  ammo: z.array(number),
  teams: z.array(z.object({ name: text, secured: number, doing: text, tactic: path, plan: z.optional(path) })),
  things: z.optional(z.array(z.object({ entity: number, id: maybeText, kind: maybeText, pos: point, components }))),
};

const command = z.object({
  fromPlugin: z.optional(z.literal(true)),
  type: text,
  tick,
  agent: anyText,
  team: anyText,
  target: anyText,
  order: anyText,
  teams: z.optional(path),
  path: anyText,
  value: z.optional(value),
  at: z.optional(point),
});

const cause = z.optional(
  z.object({
    kind: text,
    when: path,
    unless: path,
    after: z.optional(z.union([number, text])),
    ended: maybeText,
    detail: maybeText,
  }),
);
const explained = { agent: text, because: text, cause, rule: anyText, conditions: path };
const casualty = z.object({
  agent: text,
  need: text,
  verdict: text,
  distance: number,
  reach: number,
  claimedBy: maybeText,
  exposedTo: z.nullable(z.object({ agent: text, eye: point, way: z.optional(point), near: z.optional(z.boolean()) })),
  waiting: z.optional(z.boolean()),
});
const FIELDS = {
  frame,
  state: { ...explained, from: path, to: path },
  schedule: { ...explained, from: maybeText, to: maybeText, failure: anyText },
  shot: {
    agent: text,
    target: anyText,
    struck: maybeText,
    from: point,
    to: point,
    damage: number,
    shielded: z.optional(flag),
  },
  melee: { agent: text, target: text, move: text, damage: number },
  blast: { agent: text, at: point, radius: number, hurt: z.array(z.object({ target: text, damage: number })) },
  fall: { agent: text, by: maybeText, room: maybeText, at: point },
  enter: { agent: text, room: maybeText, from: maybeText },
  fail: { agent: text, schedule: text, reason: text },
  hit: { target: text, amount: number, kind: text },
  heal: { agent: text, target: text },
  revive: { agent: text, target: text },
  triage: { agent: text, patient: maybeText, casualties: z.array(casualty) },
  door: { id: text, open: flag },
  vault: { id: text, open: flag },
  bag: { agent: text, action: text },
  noise: { at: point, radius: number },
  alarm: {},
  wave: { team: text, wave: number },
  escape: { agent: text },
  callout: { agent: text, text },
  order: { agent: text, order: text },
  tactic: { team: text, squad: z.optional(number), from: path, to: path, because: text, cause },
  plan: { team: text, squad: z.optional(number), from: path, to: path, because: text, cause },
  decision: { agent: text, doing: text, because: text },
  stuck: { agent: text, because: text },
  dithering: { agent: text, because: text },
  cycle: { agent: text, because: text },
  command: { command, refused: anyText },
  end: { winner: maybeText, winners: z.optional(path), reason: text },
};

export const lineSchema = z.object({ type: text, tick, agent: anyText });

/** By the type of a line. */
export const bodySchemas: ReadonlyMap<string, z.ZodMiniType> = new Map(
  Object.entries(FIELDS).map(([type, fields]) => [type, z.object(fields)]),
);

/** By the type of a command: what those that are put into words cannot do without. */
export const commandSchemas: ReadonlyMap<string, z.ZodMiniType> = new Map(
  Object.entries({
    set: { path: text, value },
    control: { agent: text, control: text },
    setRelation: { teams: z.tuple([text, text]), relation: text },
    order: { order: text },
    remove: { agent: text },
  }).map(([type, fields]) => [type, z.object({ command: z.object(fields) })]),
);

/** For an event that a plugin added. */
export const addedEventSchema = z.object({ text });
