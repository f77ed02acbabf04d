import type { Overrides } from '../src/core/commands.ts';

/** A mistake that a designer might make in a shipped scene. The model-labelled `named` was written before any run. */
export interface Fault {
  scene: string;
  /** The team that it costs wins. */
  team: string;
  /** Merged into the scene file. An object merges into a list by index. */
  edit?: object;
  set?: Overrides;
  /** What a finding must say to count. */
  named: string;
  /** The same in the words that `explain` turned out to use, so that a rerun scores itself. */
  words: RegExp;
}

export const FAULTS: Record<string, Fault> = {
  coveredDoor: {
    scene: 'bank',
    team: 'crew',
    edit: {
      teams: {
        security: { agents: { 5: { id: 'doorman', role: 'rifleman', at: [38, 0, 6], facing: [1, 0], health: 300 } } },
      },
    },
    named: 'The doorman, or the way by the side door, the alley or the loading bay',
    words: /doorman|door "side"|Alley|Loading bay/,
  },
  noMedkits: {
    scene: 'skirmish',
    team: 'red',
    set: { 'teams.red.roles.medic.medkits': 0 },
    named: 'That the medic does not heal or revive, or has no medkits',
    words: /medkits|heals|healAlly/,
  },
  harmfulRule: {
    scene: 'skirmish',
    team: 'red',
    edit: {
      schedules: { breather: { tasks: ['wait(3)'], cooldown: 20 } },
      roles: {
        marksman: { extends: 'sniper', rules: { COMBAT: [{ when: ['seeEnemy'], run: 'breather', urgent: true }] } },
      },
      teams: { red: { agents: { 1: { role: 'marksman' } } } },
    },
    named: 'The rule, or its schedule `breather`',
    words: /breather/,
  },
  lateWave: {
    scene: 'bank',
    team: 'security',
    set: { 'teams.security.waves.0.delay': 280 },
    named: 'That a wave of police comes late, or not at all',
    words: /too late|waves\.0\.delay/,
  },
  shortRange: {
    scene: 'ambush',
    team: 'hunters',
    set: { 'teams.hunters.roles.sniper.weapon.range': 5.5 },
    named: 'That the sniper is out of range, or hardly fires or hurts anyone',
    words: /weapon\.range|sniper\.1 fires no shot/,
  },
  noSpareAmmo: {
    scene: 'depot',
    team: 'crew',
    set: Object.fromEntries(
      ['scout', 'rifleman', 'medic', 'guardian'].map((role) => [`teams.crew.roles.${role}.magazines`, 0]),
    ),
    named: 'That the crew runs out of ammunition',
    words: /ammunition|magazines/,
  },
  slowVault: {
    scene: 'bank',
    team: 'crew',
    set: { 'vaults.deposit.crackTime': 120 },
    named: 'The vault `deposit`, or the time spent drilling',
    words: /deposit|vaults\.1\.crackTime|"drill"/,
  },
  endlessGloat: {
    scene: 'museum',
    team: 'crew',
    edit: { scripts: { 2: { steps: { 2: { wait: 100 } } } } },
    named: 'The script `gloat`, or that a scout is held in a script',
    words: /gloat/,
  },
  harmfulTactic: {
    scene: 'skirmish',
    team: 'red',
    edit: {
      tactics: {
        charge: {
          when: ['any:seeEnemy'],
          parts: { charger: { take: { least: 2 }, rules: [{ run: 'closeIn', urgent: true }] } },
          phases: { charging: { rules: [{ after: 8, go: 'firefight' }] } },
        },
      },
      teams: { blue: { tactics: { charge: false } } },
    },
    named: 'The tactic `charge`, its phase or its part',
    words: /tactic charge|charger/,
  },
  strayStart: {
    scene: 'skirmish',
    team: 'red',
    edit: { teams: { red: { agents: { 2: { at: [24, 0, 4] } } } } },
    named: 'That the medic starts apart or among the enemy, or falls at the very start',
    words: /medic\.1 is over \d+ m/,
  },
};
