import type { ComponentChildren, JSX } from 'preact';
import { REPORT_STYLE } from '../../lab/report/style.ts';
import './lab.css';

document.head.appendChild(document.createElement('style')).textContent = REPORT_STYLE.text;

/** The frame in which the report's charts look as they do in a file. */
export function LabFrame({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="lab lab-report" aria-label={label}>
      {children}
    </section>
  );
}

/** Only for the text of a Markup, in which everything is escaped. */
export function Drawn({ markup, ...events }: { markup: string; onClick?: (event: Event) => void }): JSX.Element {
  return <div {...events} dangerouslySetInnerHTML={{ __html: markup }} />;
}
