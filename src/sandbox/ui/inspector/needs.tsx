import type { JSX } from 'preact';
import type { Rule } from '../../../hfsm/index.ts';
import { meaningOf } from '../../session/meanings.ts';

/** A rule's conditions, each marked as met or in the way. */
export function Needs({
  rule: { when = [], unless = [] },
  held,
}: {
  rule: Rule;
  held: readonly string[];
}): JSX.Element {
  const needs = [...when.map((name) => ({ name, wanted: true })), ...unless.map((name) => ({ name, wanted: false }))]
    .map((need) => ({ ...need, met: held.includes(need.name) === need.wanted }))
    .sort((a, b) => Number(a.met) - Number(b.met));
  return (
    <span class="chips">
      {needs.length === 0 && <span class="chip met">✓ always</span>}
      {needs.map(({ name, wanted, met }) => (
        <span key={name} class={`chip ${met ? 'met' : 'unmet'}`} title={`${name}: ${meaningOf(name)}`}>
          {met ? '✓' : '✕'} {wanted ? name : `not ${name}`}
        </span>
      ))}
    </span>
  );
}
