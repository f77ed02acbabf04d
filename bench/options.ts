import { type Command, program } from 'commander';

/** The command line of an npm script here. `QUICK` reads the flag, since a bundled part has no command line of its own. */
export function benchCommand(script: string, description: string): Command {
  return program
    .name(`npm run ${script} --`)
    .description(description)
    .option('--quick', 'a trial, with figures too rough to quote');
}
