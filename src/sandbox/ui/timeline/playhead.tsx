import type { JSX } from 'preact';
import type { Props } from '../controls.tsx';
import { along, lengthOf } from './scale.ts';

export function Playhead({ session }: Props): JSX.Element {
  return <span class="playhead" style={{ left: along(session.tick.value, lengthOf(session)) }} />;
}
