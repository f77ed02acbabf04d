// Which keys can be had, and in what order. It knows no world, so that `check` and the crew agree.

/** The doors, in order, on a way to the place that uses none marked in `barred`; null if there is no such way. */
export type FindDoors<Place> = (place: Place, barred: Uint8Array) => readonly number[] | null;

export interface Locks<Key, Place> {
  /** By door: the key that it needs, if it needs one. */
  keyOf: readonly (Key | undefined)[];
  held: ReadonlySet<Key>;
  /** Where each key that is wanted, and not held, may be found. */
  places: ReadonlyMap<Key, readonly Place[]>;
  findDoors: FindDoors<Place>;
}

/** Fetches keys round by round until `isEnough`. Gives the doors on the way to each, which need only earlier keys. */
export function gatherKeys<Key, Place>(
  { keyOf, held, places, findDoors }: Locks<Key, Place>,
  isEnough: (barred: Uint8Array, ways: ReadonlyMap<Key, unknown>) => boolean = () => false,
): Map<Key, readonly number[]> {
  const ways = new Map<Key, readonly number[]>();
  for (let before = -1; ways.size > before; ) {
    before = ways.size;
    const barred = Uint8Array.from(keyOf, (key) => +(key !== undefined && !held.has(key) && !ways.has(key)));
    if (isEnough(barred, ways)) break;
    for (const [key, candidates] of places) {
      for (let i = 0; i < candidates.length && !ways.has(key); i++) {
        const doors = findDoors(candidates[i], barred);
        if (doors) ways.set(key, doors);
      }
    }
  }
  return ways;
}

export type Step<Key> = { fetch: Key } | { unlock: number } | 'nothing' | 'impossible';

/** What must be done first to get to `goal`, with `ownKey` in hand if it needs one. */
export function firstStep<Key, Place>(locks: Locks<Key, Place>, goal: Place, ownKey?: Key): Step<Key> {
  const { keyOf, held, findDoors } = locks;
  let wanted: Key | undefined = ownKey !== undefined && !held.has(ownKey) ? ownKey : undefined;
  let way = null as readonly number[] | null;
  const ways = gatherKeys(locks, (barred, found) => {
    way = wanted === undefined || found.has(wanted) ? findDoors(goal, barred) : null;
    return way !== null;
  });
  if (way === null) return 'impossible';
  for (;;) {
    const doors = wanted === undefined ? way : (ways.get(wanted) as readonly number[]);
    const door = doors.find((index) => keyOf[index] !== undefined);
    if (door === undefined) return wanted === undefined ? 'nothing' : { fetch: wanted };
    if (held.has(keyOf[door] as Key)) return { unlock: door };
    wanted = keyOf[door];
  }
}
