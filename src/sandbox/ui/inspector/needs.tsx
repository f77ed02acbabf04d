import type { JSX } from 'preact';
import type { Rule } from '../../../hfsm/index.ts';
import { durationOf, type Glossary, meaningOf } from '../../session/meanings.ts';

/** A rule's conditions, each marked as met or in the way. */
export function Needs({
  rule: { when = [], unless = [], after },
  held,
  glossary,
}: {
  rule: Rule;
  held: readonly string[];
  glossary: Glossary;
}): JSX.Element {
  const needs = [...when.map((name) => ({ name, wanted: true })), ...unless.map((name) => ({ name, wanted: false }))]
    .map((need) => ({ ...need, met: held.includes(need.name) === need.wanted }))
    .sort((a, b) => Number(a.met) - Number(b.met));
  return (
    <span class="chips">
      {after !== undefined && (
        <span class="chip" title={String(after)}>
          after {durationOf(after, glossary)}
        </span>
      )}
      {needs.length === 0 && after === undefined && <span class="chip met">✓ always</span>}
      {needs.map(({ name, wanted, met }) => (
        <span key={name} class={`chip ${met ? 'met' : 'unmet'}`} title={`${name}: ${meaningOf(name, glossary)}`}>
          {met ? '✓' : '✕'} {wanted ? name : `not ${name}`}
        </span>
      ))}
    </span>
  );
}
