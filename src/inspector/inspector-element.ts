import { html, LitElement, nothing, type CSSResultGroup, type PropertyDeclarations } from 'lit';
import { ColorScheme } from '../api.js';
import { Follower } from '../chat/follower.js';
import { DOWN, icon } from '../chat/icons.js';
import { jsonView } from './json-view.js';
import type { LogLimits } from './log.js';
import { Pager } from './pager.js';
import type { Recording } from './recording.js';
import { toJsonl } from './saved-log.js';
import { inspectorStyles } from './styles.js';
import { tabNamed, tabsView, type Tab } from './tabs.js';
import { Tap } from './tap.js';

const LIMITS: LogLimits = { entries: 1000, bytes: 4_000_000 };
/** Redraws are at least this many milliseconds apart, and take at most a tenth of the time. */
const INTERVAL = 100;

const SAVE = 'M12 4v11M7.5 10.5 12 15l4.5-4.5M5 20h14';
const LOAD = 'M12 15V4M7.5 8.5 12 4l4.5 4.5M5 20h14';
const CLEAR = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM5.7 5.7l12.6 12.6';

/**
 * A developer's view of one `<a2ui-surface>` or `<a2ui-chat>`: the messages both ways, errors and repairs, the
 * components, the data and the capabilities. The values of obscured fields are masked.
 *
 * @tag a2ui-inspector
 * @csspart panel - The box around it all.
 * @csspart header - The bar with the target's id, its status and the buttons.
 * @csspart load-button - Replays a saved log in the target.
 * @csspart save-button - Downloads the log.
 * @csspart clear-button - Empties the log.
 * @csspart tab - Each tab.
 * @csspart filter - The field that filters the log.
 * @csspart view - The scrolling area.
 * @csspart entry - A message or a problem.
 * @csspart json - A block of JSON.
 * @csspart latest-button - Jumps to the newest entry.
 */
export class InspectorElement extends LitElement {
  static override styles: CSSResultGroup = inspectorStyles;
  static override properties: PropertyDeclarations = {
    for: { noAccessor: true },
    view: {},
    theme: {},
    maxEntries: { attribute: 'max-entries', type: Number },
    maxBytes: { attribute: 'max-bytes', type: Number },
  };

  /** The tab that shows; `log` by default. */
  declare view?: 'log' | 'problems' | 'components' | 'data' | 'capabilities';
  /** By default it suits the host page; `auto` follows the operating system. */
  declare theme?: 'light' | 'dark' | 'auto';
  /** How many entries the log keeps; 1,000 by default. */
  declare maxEntries?: number;
  /** How much JSON the log keeps, in characters; 4,000,000 by default. */
  declare maxBytes?: number;

  #for?: string;
  #scheme = new ColorScheme(this);
  #follower = new Follower(this);
  #tap = new Tap(
    this,
    () => ({
      entries: this.maxEntries! > 0 ? this.maxEntries! : LIMITS.entries,
      bytes: this.maxBytes! > 0 ? this.maxBytes! : LIMITS.bytes,
    }),
    () => (this.#timer ??= setTimeout(() => this.#redraw(), this.#interval)),
  );
  #timer?: ReturnType<typeof setTimeout>;
  #interval = INTERVAL;
  #filter = '';
  #opened = new Set<string>();
  #pager?: Pager;
  /** What was last drawn. Another recording, tab or filter starts from its natural place. */
  #shown: unknown[] = [];

  /** The id of the element to inspect, in the same document or shadow root. */
  get for(): string | undefined {
    return this.#for;
  }

  // The target is found at once, so that a message pushed in the next line is not missed.
  set for(id: string | undefined) {
    this.#for = id;
    this.#tap.find();
    this.requestUpdate();
  }

  /** The log as JSONL that `push` replays to the same screen, with obscured values masked. */
  toJsonl(): string {
    const { recording } = this.#tap;
    return recording ? toJsonl(recording) : '';
  }

