interface Topic {
  /** How much an association of this kind tells. One that nearly restates the loss tells little. */
  weight: number;
  /** It is compared only among the runs that have a fact of this topic, or every detail of a fall would go with losing. */
  given?: 'anyFall' | 'anyAlarm';
  /** It is not listed beside a better fact of this topic. */
  partOf?: 'noCare';
  /** It is amiss in itself once it is so in this share of the losses, or of all runs, and is then this grave. */
  sign?: { share: number; of: 'losses' | 'runs'; gravity: number };
}

const table = {
  anyFall: { weight: 0 },
  firstBlood: { weight: 0.25 },
  who: { weight: 1, given: 'anyFall', sign: { share: 0.65, of: 'losses', gravity: 0.45 } },
  where: { weight: 1, given: 'anyFall' },
  door: { weight: 1, given: 'anyFall', sign: { share: 0.45, of: 'losses', gravity: 0.7 } },
  attacker: { weight: 1, given: 'anyFall', sign: { share: 0.5, of: 'losses', gravity: 0.75 } },
  doing: { weight: 1, given: 'anyFall' },
  during: { weight: 0.9, given: 'anyFall' },
  alone: { weight: 1, given: 'anyFall' },
  fallTime: { weight: 0.6, given: 'anyFall' },
  route: { weight: 1.5 },
  entry: { weight: 1 },
  contact: { weight: 0.9 },
  anyAlarm: { weight: 0.7 },
  noAlarm: { weight: 0.9, sign: { share: 0.85, of: 'runs', gravity: 0.5 } },
  alarmTime: { weight: 1, given: 'anyAlarm' },
  earlyAlarm: { weight: 1, sign: { share: 0.6, of: 'runs', gravity: 0.6 } },
  alarmBy: { weight: 0.9, given: 'anyAlarm' },
  tactic: { weight: 0.8, given: 'anyFall' },
  habit: { weight: 0.5, given: 'anyFall' },
  event: { weight: 0.8 },
  enemyWave: { weight: 0.7 },
  lateWave: { weight: 0.6, sign: { share: 0.6, of: 'losses', gravity: 0.7 } },
  timeout: { weight: 0, sign: { share: 0.15, of: 'losses', gravity: 1 } },
  killer: { weight: 0.3, sign: { share: 0.4, of: 'losses', gravity: 0.9 } },
  friendlyFire: { weight: 0.8, sign: { share: 0.15, of: 'losses', gravity: 1 } },
  noCare: { weight: 0.2, sign: { share: 0.95, of: 'losses', gravity: 0.9 } },
  noHealing: { weight: 0.2, partOf: 'noCare', sign: { share: 0.99, of: 'losses', gravity: 0.65 } },
  noReviving: { weight: 0.2, given: 'anyFall', partOf: 'noCare', sign: { share: 0.99, of: 'losses', gravity: 0.6 } },
  noShots: { weight: 0.3, sign: { share: 0.9, of: 'runs', gravity: 0.55 } },
  misses: { weight: 0.3, sign: { share: 0.6, of: 'runs', gravity: 0.7 } },
  noAmmo: { weight: 0.5, sign: { share: 0.45, of: 'losses', gravity: 0.8 } },
  still: { weight: 0.3, sign: { share: 0.8, of: 'runs', gravity: 0.6 } },
  straggler: { weight: 0.8, sign: { share: 0.6, of: 'losses', gravity: 0.55 } },
  fault: { weight: 0.6, sign: { share: 0.3, of: 'losses', gravity: 0.8 } },
  failing: { weight: 0.2, sign: { share: 0.6, of: 'losses', gravity: 0.35 } },
} satisfies Record<string, Topic>;

/** The commonest fact of each of these is given, whether or not it sets the losses apart. */
export const OUTLINE = ['route', 'who', 'where', 'attacker', 'doing', 'alarmBy', 'alarmTime'] as const;

export type TopicName = keyof typeof table;
export const TOPICS: Readonly<Record<TopicName, Topic>> = table;
