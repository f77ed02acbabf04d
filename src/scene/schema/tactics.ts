import * as z from 'zod/mini';
import { SQUAD_SIZE } from '../../components/codes.ts';
import { STATIONS, TRAITS } from '../../core/definitions.ts';
import { BETWEEN_TACTICS } from '../../squad/tactic.ts';
import { amount, name, named, optional, sentence, whole } from './fields.ts';
import { rulesSchema } from './roles.ts';

const names = z.array(name);

const phase = {
  enter: optional(name, "One of the tactic's actions. Only a plugin's tactic has any."),
  moving: optional(names, 'The parts for which `squadSaysGo` holds from now on.'),
  say: optional(sentence, 'What the leader calls out.'),
  rules: optional(rulesSchema, 'Over the squad\'s conditions. They go to a phase, "formation" or "firefight".'),
};

const part = z.strictObject({
  about: optional(sentence, 'What its condition says when it holds.'),
  not: optional(sentence, 'What its condition says when it does not.'),
  take: optional(
    z.strictObject({
      count: optional(amount(0.01, SQUAD_SIZE), 'How many, or below 1 what share. All who are left, unless given.'),
      least: optional(whole(0, SQUAD_SIZE), 'With fewer, the tactic cannot begin. 1 unless given.'),
      roles: optional(names, 'Only these roles.'),
      stations: optional(z.array(z.enum(STATIONS)), 'Only these stations.'),
      prefer: optional(z.enum([...TRAITS, 'health']), 'Those with the most of this come first.'),
    }),
    'Who gets it when the tactic begins.',
  ),
  rules: optional(rulesSchema, 'What it does in a fight.'),
  calm: optional(
    z.strictObject({ state: name, rules: z.optional(rulesSchema) }),
    'What it does out of a fight, and in which state.',
  ),
  takesNoJobs: optional(z.boolean(), 'Whoever has it is not sent to work a thing.'),
});

export const tacticSchema = z.strictObject({
  about: z.optional(sentence),
  doing: optional(sentence, 'What the sandbox says that the team is doing.'),
  from: optional(
    z.array(z.enum(BETWEEN_TACTICS)).check(z.minLength(1)),
    'Where it can begin. In a firefight, unless given.',
  ),
  when: optional(names, "The squad's conditions that must all hold for it to begin."),
  unless: optional(names, 'Those of which none may hold.'),
  priority: optional(amount(-1000, 1000), 'Of two that could begin, the higher does. 0 unless given.'),
  urgent: optional(z.boolean(), 'It does not wait out the pause between tactics.'),
  keepsOn: optional(z.boolean(), 'It goes on when a member falls.'),
  on: optional(z.boolean(), 'Whether teams use it unless their `tactics` says otherwise. True unless given.'),
  parts: optional(named(part), 'What its members do.'),
  phases: optional(named(z.strictObject(phase)), 'It begins in the first.'),
  ...phase,
});
