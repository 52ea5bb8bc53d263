import { css, html, nothing, type PropertyValues } from 'lit';
import { buttonStyles, fill, InputElement, isFileReference, theme, type FileReference } from '../../src/catalog-api.js';
import { FILE_PARTS, fileListStyles, glyph, renderFiles, takeDrops, takePicked } from '../../src/files/file-list.js';
import { spellKinds, spellSize, type FileRules } from '../../src/files/rules.js';
import { goesInline } from '../../src/files/transfer.js';
import { MOST_FILES, Uploads } from '../../src/files/uploads.js';
import { FILE_WORDS } from '../../src/files/words.js';
import type { FileUploadProps } from './catalog.generated.js';

const ARROW_UP = 'M12 15V4M7.5 8.5 12 4l4.5 4.5M4 15v3a2 2 0 0 0 2 2h12a2 2 0 0 0 2-2v-3';

/**
 * Takes files by drop or by pick, hands them to the page to upload, and writes a reference to each.
 *
 * @tag a2x-file-upload
 * @csspart zone - The box to drop files on.
 * @csspart label - The prompt in it.
 * @csspart control - The native file input, which covers the box.
 * @csspart file - A file in the list.
 * @csspart file-preview - Its picture.
 * @csspart file-progress - Its progress bar.
 * @csspart file-remove - The button that cancels or removes it.
 * @csspart message - A failing check. It is also the part `error` or `warning`.
 * @cssstate dragging - Files are being dragged over it.
 * @cssstate invalid - An error shows.
 */
export class FileUpload extends InputElement<FileUploadProps> {
  static override parts = [...InputElement.parts, 'zone', ...FILE_PARTS];
  static override styles = [
    InputElement.styles,
    buttonStyles,
    fileListStyles,
    css`
      :host { width: 100%; }
      .zone {
        position: relative;
        display: grid;
        justify-items: center;
        gap: 0.125em;
        padding: calc(${theme.space} * 4 / 3) ${theme.space};
        border: 1px dashed ${theme.controlBorder};
        border-radius: ${theme.radius};
        text-align: center;
      }
      .zone:hover,
      :host(:state(dragging)) .zone {
        border-color: ${theme.accentText};
        background: ${theme.accentWash};
      }
      .zone:has(:focus-visible) {
        outline: 2px solid ${theme.accentText};
        outline-offset: 2px;
      }
      :host(:state(invalid)) .zone { border-color: ${theme.danger}; }
      .zone svg {
        color: ${theme.accentText};
        font-size: 1.2em;
      }
      #label { font-weight: 500; }
      #rules::first-letter { text-transform: uppercase; }
      input {
        position: absolute;
        inset: 0;
        width: 100%;
        opacity: 0;
        font-size: 0;
        cursor: pointer;
      }
      .files { margin-top: 0.5em; }
    `,
  ];

  /** What it holds now. Two files can arrive before `props` has the first. */
  #files: FileReference[] = [];
  /** The value has changed since the action last ran. */
  #hasNews = false;
  #uploads = new Uploads({
    services: () => this.services,
    rules: () => this.#rules,
    room: () => (this.props.multiple ? MOST_FILES - this.#files.length : 1),
    arrived: (file) => {
      const others = this.props.multiple ? this.#files.filter(({ fileId }) => fileId !== file.fileId) : [];
      this.#change([...others, file]);
    },
    changed: () => this.requestUpdate(),
  });

  constructor() {
    super();
    takeDrops(
      this,
      (files) => this.#add(files),
      (isOver) => this.setState('dragging', isOver),
    );
  }

  get pending(): boolean {
    return this.#uploads.running.length > 0;
  }

  override get entryFault(): string | undefined {
    return this.pending ? this.services.words(FILE_WORDS).fileWait : undefined;
  }

  /** Leaving it while a file is on its way is no mistake. */
  protected override revealAfterClick(): void {
    if (!this.pending) super.revealAfterClick();
  }

  get #rules(): FileRules {
    const settings = this.services.uploads();
    const inlineLimit = goesInline(settings) ? settings.limits.inlineFileBytes : Infinity;
    return { accept: this.props.accept, maxSize: Math.min(this.props.maxSize || Infinity, inlineLimit) };
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // It may be only moving.
    queueMicrotask(() => this.isConnected || this.#uploads.dropAll());
  }

  protected override willUpdate(changed: PropertyValues) {
    const { value } = this.props;
    if (changed.has('props') && value !== changed.get('props')?.value)
      this.#files = Array.isArray(value) ? value.filter(isFileReference) : [];
    super.willUpdate(changed);
  }

  protected override render() {
    const { label, accept, multiple, '@accessibility': accessibility } = this.props;
    const { services } = this;
    const words = services.words(FILE_WORDS);
    const { maxSize } = this.#rules;
    const limit = maxSize < Infinity && fill(words.fileLimit, { size: spellSize(maxSize, services.locale, 'floor') });
    const rules = [spellKinds(accept, words, services.locale), limit].filter(Boolean).join(' · ');
    const files = renderFiles({
      services,
      files: this.#files,
      uploads: this.#uploads,
      remove: (file) => this.#change(this.#files.filter((other) => other !== file)),
      refocus: () => this.focus(),
    });
    return html`<div class="zone" part="zone">
        ${glyph(ARROW_UP)}
        <span id="label" part="label">${label || words.filePrompt}</span>
        <span id="rules" class="file-note">${rules}</span>
        <input part="control" type="file" title="" accept=${accept || nothing} ?multiple=${multiple}
          aria-label=${accessibility?.label || label || words.filePrompt} aria-invalid=${this.invalid || nothing}
          aria-describedby=${this.describedBy() === nothing ? 'rules' : 'rules notes'}
          @change=${(event: Event) => this.#add(takePicked(event))}>
      </div>${files}${this.renderNotes()}`;
  }

  /** The action may send the form, so it waits for the last of several files. */
  protected override updated() {
    if (!this.#hasNews || this.pending) return;
    this.#hasNews = false;
    void this.props.action?.();
  }

  #add(files: File[]): void {
    if (!files.length) return;
    if (!this.props.multiple) this.#uploads.dropAll();
    this.touched = false;
    this.#uploads.add(files);
  }

  #change(files: FileReference[]): void {
    this.#files = files;
    this.#hasNews = true;
    this.editPartly(files);
  }
}
