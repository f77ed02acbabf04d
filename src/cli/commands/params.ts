import { VERSION } from '../../core/version.ts';
import { columns } from '../../lab/wording.ts';
import { REAL_UNITS, realValues } from '../../mechanics/traits.ts';
import { listParams, type Parameter, searchParameters } from '../../scene/index.ts';
import { print, printJson } from '../messages.ts';
import type { ParamsOptions } from '../options.ts';
import { loadPlugins } from '../plugins.ts';
import { readScene } from '../scenes.ts';

function describeRange({ range }: Parameter): string {
  return range?.join(typeof range[0] === 'number' ? ' to ' : '|') ?? '';
}

function describeParameter(parameter: Parameter): string {
  const { path, byId, value, unit, origin, about } = parameter;
  const facts = [origin, describeRange(parameter), byId && `also ${byId}`].filter(Boolean).join('; ');
  return `${`${path} = ${value ?? 'varies'} ${unit}`.trim()} (${facts})\n  ${about}`.trim();
}

export async function params(argument: string, options: ParamsOptions): Promise<void> {
  const plugins = await loadPlugins(options.plugin);
  const scene = await readScene(argument, options, plugins);
  const parameters = searchParameters(listParams(scene, plugins), options.search ?? '');
  if (options.json) {
    const agents = scene.agents.map((agent) => ({
      id: agent.id,
      team: agent.team,
      role: agent.role,
      ...realValues(agent, scene.tuning),
    }));
    const { hash: sceneHash, overrides } = scene;
    printJson({ version: VERSION, sceneHash, overrides, parameters, agents, units: REAL_UNITS });
    return;
  }
  if (options.search !== undefined) {
    print(parameters.map(describeParameter).join('\n') || `No parameter matches "${options.search}".`);
    return;
  }
  const rows = parameters.map((p) => [p.path, String(p.value ?? 'varies'), p.unit, p.origin, describeRange(p)]);
  const agents = scene.agents.map((agent) => [agent.id, ...Object.values(realValues(agent, scene.tuning))]);
  print(
    [
      columns([['path', 'value', 'unit', 'origin', 'range'], ...rows]),
      "Each agent's real values, after traits:",
      columns([['agent', ...Object.keys(REAL_UNITS)], ['', ...Object.values(REAL_UNITS)], ...agents]),
      'Add --search WORDS to see what a parameter means.',
    ].join('\n\n'),
  );
}
