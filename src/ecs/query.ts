/**
 * The entities that have all of some components and none of others, in id order. bitECS's own order depends on what
 * was added and removed before, so a restored run would not repeat with it.
 */
export class Query {
  /** Set when a membership has changed. */
  outdated = true;
  #ids: readonly number[] = [];
  readonly #all: readonly Uint8Array[];
  readonly #none: readonly Uint8Array[];

  constructor(all: readonly Uint8Array[], none: readonly Uint8Array[]) {
    this.#all = all;
    this.#none = none;
  }

  /** A change of membership makes a new list, so one that is being walked stays as it was. */
  get ids(): readonly number[] {
    if (this.outdated) this.#refresh();
    return this.#ids;
  }

  #refresh(): void {
    const [first] = this.#all;
    const ids: number[] = [];
    for (let id = first.indexOf(1); id >= 0; id = first.indexOf(1, id + 1)) if (this.#matches(id)) ids.push(id);
    this.#ids = ids;
    this.outdated = false;
  }

  #matches(id: number): boolean {
    for (let i = 1; i < this.#all.length; i++) if (!this.#all[i][id]) return false;
    for (let i = 0; i < this.#none.length; i++) if (this.#none[i][id]) return false;
    return true;
  }
}
