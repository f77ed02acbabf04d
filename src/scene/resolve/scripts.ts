import type { Path } from '../../core/data-path.ts';
import type { ResolvedScene, Script, ScriptStep, ScriptTrigger } from '../../core/definitions.ts';
import { thingsIn } from '../../core/things.ts';
import type { Declarations, KnownKind } from '../../plugins/vocabulary.ts';
import { requireName, requireUnique } from '../names.ts';
import type { Setup } from '../schema/scene.ts';

function idsOf(scene: ResolvedScene, kinds: KnownKind[]): string[] {
  return kinds
    .flatMap(({ list, listFrom }) => listFrom?.(scene) ?? thingsIn(scene, list))
    .flatMap(({ id }) => id || []);
}

export function listTriggers(scene: ResolvedScene, words: Declarations): Map<string, string[] | null> {
  return new Map(
    [...words.triggers].map(([name, { takes = '' }]) => {
      const kind = words.things.get(takes);
      return [name, kind ? idsOf(scene, [kind]) : null];
    }),
  );
}

function resolveTrigger(
  trigger: Setup['scripts'][number]['trigger'],
  scene: ResolvedScene,
  words: Declarations,
  path: Path,
): ScriptTrigger {
  const { time, zone } = trigger;
  if (time !== undefined) return { time };
  if (zone) {
    const teams = scene.teams.map(({ name }) => name);
    return {
      zone: zone.team ? { ...zone, team: requireName('team', zone.team, teams, [...path, 'zone', 'team']) } : zone,
    };
  }
  const [[name, value]] = Object.entries(trigger);
  const kind = words.things.get(words.triggers.get(name)?.takes ?? '');
  return { [name]: kind ? requireName(kind.noun, value as string, idsOf(scene, [kind]), [...path, name]) : true };
}

export function resolveScripts({ scripts }: Setup, scene: ResolvedScene, words: Declarations): Script[] {
  if (scripts.length === 0) return [];
  requireUnique(scripts.map(({ id }, i) => ({ id, path: ['scripts', i] })));
  const agents = scene.agents.map(({ id }) => id);
  const usable = idsOf(
    scene,
    [...words.things.values()].filter(({ use }) => use),
  );
  return scripts.map((script, i) => ({
    ...script,
    agent: requireName('agent', script.agent, agents, ['scripts', i, 'agent']),
    trigger: resolveTrigger(script.trigger, scene, words, ['scripts', i, 'trigger']),
    steps: script.steps.map((step, j) =>
      step.use === undefined
        ? (step as ScriptStep)
        : { use: requireName('thing to use', step.use, usable, ['scripts', i, 'steps', j, 'use']) },
    ),
  }));
}
