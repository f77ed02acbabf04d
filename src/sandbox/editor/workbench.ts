import { batch, computed, signal } from '@preact/signals';
import { InputError } from '../../core/errors.ts';
import type { Point } from '../../core/vec3.ts';
import type { Bake } from '../../lab/dispatcher.ts';
import type { Plugin } from '../../roles/extensions.ts';
import { APPEND, applyEdits, type Edit } from '../../scene/edit-text.ts';
import type { Scene } from '../../scene/index.ts';
import { catalogueFor } from '../../scene/resolve/behaviour.ts';
import { valueAt } from '../../scene/schema/walk.ts';
import { duplicateItem, removeItem } from './changes.ts';
import { type Draft, draftOf, extend, type History, sceneOf } from './draft.ts';
import { listItems } from './items.ts';
import { findWork, keepWork, keyOf } from './storage.ts';
import { type Survey, surveyScene } from './survey.ts';
import { type Choices, TOOLS, type Tool, type ToolName } from './tools.ts';

interface Version {
  draft: Draft;
  scene: Scene;
}

/** The editor's state, and every change to it. A change that would make the scene unreadable is refused with its reason. */
export class Workbench {
  readonly bake: Bake;
  readonly plugins: readonly Plugin[];
  readonly history = signal<History>({ drafts: [], index: 0 });
  readonly tool = signal<ToolName>('select');
  readonly choices = signal<Choices>({ look: 'crate', team: '', role: 'rifleman' });
  readonly selectedKey = signal('[]');
  /** The height of the storey being edited. */
  readonly ground = signal(0);
  /** Where the tool would act, and the first of its two points once that is placed. */
  readonly cursor = signal<Point | null>(null);
  readonly anchor = signal<Point | null>(null);
  readonly notice = signal<{ text: string; refused: boolean } | null>(null);
  readonly survey = signal<Survey | null>(null);
  /** Counts the times that another scene has been put in. */
  readonly openings = signal(0);
  /** Ahead of the history during a drag. */
  private readonly shown = signal<Version | null>(null);
  readonly scene = computed(() => (this.shown.value as Version).scene);
  readonly items = computed(() => listItems(this.scene.value));
  readonly selected = computed(() => this.items.value.find(({ key }) => key === this.selectedKey.value));
  readonly roles = computed(() => Object.keys(catalogueFor(this.scene.value.extensions, this.plugins).roles));
  /** The scene of the history's present draft. */
  settled!: Scene;
  private key: string;
  private played: string | null = null;
  private baked: { of: string; mesh: unknown; level: ReturnType<Bake> } | null = null;
  private surveying: Promise<void> = Promise.resolve();

  private constructor(key: string, bake: Bake, plugins: readonly Plugin[]) {
    this.key = key;
    this.bake = bake;
    this.plugins = plugins;
  }

  /** Goes on with the unsaved work on this scene, if there is any. */
  static async open(scene: Scene, bake: Bake, plugins: readonly Plugin[]): Promise<Workbench> {
    const bench = new Workbench(keyOf(scene), bake, plugins);
    const fresh = draftOf(scene, plugins);
    bench.show({ drafts: [fresh], index: 0 });
    const [key, work] = (await findWork(scene).catch(() => undefined)) ?? [];
    if (key && work && work.history.drafts.length > 1 && bench.attempt(() => bench.show(work.history))) {
      Object.assign(bench, { key, played: work.played });
      if (bench.draft.text !== fresh.text) bench.say('Your unsaved changes are back. Undo steps back through them.');
    }
    return bench;
  }

