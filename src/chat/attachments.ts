import { css, html, nothing } from 'lit';
import type { FileReference, Services } from '../api.js';
import { fileListStyles, renderFiles, takeDrops, takePicked } from '../files/file-list.js';
import { goesInline } from '../files/transfer.js';
import { MOST_FILES, Uploads } from '../files/uploads.js';
import { FILE_WORDS } from '../files/words.js';
import type { ChatSettings } from './chat-settings.js';
import { CLIP, icon } from './icons.js';

const styles = css`
  .composer:has(.files) { flex-wrap: wrap; }
  .composer[data-dragging] { outline: 2px dashed; }
  .composer > .files {
    flex: 0 0 100%;
    grid-template-columns: repeat(auto-fill, minmax(min(14em, 100%), 1fr));
    align-items: start;
    max-height: min(10.5em, 25dvh);
    overflow-y: auto;
  }
  .composer .file { border-radius: 1.125em; }
  .composer .file-preview { border-radius: 0.75em; }
  .composer > .file-note {
    flex: 0 0 100%;
    text-align: center;
  }
`;

/** The files of the message that the user is writing. */
export class Attachments {
  #host: ChatSettings;
  #services: () => Services;
  #files: FileReference[] = [];
  #uploads: Uploads;
  /** The user has tried to send while a file was on its way. */
  #toldToWait = false;

  constructor(host: ChatSettings, services: () => Services) {
    this.#host = host;
    this.#services = services;
    this.#uploads = new Uploads({
      services,
      rules: () => ({ accept: host.attachments, maxSize: this.#bytesLeft }),
      room: () => MOST_FILES - this.#files.length,
      arrived: (file) => this.#files.push(file),
      changed: () => host.requestUpdate(),
    });
    const root = host.shadowRoot!;
    root.adoptedStyleSheets.push(...[fileListStyles, styles].map(({ styleSheet }) => styleSheet!));
    const hover = (isOver: boolean) => root.querySelector('.composer')?.toggleAttribute('data-dragging', isOver);
    takeDrops(host, (files) => this.#add(files), hover);
  }

  get files(): FileReference[] {
    return [...this.#files];
  }

  /** Whether a file is still on its way. */
  get pending(): boolean {
    return this.#uploads.running.length > 0;
  }

  /** Whether the message may go now. If not, the user is told why. */
  confirmReady(): boolean {
    this.#toldToWait = this.pending;
    this.#host.requestUpdate();
    return !this.pending;
  }

  /** Takes back the files of a message that was not sent. */
  restore(files: FileReference[]): void {
    this.#files.unshift(...files);
    this.#host.requestUpdate();
  }

  clear(): void {
    this.#files = [];
    this.#uploads.dropAll();
    this.#uploads.originals.clear();
  }

  paste(event: ClipboardEvent): void {
    const { files = [], types = [] as string[] } = event.clipboardData ?? {};
    // Cells and paragraphs that are copied from office programs come with a picture of themselves.
    const isRichText = types.includes('text/plain') && types.includes('text/html');
    if (!files.length || isRichText) return;
    event.preventDefault();
    this.#add([...files]);
  }

  /** The list and the button, which come before the composer's field. */
  render(refocus: () => void) {
    const services = this.#services();
    const { fileAttach, fileWait } = services.words(FILE_WORDS);
    const remove = (file: FileReference) => {
      this.#files = this.#files.filter((other) => other !== file);
      this.#host.requestUpdate();
    };
    const pick = () => this.#host.renderRoot.querySelector<HTMLElement>('.composer > input')?.click();
    const onPicked = (event: Event) => {
      this.#add(takePicked(event));
      refocus();
    };
    this.#toldToWait &&= this.pending;
    return html`${renderFiles({ services, files: this.#files, uploads: this.#uploads, remove, refocus })}
      ${this.#toldToWait ? html`<div class="file-note" role="alert">${fileWait}</div>` : nothing}
      <input type="file" hidden multiple accept=${this.#host.attachments || nothing} @change=${onPicked}>
      <button class="button borderless round" part="attach-button" aria-label=${fileAttach} title=${fileAttach}
        @click=${pick}>${icon(CLIP)}</button>`;
  }

  #add(files: File[]): void {
    // The owner may have turned attachments off since.
    if (typeof this.#host.attachments === 'string') this.#uploads.add(files);
  }

  /** Inline files share one message. */
  get #bytesLeft(): number {
    const settings = this.#services().uploads();
    if (!goesInline(settings)) return Infinity;
    const sizes = [...this.#files.map((file) => file.fileSize), ...this.#uploads.running.map(({ file }) => file.size)];
    return sizes.reduce((left, size) => left - size, settings.limits.attachmentBytes);
  }
}
