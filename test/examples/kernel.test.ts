import { readFileSync } from 'node:fs';
import { expect, it, vi } from 'vitest';

const manual = readFileSync('docs/kernel.md', 'utf8');

it.each(['lamp', 'miner', 'robot-dog', 'brawler'])(
  '%s prints what the manual says, from the code it quotes',
  async (name) => {
    const section = manual.slice(manual.indexOf(`(../examples/kernel/${name}.ts)`));
    const [, code, output] = section.match(/```ts\n(.*?)```.*?```text\n(.*?)\n```/s);
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    await import(`../../examples/kernel/${name}.ts`);
    const printed = log.mock.calls.join('\n');
    log.mockRestore();
    expect(printed).toBe(output);
    expect(readFileSync(`examples/kernel/${name}.ts`, 'utf8')).toContain(code);
  },
);
