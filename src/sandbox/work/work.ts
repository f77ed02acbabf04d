import { computed, signal } from '@preact/signals';
import type { Plugin } from '../../api/plugin.ts';
import { count } from '../../lab/wording.ts';
import type { Scene } from '../../scene/index.ts';
import { type Draft, draftOf, isSameDraft, sceneOf } from './draft.ts';
import { isSameValues, isSetting, tunedSceneOf } from './steps.ts';
import { type Bookmark, type Entry, writeWork } from './store.ts';
import { randomKey } from './subjects.ts';
import type { Conditions, Step, Study, WorkData } from './types.ts';

const MOST_STEPS = 200;
const MOST_STUDIES = 10;

/**
 * One piece of work: a scene, its tuned values, its commands, their one history, and its results. A change is in memory
 * until `save`, so that what can be worked out again, or belongs to a visit, leaves no trace.
 */
export class Work {
  readonly plugins: readonly Plugin[];
  readonly data;
  /** The entry that it was read from or last written to. */
  readonly entry;
  /** Whether this page has written it. */
  readonly isWritten = signal(false);

  readonly step = computed((): Step => this.data.value.steps[this.data.value.index]);
  readonly draft = computed((): Draft => this.step.value.draft);
  /** As text, so that driving does not have the scene resolved again on every tick. */
  readonly #settings = computed(() => {
    const { overrides, commands } = this.step.value;
    return JSON.stringify([overrides, commands.filter(isSetting)]);
  });
  /** With every tuned value, which are its `overrides`. */
  readonly scene = computed((): Scene => {
    void [this.draft.value, this.#settings.value];
    return tunedSceneOf(this.step.peek(), this.plugins);
  });
  /** The draft with the tuned values written in, which is what is edited and exported. */
  readonly written = computed((): Draft => {
    const [draft, scene] = [this.draft.value, this.scene.value];
    return Object.keys(scene.overrides).length > 0 ? { ...draft, text: draftOf(scene, this.plugins).text } : draft;
  });
  readonly #base = computed(() => this.step.value.base);
  readonly isEdited = computed((): boolean => !isSameDraft(this.draft.value, this.#base.value));

  constructor(data: WorkData, plugins: readonly Plugin[], entry?: Entry) {
    this.data = signal(data);
    this.plugins = plugins;
    this.entry = signal(entry);
  }

  static begin(subject: string, step: Step, plugins: readonly Plugin[], more: Partial<WorkData> = {}): Work {
    return new Work({ subject, steps: [step], index: 0, studies: [], ...more }, plugins);
  }

  get subject(): string {
    return this.data.peek().subject;
  }

  get bookmark(): Bookmark {
    return { subject: this.subject, key: this.entry.value?.key };
  }

  /** A draft that this page's plugins cannot read is known by its file. */
  get name(): string {
    try {
      return sceneOf(this.draft.value, this.plugins).name;
    } catch {
      return this.draft.value.file;
    }
  }

  /** What the user has put into it, such as "edited, 2 tuned values". */
  get summary(): string {
    const { note, studies } = this.data.value;
    const { overrides, commands, base } = this.step.value;
    const values = new Set([...Object.keys(overrides), ...commands.filter(isSetting).map(({ path }) => path)]).size;
    const others = commands.filter((command) => !isSetting(command)).length;
    const parts = [
      note,
      base && this.isEdited.value && 'edited',
      values && count(values, 'tuned value'),
      others && count(others, 'command'),
      studies.length && `${studies.length} ${studies.length === 1 ? 'study' : 'studies'}`,
    ];
    return parts.filter(Boolean).join(', ');
  }

  get conditions(): Conditions {
    return { sceneHash: this.scene.value.hash, values: this.scene.value.overrides };
  }

  /** What has changed since a result was made, if anything. */
  changeSince({ sceneHash, values }: Conditions): 'scene' | 'values' | null {
    const now = this.conditions;
    if (sceneHash !== now.sceneHash) return 'scene';
    return isSameValues(values, now.values) ? null : 'values';
  }

  update(patch: Partial<WorkData>): this {
    this.data.value = { ...this.data.peek(), ...patch };
    return this;
  }

  /** Adds a step. Throws InputError, and changes nothing, if its scene or its values are refused. */
  push(label: string, change: Partial<Step>): this {
    const { steps, index } = this.data.peek();
    const step = { ...steps[index], tick: undefined, driven: undefined, ...change, label };
    tunedSceneOf(step, this.plugins);
    const kept = [...steps.slice(0, index + 1), step].slice(-MOST_STEPS);
    return this.update({ steps: kept, index: kept.length - 1 });
  }

  /** Changes the present step, with nothing to undo. */
  amend(change: Partial<Step>): this {
    const { steps, index } = this.data.peek();
    return this.update({ steps: steps.with(index, { ...steps[index], ...change }) });
  }

  /** `draft` is a change to `written`, so it holds the tuned values. The old run's orders do not fit it. */
  edit(draft: Draft): this {
    return this.push('edit', { draft, overrides: {}, commands: [] });
  }

  /** The step that Undo (-1) would take back, or Redo (1) bring back. */
  stepToward(direction: -1 | 1): Step | undefined {
    const { steps, index } = this.data.value;
    return steps[index + direction] && steps[Math.max(index, index + direction)];
  }

  /** Throws InputError if the step there cannot be read with this page's plugins. */
  travel(direction: -1 | 1): this {
    const { steps, index } = this.data.peek();
    if (!steps[index + direction]) return this;
    tunedSceneOf(steps[index + direction], this.plugins);
    return this.update({ index: index + direction });
  }

  addStudy(study: Study): this {
    return this.update({ studies: [study, ...this.data.peek().studies].slice(0, MOST_STUDIES) });
  }

  /** Never rejects: the store's `refused` tells of a failure. */
  save(): Promise<void> {
    const last = this.entry.peek();
    const place = last && this.isWritten.peek() ? last : { key: randomKey(), covers: last?.version };
    const { subject, name, summary } = this;
    const entry = { ...place, version: randomKey(), savedAt: Date.now(), subject, name, summary };
    this.entry.value = entry;
    this.isWritten.value = true;
    return writeWork(entry, this.data.peek());
  }
}
