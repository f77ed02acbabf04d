import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { MAX_SEED } from '../core/random.ts';
import { VERSION } from '../core/version.ts';
import { SHIPPED_NAMES } from '../scene/shipped.ts';
import { say } from './messages.ts';

const MAX_WORKERS = 256;

function number(text: string): number {
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a number, with a point for decimals.');
}

function whole(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** A pasted path often brings a space with it. A file that really has the space still wins. */
function meantPath(text: string): string {
  return existsSync(text) ? text : text.trim();
}

function paths(text: string, earlier?: string[]): string[] {
  return repeated(meantPath(text), earlier);
}

function listed(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map(meantPath).filter(Boolean)];
}

const seed = whole(0, MAX_SEED);
const SCENE = `a scene file, or one of ${SHIPPED_NAMES.join(', ')}`;
const PLUGIN = ['--plugin <file>', 'load behaviour, devices or brains written in code (repeatable)', paths] as const;
const JSON_OUTPUT = ['--json', 'print the result as JSON'] as const;
const EVENTS_OUT = ['--events-out <file>', 'write events as a table, .csv or .parquet', meantPath] as const;
const METRIC = [
  '--metric <name=expression>',
  'a figure of each run, treated as a win rate is (repeatable)',
  repeated,
] as const;
const TICK = whole(0, 100_000_000);
const FORCE = ['--force', 'overwrite files that exist'] as const;
const WORKERS = ['--workers <n>', 'threads to run on', whole(1, MAX_WORKERS), availableParallelism()] as const;

function sceneCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .option('--set <path=value>', 'change a parameter (repeatable); `heistlab params` lists them', repeated)
    .option('--params <file>', 'a JSON object of parameters, applied before --set (repeatable)', paths)
    .option(...PLUGIN);
}

function labCommand(program: Command, name: string, description: string): Command {
  return sceneCommand(program, name, description)
    .option('--seed <n>', 'the first seed', seed, 1)
    .option(...WORKERS)
    .option('--queue <url>', 'run on the workers of a Redis queue, redis://... (default: $HEISTLAB_QUEUE)')
    .option('--no-queue', 'run on this machine, though HEISTLAB_QUEUE is set');
}

function studyCommand(
  program: Command,
  name: 'batch' | 'compare' | 'sweep' | 'tune' | 'league',
  description: string,
  usual = 'bank',
): Command {
  return labCommand(program, name, description)
    .argument('[scenes...]', `each ${SCENE} (default: ${usual})`, paths)
    .option('--out <file.csv>', 'write a row for each run', meantPath)
    .option('--agents-out <file.csv>', 'write a row for each agent of each run', meantPath)
    .option('--report <file.html>', 'write a self-contained report', meantPath)
    .option(...JSON_OUTPUT)
    .option(...FORCE)
    .action(async (scenes, options) =>
      (await import('./commands/studies.ts')).study(name, scenes.length > 0 ? scenes : [usual], options),
    );
}

