import type { Scene } from '../../scene/index.ts';

interface CommonQuestion {
  label: string;
  where: string;
  by: string[];
  /** Its events belong to a squad, and have no role. */
  ofSquads?: boolean;
}

const QUESTIONS: CommonQuestion[] = [
  { label: 'Where do they fall?', where: 'event == "fall"', by: ['room'] },
  { label: 'Who knocks them down?', where: 'event == "fall"', by: ['by'] },
  { label: 'What are they doing when they fall?', where: 'event == "fall"', by: ['schedule'] },
  { label: 'Where do they fall in runs that they lose?', where: 'event == "fall" && !won', by: ['room'] },
  { label: 'Where do their hits come from?', where: 'event == "shot" && damage > 0', by: ['room'] },
  { label: 'Who raises the alarm, and where?', where: 'event == "alarm"', by: ['agent', 'room'] },
  { label: 'Which rooms do they go through?', where: 'event == "enter" && room != null', by: ['room'] },
  { label: 'Who is healed or revived?', where: 'event in ["heal", "revive"]', by: ['event', 'target'] },
  { label: 'Which schedules fail, and why?', where: 'event == "fail"', by: ['schedule', 'reason'] },
  { label: 'Who gets stuck or dithers?', where: 'event in ["stuck", "dithering", "cycle"]', by: ['event', 'role'] },
  { label: 'When do they retreat?', where: 'event == "state" && to == "retreat"', by: ['role'] },
  {
    label: 'Which tactics do they use?',
    where: 'event == "tactic" && to[0] != from[0] && !(to in ["formation", "firefight"])',
    by: ['team', 'to[0]'],
    ofSquads: true,
  },
];

export function commonQuestions({ eventTypes }: Scene): CommonQuestion[] {
  const added = eventTypes.map((type) => ({
    label: `Every “${type}” event`,
    where: `event == ${JSON.stringify(type)}`,
    by: ['room'],
  }));
  return [...QUESTIONS, ...added];
}

/** The question's expression, narrowed to a team and a role if they are not empty. */
export function narrowed({ where, ofSquads }: CommonQuestion, team: string, role: string): string {
  const tests = [team && `team == ${JSON.stringify(team)}`, !ofSquads && role && `role == ${JSON.stringify(role)}`];
  return [where, ...tests.filter(Boolean)].join(' && ');
}