  /** Downloads that as a file. */
  save(): void {
    const href = URL.createObjectURL(new Blob([this.toJsonl()], { type: 'application/jsonl' }));
    Object.assign(document.createElement('a'), { href, download: 'a2ui-log.jsonl' }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** Replays a saved log in the target, in place of what that shows. */
  load(jsonl: string): void {
    const { target, recording } = this.#tap;
    recording?.startOver();
    this.#shown = [];
    target?.push(jsonl);
  }

  async #onFile(event: Event): Promise<void> {
    const input = event.target as HTMLInputElement;
    const [file] = input.files ?? [];
    // Choosing the same file again must count too.
    input.value = '';
    if (file) this.load(await file.text());
  }

  /** Empties the log and the list of problems. */
  clear(): void {
    this.#tap.recording?.clear();
    this.#shown = [];
    this.requestUpdate();
  }

  /** `updateComplete` resolves when all that has happened is drawn. */
  protected override getUpdateComplete(): Promise<boolean> {
    if (this.#timer) this.#redraw();
    return super.getUpdateComplete();
  }

  protected override performUpdate(): void {
    const start = performance.now();
    super.performUpdate();
    this.#interval = Math.max(INTERVAL, (performance.now() - start) * 10);
  }

  protected override updated(): void {
    if (this.isConnected) this.#follower.watch(this.#scroller);
  }

  protected override render() {
    const { recording } = this.#tap;
    const tab = tabNamed(this.view);
    const isList = tab === 'log' || tab === 'problems';
    const shown = [recording, tab, this.#filter];
    if (shown.some((each, i) => each !== this.#shown[i])) this.#restart(isList);
    this.#shown = shown;
    if (!isList) this.#follower.following = false;

    // Its words are English and its content is code, whatever the page's language.
    return html`<div class="frame" data-scheme=${this.#scheme.value} lang="en" dir="ltr">
      <div class="panel" part="panel" role="group" aria-label="A2UI inspector">
        ${this.#renderHeader()}
        ${tabsView(tab, recording?.problems, (chosen) => (this.view = chosen))}
        <input class="filter" part="filter" type="search" placeholder="Filter by type or surface" aria-label="Filter the log"
          ?hidden=${tab !== 'log'} @input=${this.#onFilter}>
        <div class="scroller" part="view" id="view" role="tabpanel" aria-labelledby=${tab} tabindex="0" @click=${this.#onPick}>
          <div>${recording ? this.#renderTab(tab, recording) : this.#renderAbsence()}</div>
        </div>
        <button class="button latest" part="latest-button" ?hidden=${!isList || !this.#follower.behind}
          @click=${this.#toLatest}>${icon(DOWN)}Latest</button>
      </div>
    </div>`;
  }

  #renderHeader() {
    const { target, recording } = this.#tap;
    const status = target?.status ?? 'not found';
    return html`<div class="header" part="header">
      <b>Inspector</b><span class="target">${this.for ? `#${this.for}` : nothing}</span>
      <span class="status" data-status=${status}>${status}</span>
      <button class="button borderless" part="clear-button" title="Clear the log" aria-label="Clear"
        @click=${this.clear}>${icon(CLEAR)}</button>
      <input type="file" accept=".jsonl,.json,.txt" hidden @change=${this.#onFile}>
      <button class="button borderless" part="load-button" title="Load a saved log" aria-label="Load" ?disabled=${!target}
        @click=${() => this.renderRoot.querySelector<HTMLElement>('[type=file]')!.click()}>${icon(LOAD)}</button>
      <button class="button" part="save-button" title="Save the log as JSONL" ?disabled=${!recording}
        @click=${this.save}>${icon(SAVE)}Save</button>
    </div>`;
  }

  #renderAbsence() {
    const hint = this.for
      ? `Waiting for a surface or chat with the id “${this.for}”.`
      : 'Set “for” to the id of a surface or chat.';
    return html`<p class="empty">${hint}</p>`;
  }

  #renderTab(tab: Tab, recording: Recording): unknown {
    const pager = (this.#pager ??= new Pager(recording, this.#onMore));
    const { following } = this.#follower;
    const filter = this.#filter;
    switch (tab) {
      case 'log':
        return pager.entries(recording.log, filter, following, filter ? 'Nothing matches.' : 'No messages yet.');
      case 'problems':
        return pager.entries(recording.problems, '', following, 'No errors or repairs.');
      case 'capabilities':
        return jsonView(recording.session.engine.catalogs.capabilities());
      default:
        return pager.surfaces(tab, this.#opened, this.#toggle);
    }
  }

  #toggle = (key: string): void => {
    if (!this.#opened.delete(key)) this.#opened.add(key);
    this.requestUpdate();
  };

  #onMore = (): void => {
    this.#follower.following = false;
    this.#scroller!.focus();
    this.requestUpdate();
  };

  get #scroller() {
    return this.renderRoot.querySelector<HTMLElement>('.scroller');
  }

  #redraw(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.requestUpdate();
  }

  #restart(atEnd: boolean): void {
    this.#pager = undefined;
    this.#follower.start(atEnd);
  }

  #toLatest(): void {
    this.#shown = [];
    this.#scroller!.focus();
    this.requestUpdate();
  }

  /** An entry that is opened must not scroll away. */
  #onPick({ target }: Event): void {
    if ((target as Element).closest('details:not([open])')) this.#follower.following = false;
  }

  #onFilter({ target }: Event): void {
    this.#filter = (target as HTMLInputElement).value.trim().toLowerCase();
    this.requestUpdate();
  }
}
