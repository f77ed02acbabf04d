import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Plugin } from '../../api/plugin.ts';
import { InputError } from '../../core/errors.ts';
import type { Point } from '../../core/vec3.ts';
import type { Bake } from '../../lab/dispatcher.ts';
import { APPEND, type Edit } from '../../scene/edit-text.ts';
import type { Scene } from '../../scene/index.ts';
import { catalogueFor } from '../../scene/resolve/behaviour.ts';
import { valueAt } from '../../scene/schema/walk.ts';
import { type Draft, isSameDraft, isSameMesh, sceneOf } from '../work/draft.ts';
import type { Work } from '../work/work.ts';
import { applyChanges, type Change } from './apply.ts';
import { duplicateItem, removeItem } from './changes.ts';
import { listItems } from './items.ts';
import { withoutLine } from './refusals.ts';
import { type Survey, surveyScene } from './survey.ts';
import type { Choices } from './tool.ts';
import { toolsFor } from './tools.ts';
import { canTurn, turnItem } from './turning.ts';

interface Version {
  draft: Draft;
  scene: Scene;
}

/** The editor's state, and every change to it. A change that would make the scene unreadable is refused with its reason. */
export class Workbench {
  readonly bake: Bake;
  readonly plugins: readonly Plugin[];
  readonly work: Work;
  readonly tool = signal('select');
  readonly choices = signal<Choices>({ look: 'crate', team: '', role: 'rifleman' });
  readonly selectedKey = signal('[]');
  /** The height of the storey being edited. */
  readonly ground = signal(0);
  /** Where the tool would act, and the first of its two points once that is placed. */
  readonly cursor = signal<Point | null>(null);
  readonly anchor = signal<Point | null>(null);
  readonly notice = signal<{ text: string; refused: boolean } | null>(null);
  readonly survey = signal<Survey | null>(null);
  /** Counts the times that another scene or mesh has been put in. */
  readonly openings = signal(0);
  /** Ahead of the work during a drag. */
  private readonly shown = signal<Version | null>(null);
  readonly scene = computed(() => (this.shown.value as Version).scene);
  readonly tools = computed(() => toolsFor(this.scene.value));
  readonly items = computed(() => listItems(this.scene.value));
  readonly selected = computed(() => this.items.value.find(({ key }) => key === this.selectedKey.value));
  readonly roles = computed(() => Object.keys(catalogueFor(this.scene.value.extensions, this.plugins).roles));
  /** The scene of the work's present draft. */
  settled!: Scene;
  /** Stops following the work. */
  readonly close: () => void;
  private baked: { of: string; mesh: unknown; level: ReturnType<Bake> } | null = null;
  private surveying: Promise<void> = Promise.resolve();

  constructor(work: Work, bake: Bake) {
    this.work = work;
    this.bake = bake;
    this.plugins = work.plugins;
    this.close = effect(() => {
      const draft = work.written.value;
      untracked(() => this.show(draft));
    });
  }

  /** With the tuned values written in. The first edit leaves them there. */
  get draft(): Draft {
    return this.work.written.value;
  }

  say(text: string, refused = false): void {
    this.notice.value = { text, refused };
  }

  /** Shows the message of bad input. Anything else is a fault of ours, and goes on up. */
  refuse(error: unknown): void {
    if (!(error instanceof InputError)) throw error;
    this.say(error.message, true);
  }

  attempt(action: () => void): boolean {
    try {
      this.notice.value = null;
      action();
      return true;
    } catch (error) {
      this.refuse(error);
      return false;
    }
  }

  /** Shows a change that is not yet a step of the history. Each replaces the last. */
  preview(changes: readonly Change[]): boolean {
    return this.attempt(() => {
      const shown = this.shown.value as Version;
      const read = (text: string): Scene =>
        text === shown.draft.text ? shown.scene : sceneOf({ ...this.draft, text }, this.plugins);
      const { text, scene, note } = applyChanges(this.settled, this.draft.text, changes, read);
      if (scene !== shown.scene) this.shown.value = { draft: { ...this.draft, text }, scene };
      if (note) this.say(note);
    });
  }

  /** Makes what is shown a step of the history. */
  commit(): void {
    const { draft } = this.shown.value as Version;
    if (draft.text !== this.draft.text) this.replace(draft);
  }

