import type { JSX } from 'preact';
import type { ComponentValues, FieldValue } from '../../../core/views.ts';
import { type Props, Section } from '../controls.tsx';

export function showValue(value: FieldValue | boolean | undefined): string {
  if (Array.isArray(value)) return `[${value.map(showValue).join(', ')}]`;
  if (typeof value === 'number') return String(+value.toFixed(2));
  return String(value ?? '') || 'none';
}

/** An entity's components, but for the engine's own, with their fields as they stand. */
export function Components({ session, values }: Props & { values: ComponentValues | undefined }): JSX.Element | null {
  const held = Object.entries(values ?? {});
  if (held.length === 0) return null;
  const declared = session.live?.world.catalogue.words.components;
  return (
    <Section title="Components">
      <dl class="meanings">
        {held.map(([name, fields]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <span class="chips">
                {Object.entries(fields).map(([field, value]) => (
                  <span key={field} class="chip">
                    {field} <b>{showValue(value)}</b>
                  </span>
                ))}
              </span>
              {declared
                ?.get(name)
                ?.about?.split('`')
                .map((part, i) => (i % 2 ? <code key={i}>{part}</code> : part))}
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
