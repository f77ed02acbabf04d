/** Text that is already HTML. Only `html` makes it, so anything else that reaches a page is escaped. */
class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type { Markup };
export type Content = Markup | string | number | false | null | undefined | readonly Content[];

function toText(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(toText).join('');
  if (typeof content === 'number') return String(Number(content.toFixed(2)));
  return typeof content === 'string' ? content.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`) : '';
}

/** Numbers are written to two decimals, which suits coordinates. */
export function html(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.map((part, index) => part + toText(contents[index])).join(''));
}

export function card(title: string, body: Content, note: Content = null, wide = false): Markup {
  return html`<section class="card${wide && ' wide'}"><h3>${title}</h3>${body}${note && html`<p class="note">${note}</p>`}</section>`;
}

export function table(head: Content[], rows: Content[][]): Markup {
  const body = rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  const top = head.map((cell) => html`<th scope="col">${cell}</th>`);
  return html`<div class="scroll" tabindex="0"><table><thead><tr>${top}</tr></thead><tbody>${body}</tbody></table></div>`;
}

/** `tone` is a class that sets the colour. */
export function keyed(tone: string, name: string): Markup {
  return html`<span class="key ${tone}">${name}</span>`;
}

export function legend(entries: { tone: string; name: string }[]): Markup {
  return html`<p class="legend">${entries.map(({ tone, name }) => keyed(tone, name))}</p>`;
}
