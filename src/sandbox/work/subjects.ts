/**
 * What a piece of work is about, and so which work to go on with when that is opened again: a shipped scene, the
 * whole path of a watched file, the bare name of a chosen scene or mesh, or nothing but itself.
 */
type Kind = 'shipped' | 'file' | 'chosen' | 'mesh' | 'own';

export function randomKey(): string {
  // `randomUUID` is missing from a page served over plain HTTP.
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

export function subjectOf(kind: Kind, name = randomKey()): string {
  return `${kind}:${name}`;
}

/** The name in a subject of this kind. */
export function nameIn(subject: string, kind: Kind): string | undefined {
  return subject.startsWith(`${kind}:`) ? subject.slice(kind.length + 1) : undefined;
}
