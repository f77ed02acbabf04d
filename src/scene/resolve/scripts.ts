import type { ResolvedScene, Script, ScriptStep, Trigger } from '../../core/definitions.ts';
import type { Path } from '../fault.ts';
import { requireName, requireUnique } from '../names.ts';
import type { Setup } from '../schema/scene.ts';

type Stage = Pick<ResolvedScene, 'level' | 'vaults' | 'alarms' | 'teams' | 'agents'>;

function idsOf(things: readonly { id: string }[]): string[] {
  return things.map(({ id }) => id);
}

function resolveTrigger(trigger: Setup['scripts'][number]['trigger'], stage: Stage, path: Path): Trigger {
  const { zone, vaultOpened } = trigger;
  if (vaultOpened)
    return { vaultOpened: requireName('vault', vaultOpened, idsOf(stage.vaults), [...path, 'vaultOpened']) };
  if (!zone?.team) return trigger as Trigger;
  const teams = stage.teams.map(({ name }) => name);
  return { zone: { ...zone, team: requireName('team', zone.team, teams, [...path, 'zone', 'team']) } };
}

export function resolveScripts({ scripts }: Setup, stage: Stage): Script[] {
  if (scripts.length === 0) return [];
  requireUnique(scripts.map(({ id }, i) => ({ id, path: ['scripts', i] })));
  const agents = idsOf(stage.agents);
  const usable = idsOf([...stage.level.doors, ...stage.vaults, ...stage.alarms]);
  return scripts.map((script, i) => ({
    ...script,
    agent: requireName('agent', script.agent, agents, ['scripts', i, 'agent']),
    trigger: resolveTrigger(script.trigger, stage, ['scripts', i, 'trigger']),
    steps: script.steps.map((step, j) =>
      step.use === undefined
        ? (step as ScriptStep)
        : { use: requireName('door, vault or alarm', step.use, usable, ['scripts', i, 'steps', j, 'use']) },
    ),
  }));
}
