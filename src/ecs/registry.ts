import { addComponent, addEntity, entityExists, observe, onAdd, onRemove, removeComponent } from 'bitecs';
import type { Arena } from './arena.ts';
import { carveColumns, clearColumns, type Fields, type Membership } from './component.ts';
import { Query } from './query.ts';
import { shaped } from './shaped.ts';

export interface Layout {
  name: string;
  fields: Fields;
  /** The ids of the entities that can have it run from `first` to `last`. */
  first: number;
  last: number;
  /** What those are called, for the error. */
  owners: string;
}

interface Entry extends Layout {
  store: Membership;
  /** Those that must be worked out again when its membership changes. */
  queries: Query[];
}

/** Components in one buffer. bitECS keeps membership outside any store, so this mirrors it in the buffer too. */
export class Registry {
  readonly stores: Record<string, Membership>;
  /** A row of `capacity` bytes for each component. */
  readonly membership: Uint8Array;
  /** One more than the largest entity id. */
  readonly capacity: number;
  /** Changes whenever any membership does. */
  revision = 0;
  readonly #entries: Map<string, Entry>;
  readonly #queries = new Map<string, Query>();
  /** Membership as bitECS has it. It differs from the buffer's only between a restore and `reconcile`. */
  readonly #told: Uint8Array;
  #reconciling = false;

  constructor(arena: Arena, layouts: readonly Layout[], capacity: number) {
    this.capacity = capacity;
    this.membership = arena.bytes(layouts.length * capacity);
    this.#told = new Uint8Array(this.membership.length);
    const entries = layouts.map((layout, row): Entry => {
      const has = this.membership.subarray(row * capacity, (row + 1) * capacity);
      const query = new Query([has], []);
      const columns = Object.entries(carveColumns(arena, layout.fields, layout.last + 1));
      const store = shaped<unknown>([...columns, ['has', has], ['query', query]]) as unknown as Membership;
      this.#queries.set(layout.name, query);
      return { ...layout, store, queries: [query] };
    });
    this.#entries = new Map(entries.map((entry) => [entry.name, entry]));
    this.stores = shaped(entries.map(({ name, store }) => [name, store]));
  }

  /** Makes every entity that the bitECS world will ever have, and starts to follow its membership. */
  attach(world: object): void {
    for (let id = 1; id < this.capacity; id++) addEntity(world);
    for (const [row, entry] of [...this.#entries.values()].entries()) {
      observe(world, onAdd(entry.store), (id) => this.#note(entry, row, id, 1));
      observe(world, onRemove(entry.store), (id) => this.#note(entry, row, id, 0));
    }
  }

  #note(entry: Entry, row: number, id: number, has: number): void {
    if (id < entry.first || id > entry.last) {
      if (has) throw new RangeError(`the component ${entry.name} is for ${entry.owners}, and entity ${id} is not one`);
      return;
    }
    this.membership[row * this.capacity + id] = this.#told[row * this.capacity + id] = has;
    for (const query of entry.queries) query.outdated = true;
    this.revision = (this.revision + 1) | 0;
    // Whoever gets it next starts from zero, and a hash never depends on what was there.
    if (!has && !this.#reconciling) clearColumns(entry.store, entry.fields, id);
  }

  /** Tells bitECS of the membership in a buffer that has just been copied over. */
  reconcile(world: object): void {
    const { membership, capacity } = this;
    const entries = [...this.#entries.values()];
    this.#reconciling = true;
    for (let at = 0; at < membership.length; at++) {
      if (membership[at] === this.#told[at]) continue;
      const id = at % capacity;
      const { store } = entries[(at - id) / capacity];
      // bitECS hands back the ids of removed entities before any new one.
      while (!entityExists(world, id)) addEntity(world);
      if (membership[at]) addComponent(world, id, store);
      else removeComponent(world, id, store);
    }
    this.#reconciling = false;
  }

  /** `terms` name components; one that starts with `!` must be absent. At least one must be present. */
  query(terms: readonly string[]): Query {
    const key = terms.join(' ');
    const known = this.#queries.get(key);
    if (known) return known;
    const named = terms.map((term) => this.#entries.get(term.replace(/^!/, '')) as Entry);
    const rows = (absent: boolean): Uint8Array[] =>
      named.filter((_, i) => terms[i].startsWith('!') === absent).map(({ store }) => store.has);
    const query = new Query(rows(false), rows(true));
    for (const entry of named) entry.queries.push(query);
    this.#queries.set(key, query);
    return query;
  }

  /** Takes every component from the entity. */
  strip(world: object, id: number): void {
    for (const { store } of this.#entries.values()) if (store.has[id]) removeComponent(world, id, store);
  }

  /** Empties every `entity` field that points at this one. */
  forget(id: number): void {
    for (const { store, fields } of this.#entries.values()) {
      for (const name in fields) {
        if (fields[name] !== 'entity') continue;
        const column = (store as unknown as Record<string, Int32Array>)[name];
        for (let at = column.indexOf(id); at >= 0; at = column.indexOf(id, at)) column[at] = 0;
      }
    }
  }
}
