import type { Plugin } from '../../api/plugin.ts';
import { InputError, unknownName } from '../../core/errors.ts';
import { matchName } from '../../core/names.ts';
import type { Scene } from '../../scene/index.ts';
import { isFailure, type Outcome } from '../runner.ts';
import { Observer } from './observer.ts';
import { Vocabulary } from './vocabulary.ts';
import type { Watch } from './watch.ts';

const MOST_EXPRESSIONS = 40;
const METRIC_NAME = /^\p{L}[\p{L}\p{N}_-]{0,39}$/u;

/** What a study asks of each run, checked before the first. */
export class Questions {
  readonly watch: Watch;
  /** Fields that no declaration bears out, and those that plugins' events have turned out to have. */
  readonly #unproved: string[];
  readonly #addedFields = new Set<string>();

  constructor(scenes: Scene[], plugins: readonly Plugin[], watch: Watch) {
    const { metrics = {}, searches = [] } = watch;
    const asked = Object.keys(metrics).length + searches.flatMap(({ where, by = [] }) => [where, ...by]).length;
    if (asked > MOST_EXPRESSIONS)
      throw new InputError(`That is ${asked} expressions; the most is ${MOST_EXPRESSIONS}.`);
    const teams = scenes.flatMap((scene) => scene.teams.map(({ name }) => name));
    for (const name of Object.keys(metrics)) {
      if (!METRIC_NAME.test(name)) {
        throw new InputError(`"${name}" cannot name a metric: use up to 40 letters, digits, _ and -, from a letter.`);
      }
      if (matchName(name, teams)) throw new InputError(`"${name}" cannot name a metric, since it names a team.`);
    }
    this.watch = watch;
    this.#unproved = [];
    if (asked === 0) return;
    const observer = new Observer(watch);
    const vocabulary = new Vocabulary(scenes, plugins);
    for (const [, metric] of observer.metrics) this.#unproved.push(...vocabulary.checkMetric(metric));
    for (const { where, by } of observer.searches) {
      this.#unproved.push(
        ...vocabulary.checkTest(where),
        ...by.flatMap((value) => vocabulary.checkValue(value, where)),
      );
    }
  }

  see(outcome: Outcome): void {
    if (!isFailure(outcome)) for (const field of outcome.seen?.addedFields ?? []) this.#addedFields.add(field);
  }

  /** A plugin does not declare its events' fields, so a slip in one shows only now. */
  refuseUnproved(): void {
    const unknown = this.#unproved.find((field) => !this.#addedFields.has(field));
    if (unknown === undefined || this.#addedFields.size === 0) return;
    throw new InputError(`Wrong expression: ${unknownName('field', unknown, [...this.#addedFields])} No event had it.`);
  }
}