function addStudies(program: Command): void {
  studyCommand(program, 'batch', 'run many seeds, and count who wins')
    .option(...METRIC)
    .option('--runs <n>', 'runs for each scene (default: 200); with --precision, the most', number)
    .option('--precision <p>', 'run until each interval reaches no further than this to either side', number)
    .option(
      '--expect <name=low:high>',
      "exit 1 unless a team's win rate, or a metric, is in this range (repeatable)",
      repeated,
    )
    .option('--never <expression>', 'exit 1 if any event matches (repeatable)', repeated)
    .option(...EVENTS_OUT)
    .option('--where <expression>', 'write only the events that match')
    .option('--resume', 'complete the unfinished files of --out and --agents-out');

  studyCommand(program, 'compare', 'run a scene and a variant of it on the same seeds')
    .option(...METRIC)
    .requiredOption('--with <path=value>', 'what the variant changes (repeatable)', repeated)
    .option('--runs <n>', 'runs for each side (default: 200)', number)
    .option('--no-profile', 'leave out what changed in behaviour, which is a little faster');

  studyCommand(program, 'sweep', 'measure the win rate over a grid of parameters')
    .option(...METRIC)
    .requiredOption('--vary <path=values>', 'FROM:TO:STEP or A,B,C (repeatable)', repeated)
    .option('--runs <n>', 'runs for each point (default: 200)', number)
    .option('--sample <n>', 'this many points spread evenly, in place of the full grid', number);

  studyCommand(program, 'league', 'play every pair of brains from both sides, and rate them', 'skirmish')
    .option('--brains <a,b,c>', 'brains, and .json files of parameters (default: every brain)', listed)
    .option('--teams <a,b>', 'the two teams that they take over (default: the first and its opponent)', listed)
    .option('--runs <n>', 'runs for each pair, side and scene (default: 100)', number);

  studyCommand(program, 'tune', 'search for the parameters that give a win rate')
    .option(...METRIC)
    .requiredOption('--vary <path=from:to>', 'a parameter and its range (repeatable)', repeated)
    .addOption(
      new Option('--target <name=value>', "a team's win rate or a metric to reach, such as crew=0.6 (repeatable)")
        .argParser(repeated)
        .conflicts('maximize'),
    )
    .option('--maximize <name>', "seek a team's highest win rate, or a metric's highest value")
    .option('--budget <points>', 'the most that the varied traits may add up to', number)
    .option('--max-runs <n>', 'the most runs for the search (default: 12000, or 4000 with --maximize)', number)
    .option('--validation-runs <n>', 'the fewest runs to validate on, with unused seeds (default: 1000)', number)
    .option('--save-params <file>', 'write the best values with those of --set and --params, for --params', meantPath);
}

function addQuestions(program: Command): void {
  labCommand(program, 'find', 'list the moments, over many seeds, at which an event matches')
    .argument('[scenes...]', `each ${SCENE} (default: bank)`, paths)
    .requiredOption('--where <expression>', 'such as \'event == "fall" && role == "medic"\'')
    .option('--by <field>', 'count the matches by a field or an expression (repeatable)', repeated)
    .option('--runs <n>', 'runs for each scene (default: 200)', number)
    .option('--limit <n>', 'the most moments in the JSON (default: 10000)', number)
    .option(...EVENTS_OUT)
    .option(...JSON_OUTPUT)
    .option(...FORCE)
    .action(async (scenes, options) => (await import('./commands/ask.ts')).find(scenes, options));

  labCommand(program, 'explain', 'say why a team loses when it does')
    .argument('[scene]', SCENE, meantPath, 'bank')
    .option('--team <team>', '(default: the first that can win)')
    .option(
      '--runs <n>',
      'runs to compare; each test of a cause takes from a fifth to three times as many (default: 500)',
      number,
    )
    .option('--no-causes', 'stop after the associations')
    .option('--all-rules', 'test every rule that fired, and not only the likely ones')
    .option('--report <file.html>', 'write a self-contained report', meantPath)
    .option(...JSON_OUTPUT)
    .option(...FORCE)
    .action(async (scene, options) => (await import('./commands/ask.ts')).explain(scene, options));

  labCommand(program, 'profile', "measure each role's states, schedules, rules and failures")
    .argument('[scene]', SCENE, meantPath, 'bank')
    .option('--runs <n>', '(default: 200)', number)
    .option('--team <team>', 'only this team')
    .option('--role <role>', 'only this role')
    .option(...JSON_OUTPUT)
    .action(async (scene, options) => (await import('./commands/ask.ts')).profile(scene, options));

  sceneCommand(program, 'why', 'say why an agent is doing what it is, at one tick of one run')
    .argument('[scene]', `a trace, ${SCENE}`, meantPath, 'bank')
    .argument('[schedule]', 'also say why it is not running this')
    .option('--seed <n>', "the seed (default: 1, or the trace's)", seed)
    .requiredOption('--tick <n>', 'the moment; there are 20 ticks in a second', TICK)
    .requiredOption('--agent <id>', 'such as crew.medic.1')
    .option('--schedule <name>', 'the same as the argument')
    .option(...JSON_OUTPUT)
    .action(async (scene, schedule, options) => (await import('./commands/why.ts')).why(scene, schedule, options));
}

