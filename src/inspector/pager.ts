import { html, nothing } from 'lit';
import { count, jsonView } from './json-view.js';
import { LogView } from './log-view.js';
import type { Entry, Log } from './log.js';
import type { Recording } from './recording.js';
import { surfaceHeading, treeView } from './tree-view.js';

/** How many entries are drawn at first, and how many more each request adds. */
const ENTRIES_A_PAGE = 100;
/** The same for the lines of a tree. */
const LINES_A_PAGE = 300;
/** A data model takes as much room as a screen of components. */
const LINES_OF_DATA = 30;

/** Draws as much of one tab as has been asked for. Another recording, tab or filter gets another pager. */
export class Pager {
  #recording: Recording;
  #onMore: () => void;
  #rows = new LogView();
  #pages = 1;
  #wantsEarlier = false;

  constructor(recording: Recording, onMore: () => void) {
    this.#recording = recording;
    this.#onMore = onMore;
  }

  /** The newest entries that match, or unless `following`, those that are being read. */
  entries(log: Log, filter: string, following: boolean, ifNone: string): unknown {
    log.trim();
    const matching = [...log.entries].filter(({ type, surfaceId = '' }) =>
      `${type} ${surfaceId}`.toLowerCase().includes(filter),
    );
    const isBeingRead = !following && this.#rows.entries.length > 0;
    const visible = isBeingRead ? this.#aroundDrawn(matching) : matching.slice(-this.#pages * ENTRIES_A_PAGE);
    this.#wantsEarlier = false;
    this.#rows.show(visible, this.#recording.secrets.masker);
    const above = this.#renderEarlier(matching.indexOf(visible[0]), log.dropped);
    return html`${above}${this.#rows.element}${visible.length ? nothing : html`<p class="empty">${ifNone}</p>`}`;
  }

  /** Each surface's components or data. `opened` has the components whose properties show. */
  surfaces(tab: 'components' | 'data', opened: Set<string>, toggle: (key: string) => void): unknown {
    const { secrets, session } = this.#recording;
    const { surfaces } = session.engine;
    if (!surfaces.size) return html`<p class="empty">No surfaces yet.</p>`;
    const options = { masker: secrets.masker, opened, toggle, room: this.#pages * LINES_A_PAGE };
    const views = [];
    for (const surface of surfaces.values()) {
      options.room -= tab === 'data' ? LINES_OF_DATA : 1;
      if (options.room < 0) break;
      const view = tab === 'data' ? jsonView(secrets.dataOf(surface, options.masker)) : treeView(surface, options);
      views.push(html`${surfaceHeading(surface)}${view}`);
    }
    return html`${views}${options.room < 0 ? this.#renderMore('Show more') : nothing}`;
  }

  /** Rows that are being read stay put, even once the log has dropped them. */
  #aroundDrawn(entries: Entry[]): Entry[] {
    const drawn = this.#rows.entries;
    const first = entries.indexOf(drawn[0]);
    const last = entries.indexOf(drawn.at(-1)!);
    const earlier = first > 0 && this.#wantsEarlier ? entries.slice(Math.max(0, first - ENTRIES_A_PAGE), first) : [];
    const later = last < 0 ? [] : entries.slice(last + 1);
    return [...earlier, ...drawn, ...later].slice(0, (this.#pages + 1) * ENTRIES_A_PAGE);
  }

  #renderEarlier(undrawn: number, dropped: number) {
    if (undrawn > 0) return this.#renderMore(`Show earlier (${undrawn.toLocaleString('en')})`);
    return dropped ? html`<p class="aside">${count(dropped, 'earlier item')} dropped.</p>` : nothing;
  }

  #renderMore(label: string) {
    const more = () => {
      this.#pages++;
      this.#wantsEarlier = true;
      this.#onMore();
    };
    return html`<button class="button borderless more" @click=${more}>${label}</button>`;
  }
}
