import { html, nothing, render } from 'lit';
import { DOWN, icon, UP, ALERT } from '../chat/icons.js';
import type { Masker } from '../core.js';
import { count, jsonView } from './json-view.js';
import { contentOf } from './json.js';
import { bodyOf, type Entry } from './log.js';

const TRIANGLE = 'M12 4 3 19.5h18zM12 10v4M12 17v.01';
const KINDS = {
  in: ['Received', DOWN],
  out: ['Sent', UP],
  error: ['Error', ALERT],
  warning: ['Warning', TRIANGLE],
};

const clock = (time: number) => `${new Date(time).toTimeString().slice(0, 8)}.${`${time % 1000}`.padStart(3, '0')}`;

/** The one thing most worth knowing about a message. */
function gist(message: Record<string, unknown> | undefined, masker: Masker): string {
  if (typeof message?.text === 'string') return masker.text(message.text).slice(0, 200);
  const { components, name, path, code, callFunction } = contentOf(message);
  const call = callFunction as Record<string, unknown> | undefined;
  if (Array.isArray(components)) return count(components.length, 'component');
  const text = name ?? code ?? path ?? call?.['@call'] ?? call?.call;
  return typeof text === 'string' ? text.slice(0, 200) : '';
}

interface Row {
  element: HTMLDetailsElement;
  /** What it was last drawn from. */
  drawn?: [Masker, size: number, open: boolean];
}

/** Rows of the log. They are placed by hand, so that one that is open or focused stays so as others come and go. */
export class LogView {
  readonly element = document.createElement('div');
  #rows = new Map<Entry, Row>();
  #masker!: Masker;

  /** The entries that are drawn, in order. */
  entries: Entry[] = [];

  show(entries: Entry[], masker: Masker): void {
    const wanted = new Set(entries);
    this.entries = entries;
    this.#masker = masker;
    for (const [entry, { element }] of this.#rows) {
      if (wanted.has(entry)) continue;
      this.#rows.delete(entry);
      element.remove();
    }
    let next = this.element.firstElementChild;
    for (const entry of entries) {
      const row = this.#rows.get(entry) ?? this.#create(entry);
      if (row.element === next) next = next.nextElementSibling;
      else this.element.insertBefore(row.element, next);
      this.#draw(entry, row);
    }
  }

  #create(entry: Entry): Row {
    const row = { element: document.createElement('details') };
    row.element.className = `entry ${entry.kind}`;
    row.element.setAttribute('part', 'entry');
    row.element.addEventListener('toggle', () => this.#draw(entry, row));
    this.#rows.set(entry, row);
    return row;
  }

  #draw(entry: Entry, row: Row): void {
    const masker = this.#masker;
    const { kind, type, surfaceId, time, size } = entry;
    const { open } = row.element;
    const state: Row['drawn'] = [masker, size, open];
    if (row.drawn?.every((each, i) => each === state[i])) return;
    row.drawn = state;
    const body = bodyOf(entry);
    const [name, path] = KINDS[kind];
    const isProblem = kind === 'error' || kind === 'warning';
    const content = () =>
      body === undefined
        ? html`<p class="aside">At ${count(size, 'character')}, this was too large to keep.</p>`
        : jsonView(masker.message(body));
    render(
      html`<summary><span class="kind" title=${name}>${icon(path)}<span class="hidden">${name}</span></span>
        <span class="line"><b>${type}</b> ${surfaceId ? html`<span class="tag">${surfaceId}</span>` : nothing}
          <span class="gist">${isProblem ? (body?.path as string) : gist(body, masker)}</span></span>
        <time>${clock(time)}</time>
        ${isProblem ? html`<span class="why">${masker.text(`${body?.message ?? ''}`).slice(0, 1000)}</span>` : nothing}
      </summary>${open ? content() : nothing}`,
      row.element,
    );
  }
}