/** Each command's code is loaded only when it is called, which keeps every start short. */
export function createProgram(): Command {
  const program = new Command('heistlab')
    .description('A deterministic squad-AI sandbox: watch a heist, ask why an agent acted, and tune the odds.')
    .version(VERSION)
    .exitOverride()
    .configureOutput({ outputError: say });

  sceneCommand(program, 'open', 'serve the 3D sandbox on this machine')
    .argument('[scene]', `a trace, ${SCENE}`, meantPath, 'bank')
    .option('--seed <n>', 'the seed to start on', seed, 1)
    .option('--tick <n>', 'the moment to start at, paused', TICK)
    .option('--agent <id>', 'the agent to select')
    .option('--port <n>', 'the port (default: 4747, or a free one)', whole(0, 65_535))
    .option('--no-browser', 'only print the URL')
    .action(async (scene, options) => (await import('./commands/open.ts')).open(scene, options));

  sceneCommand(program, 'run', "play one run, or a trace's commands again")
    .argument('[scene]', `a trace, ${SCENE}`, meantPath, 'bank')
    .option('--seed <n>', "the seed (default: 1, or the trace's)", seed)
    .option('--trace <file>', 'record the run as JSON Lines, gzipped if named .gz', meantPath)
    .option('--trace-every <n>', 'ticks between frames', whole(1, Number.MAX_SAFE_INTEGER), 2)
    .option(...JSON_OUTPUT)
    .option(...FORCE)
    .action(async (scene, options) => (await import('./commands/run.ts')).run(scene, options));

  addStudies(program);
  addQuestions(program);

  sceneCommand(program, 'check', 'validate a scene and its behaviours without running it')
    .argument('[scene]', SCENE, meantPath, 'bank')
    .option(...JSON_OUTPUT)
    .action(async (scene, options) => (await import('./commands/check.ts')).check(scene, options));

  sceneCommand(program, 'params', "list every parameter, and each agent's real values")
    .argument('[scene]', SCENE, meantPath, 'bank')
    .option('--search <words>', 'only those with these words in their path or meaning, and what each means')
    .option(...JSON_OUTPUT)
    .action(async (scene, options) => (await import('./commands/params.ts')).params(scene, options));

  program
    .command('graph')
    .description('print a state diagram as Mermaid')
    .argument('<name>', 'a role, a brain, a goal, a tactic, or "tactics" for all of them')
    .option('--scene <scene>', 'with the behaviour that this scene defines', meantPath)
    .option(...PLUGIN)
    .action(async (name, options) => (await import('./commands/graph.ts')).graph(name, options));

  program
    .command('new')
    .description('write a starter scene, or a random building')
    .argument('<file>', 'the scene file to write: .jsonc has comments, .json has none', meantPath)
    .option('--generate', 'a random building, which the options below shape')
    .option('--seed <n>', 'which building (default: 1)', seed)
    .option('--kind <kind>', 'heist (default), skirmish, ambush or getaway')
    .option('--width <metres>', '(default: 60)', number)
    .option('--depth <metres>', '(default: 40)', number)
    .option('--storeys <n>', '(default: 2)', number)
    .option('--team-size <n>', 'agents in each squad', number)
    .option('--civilians <n>', 'a neutral crowd, with phones and refuges (default: 0)', number)
    .option('--sentries <n>', 'sentries in a heist (default: 5)', number)
    .option('--cameras <n>', 'cameras for a heist, with a manned monitor (default: 0)', number)
    .option('--keys', 'a card for the vault rooms of a heist, and drills that jam')
    .option('--grenades <n>', 'grenades for each agent, by its role (default: 0)', number)
    .option('--links', 'add a ladder, a drop and mantles')
    .option('--obstacles', 'add glass, a shutter, a barricade and a wall to breach')
    .option(...FORCE)
    .action(async (file, options) => (await import('./commands/new.ts')).writeScene(file, options));

  program
    .command('worker')
    .description('take runs from a Redis queue')
    .option('--queue <url>', 'redis://... (default: $HEISTLAB_QUEUE)')
    .option(...WORKERS)
    .option(...PLUGIN)
    .action(async (options) => (await import('./commands/worker.ts')).worker(options));

  return program;
}
