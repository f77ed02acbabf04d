import type { LevelSurvey, ResolvedScene } from '../../api/engine.ts';

/** Teams are hostile unless they say otherwise, so a crowd that was given no relation would be shot down. */
export function check({ teams, agents }: ResolvedScene, { report }: LevelSurvey): void {
  for (const { name, relations } of teams) {
    const enemy = teams[relations.indexOf('hostile')];
    const own = agents.filter(({ team }) => team === name);
    // Beside someone armed, a civilian is a ward that others may be meant to hunt.
    if (!enemy || own.length === 0 || relations.filter((each) => each === 'allied').length > 1) continue;
    if (!own.every(({ civilian }) => civilian === 1)) continue;
    const site = { what: `team "${name}"`, at: own[0].at, path: ['teams', name] };
    report('warning', site, `is all civilians, and team "${enemy.name}" will shoot them. Give it "neutral": true.`);
  }
}
