// Each page is followed from top to bottom in a new folder:
// - In an `sh` block, each `heistlab` line is run, with few runs. One that ends in `# fails` must be refused, in the
//   words of the next `text` block. One that would wait for a person or a queue only has its options checked.
// - A block with `title="FILE"` is saved as that file. One that starts with a key replaces those keys in it.
// - An untitled `js` or `ts` block that imports `heistlab` is run.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseShell } from 'shell-quote';
import { expect } from 'vitest';
import { createProgram } from '../../src/cli/program.ts';
import { heistlab, start } from '../support/command.ts';
import { readPage } from './read-page.ts';

const FEW = ['--runs', '2', '--workers', '1'];
const CAPS = {
  batch: FEW,
  find: FEW,
  profile: FEW,
  explain: FEW,
  compare: FEW,
  sweep: FEW,
  tune: ['--max-runs', '40', '--validation-runs', '2'],
};
const LAUNCHERS = /^(npx heistlab|heistlab|node dist\/code\/heistlab\.js) /;

function commandsIn({ language, body }) {
  const lines = language === 'sh' ? body.replaceAll('\\\n', ' ').split('\n') : [];
  return lines
    .filter((line) => LAUNCHERS.test(line))
    .map((line) => {
      const words = parseShell(line.replace(LAUNCHERS, ''));
      const end = words.findIndex((word) => typeof word !== 'string');
      return { line, args: end < 0 ? words : words.slice(0, end), fails: /# fails$/.test(line) };
    });
}

const isProgram = ({ language, title, body }) =>
  /^[jt]s$/.test(language) && !title && /from 'heistlab(\/hfsm)?'/.test(body);

function checkOptions(args) {
  const program = createProgram();
  for (const command of program.commands) command.action(() => {});
  program.parse(args, { from: 'user' });
}

async function runCommand({ line, args, fails }, cwd, next) {
  checkOptions(args);
  if (['open', 'worker'].includes(args[0]) || args.includes('--queue')) return;
  const saved = args.includes('--target') && args.includes('--save-params') && args[args.indexOf('--save-params') + 1];
  const more = [...(CAPS[args[0]] ?? []), ...(saved ? ['--json'] : [])];
  const { status, stdout, stderr } = await heistlab([...args, ...more], { cwd });
  // So few runs may miss an expected rate, and confirm no target: the page goes on with the nearest values.
  const allowed = fails ? [2] : args.includes('--expect') || args.includes('--target') ? [0, 1] : [0];
  expect(allowed, `${line}\n${stderr}`).toContain(status);
  if (saved) writeFileSync(join(cwd, saved), JSON.stringify(JSON.parse(stdout).params));
  if (fails && next?.language === 'text') expect(stderr.trim()).toBe(next.body);
}

function save({ title, body }, cwd) {
  const file = join(cwd, title);
  if (!body.startsWith('"')) return writeFileSync(file, body);
  const errors = [];
  const read = (text) => parseJsonc(text, errors, { allowTrailingComma: true });
  writeFileSync(file, JSON.stringify({ ...read(readFileSync(file, 'utf8')), ...read(`{${body}}`) }, null, 2));
  expect(errors, body).toEqual([]);
}

async function runProgram({ language, body }, cwd) {
  writeFileSync(join(cwd, `snippet.${language}`), body.replace(/\b(runs): \d+/g, '$1: 4'));
  const loader = language === 'ts' ? ['--import', import.meta.resolve('tsx')] : [];
  const { status, stdout, stderr } = await start(process.execPath, [...loader, `snippet.${language}`], { cwd }).ended;
  expect(status, `${body}\n${stderr}`).toBe(0);
  return stdout;
}

export const isRunnable = (page) => readPage(page).blocks.some((block) => isProgram(block) || commandsIn(block).length);

/** Gives what each of the page's programs printed. */
export async function followPage(page, cwd) {
  const { blocks } = readPage(page);
  const printed = [];
  for (const [place, block] of blocks.entries()) {
    if (block.title && !block.title.startsWith('examples/')) save(block, cwd);
    if (isProgram(block)) printed.push(await runProgram(block, cwd));
    for (const command of commandsIn(block)) await runCommand(command, cwd, blocks[place + 1]);
  }
  return printed;
}