  change(changes: readonly Change[]): boolean {
    return batch(() => {
      const accepted = this.preview(changes);
      if (accepted) this.commit();
      return accepted;
    });
  }

  replace(draft: Draft): void {
    void this.work.edit(draft).save();
  }

  /** -1 undoes and 1 redoes. It passes over steps that only changed the run, which cannot be seen from here. */
  travel(direction: -1 | 1): void {
    const { work, draft } = this;
    const { index } = work.data.value;
    batch(() => {
      this.attempt(() => {
        while (isSameDraft(draft, this.draft) && work.stepToward(direction)) work.travel(direction);
      });
      if (isSameDraft(draft, this.draft)) work.update({ index });
      else void work.save();
    });
  }

  pickTool(tool: string): void {
    batch(() => {
      this.tool.value = tool;
      this.anchor.value = this.notice.value = null;
    });
  }

  /** Uses the tool at a point. One that spans acts on the second. */
  place(at: Point): void {
    const { span, prepare, place } = this.tools.value[this.tool.value];
    const from = this.anchor.value ?? at;
    this.anchor.value = span && !this.anchor.value ? at : null;
    if (!place || this.anchor.value) return;
    let made: ReturnType<typeof place> = [[]];
    const placing = { ...this.choices.value, scene: this.settled, selected: this.selected.value, from, to: at };
    if (!this.attempt(() => (made = place(placing)))) return;
    const [list, ...entries] = made;
    const added = this.change([
      ...(prepare?.(this.settled, from) ?? []),
      ...entries.map((value) => ({ path: [...list, APPEND], value })),
    ]);
    if (added && this.tool.value !== 'patrol') this.selectLast(list);
  }

  removeSelected(): void {
    const item = this.selected.value;
    if (item && item.kind !== 'scene' && this.change(removeItem(this.settled, item))) this.selectedKey.value = '[]';
  }

  duplicateSelected(): void {
    const item = this.selected.value;
    if (item?.handles.length && this.change(duplicateItem(this.settled, item))) this.selectLast(item.path.slice(0, -1));
  }

  turnSelected(degrees: number): void {
    const item = this.selected.value;
    if (item && canTurn(this.settled, item)) this.change(turnItem(this.settled, item, degrees));
  }

  selectLast(list: Edit['path']): void {
    this.selectedKey.value = JSON.stringify([...list, (valueAt(this.settled.source, list) as unknown[]).length - 1]);
  }

  /** Whether the scene can be played. If not, it says why. */
  async isPlayable(): Promise<boolean> {
    await this.surveying;
    const error = this.survey.value?.problems.find(({ severity }) => severity === 'error');
    if (error) this.say(`It cannot be played yet. ${withoutLine(this.settled, error)}`, true);
    return !error;
  }

  private show(draft: Draft): void {
    const scene = sceneOf(draft, this.plugins);
    const last = this.shown.value?.draft;
    this.settled = scene;
    batch(() => {
      this.shown.value = { draft, scene };
      if (last && (last.file !== draft.file || !isSameMesh(last, draft))) this.openings.value++;
      const { team, role } = this.choices.value;
      if (!scene.teams.some(({ name }) => name === team))
        this.choices.value = { ...this.choices.value, team: scene.teams[0].name };
      if (!this.roles.value.includes(role)) this.choices.value = { ...this.choices.value, role: 'rifleman' };
    });
    // One bake at a time: of the changes made meanwhile, only the last is looked at.
    this.surveying = this.surveying.then(() => (scene === this.settled ? this.look(scene) : undefined));
  }

  private async look(scene: Scene): Promise<void> {
    const { mesh, ...geometry } = scene.level;
    const of = JSON.stringify(geometry);
    if (this.baked?.of !== of || this.baked.mesh !== mesh) this.baked = { of, mesh, level: this.bake(scene.level) };
    try {
      this.survey.value = surveyScene(scene, await this.baked.level, this.plugins);
    } catch (error) {
      const problems = [{ severity: 'error' as const, message: (error as Error).message }];
      this.survey.value = { scene, level: null, problems, unreachable: [], unreachableArea: 0 };
    }
  }
}