  get draft(): Draft {
    const { drafts, index } = this.history.value;
    return drafts[index];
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
  preview(edits: readonly Edit[]): boolean {
    return this.attempt(() => {
      const draft = { ...this.draft, text: applyEdits(this.draft.text, edits) };
      if (draft.text !== this.shown.value?.draft.text)
        this.shown.value = { draft, scene: sceneOf(draft, this.plugins) };
    });
  }

  /** Makes what is shown a step of the history. */
  commit(): void {
    const { draft } = this.shown.value as Version;
    if (draft.text !== this.draft.text) this.go(extend(this.history.value, draft));
  }

  change(edits: readonly Edit[]): boolean {
    return batch(() => {
      const accepted = this.preview(edits);
      if (accepted) this.commit();
      return accepted;
    });
  }

  /** Puts another scene in. It is a step like any other, so nothing is lost. */
  replace(draft: Draft): void {
    batch(() => {
      this.go(extend(this.history.value, draft));
      this.selectedKey.value = '[]';
      this.openings.value++;
    });
  }

  /** -1 undoes and 1 redoes. */
  travel(steps: number): void {
    const { drafts, index } = this.history.value;
    const to = drafts[index + steps];
    if (!to) return;
    batch(() => {
      this.attempt(() => this.go({ drafts, index: index + steps }));
      if (to.file !== drafts[index].file || to.mesh !== drafts[index].mesh) this.openings.value++;
    });
  }

  pickTool(tool: ToolName): void {
    batch(() => {
      this.tool.value = tool;
      this.anchor.value = this.notice.value = null;
    });
  }

  /** Uses the tool at a point. One that spans acts on the second. */
  place(at: Point): void {
    const { span, place }: Tool = TOOLS[this.tool.value];
    const from = this.anchor.value ?? at;
    this.anchor.value = span && !this.anchor.value ? at : null;
    if (!place || this.anchor.value) return;
    let made: ReturnType<typeof place> = [[]];
    const placing = { ...this.choices.value, scene: this.settled, selected: this.selected.value, from, to: at };
    if (!this.attempt(() => (made = place(placing)))) return;
    const [list, ...entries] = made;
    const added = this.change(entries.map((value) => ({ path: [...list, APPEND], value })));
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

  selectLast(list: Edit['path']): void {
    this.selectedKey.value = JSON.stringify([...list, (valueAt(this.settled.source, list) as unknown[]).length - 1]);
  }

  /** The scene to play, once it is known to be playable. */
  async release(): Promise<Scene | null> {
    await this.surveying;
    const { scene, problems } = this.survey.value as Survey;
    const error = problems.find(({ severity }) => severity === 'error');
    if (error) {
      this.say(`It cannot be played yet. ${error.message}`, true);
      return null;
    }
    this.played = keyOf(scene);
    await this.keep();
    return scene;
  }

  private go(history: History): void {
    this.show(history);
    void this.keep();
  }

  private show(history: History): void {
    const draft = history.drafts[history.index];
    const scene = draft === this.shown.peek()?.draft ? this.scene.peek() : sceneOf(draft, this.plugins);
    this.settled = scene;
    batch(() => {
      this.history.value = history;
      this.shown.value = { draft, scene };
      const { team, role } = this.choices.value;
      if (!scene.teams.some(({ name }) => name === team))
        this.choices.value = { ...this.choices.value, team: scene.teams[0].name };
      if (!this.roles.value.includes(role)) this.choices.value = { ...this.choices.value, role: 'rifleman' };
    });
    // One bake at a time: of the changes made meanwhile, only the last is looked at.
    this.surveying = this.surveying.then(() => (scene === this.settled ? this.look(scene) : undefined));
  }

  private async look(scene: Scene): Promise<void> {
    const { boxes, doors, mesh } = scene.level;
    const of = JSON.stringify([boxes, doors]);
    if (this.baked?.of !== of || this.baked.mesh !== mesh) this.baked = { of, mesh, level: this.bake(scene.level) };
    try {
      this.survey.value = surveyScene(scene, await this.baked.level, this.plugins);
    } catch (error) {
      const problems = [{ severity: 'error' as const, message: (error as Error).message }];
      this.survey.value = { scene, level: null, problems, unreachable: [], unreachableArea: 0 };
    }
  }

  private keep(): Promise<void> {
    return keepWork(this.key, { history: this.history.peek(), played: this.played }).catch(() =>
      this.say('This browser will not store your changes. Save them before you leave.', true),
    );
  }
}
