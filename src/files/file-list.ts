/** The list of a user's files, as FileUpload and the chat's composer show it. */
import { css, html, nothing } from 'lit';
import { fill, theme, type FileReference, type Services } from '../api.js';
import { spellSize } from './rules.js';
import type { Attempt, Uploads } from './uploads.js';
import { FILE_WORDS } from './words.js';

export const FILE_PARTS = ['file', 'file-preview', 'file-progress', 'file-remove'];

/** They go with `buttonStyles`. */
export const fileListStyles = css`
  .files {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.375em;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .file {
    display: flex;
    align-items: center;
    gap: 0.625em;
    padding: 0.375em;
    border: 1px solid ${theme.border};
    border-radius: ${theme.radius};
  }
  .file-preview {
    display: grid;
    flex: none;
    place-items: center;
    overflow: hidden;
    width: 2.5em;
    height: 2.5em;
    border-radius: calc(${theme.radius} * 0.6);
    background: ${theme.fill};
    color: ${theme.muted};
  }
  .file-preview > * { grid-area: 1 / 1; }
  .file-preview canvas { width: 100%; }
  .file-preview:has([data-drawn]) svg { display: none; }
  .file-glyph {
    flex: none;
    width: 1.25em;
    height: 1.25em;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.8;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .file-words {
    flex: 1;
    min-width: 0;
    font-size: 0.933em;
    line-height: 1.35;
  }
  .file-note {
    color: ${theme.muted};
    font-size: 0.93em;
  }
  .file-fault { color: ${theme.danger}; }
  .file progress {
    display: block;
    width: 100%;
    accent-color: ${theme.accentText};
  }
  .file .button.borderless {
    flex: none;
    min-height: 2em;
    padding: 0.375em;
  }
`;

export const glyph = (path: string) =>
  html`<svg class="file-glyph" viewBox="0 0 24 24" aria-hidden="true"><path d=${path}></path></svg>`;

const SHEET = 'M14 3H7a2 2 0 0 0-2 2v14a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2V8zm0 0v5h5';
const CROSS = 'm6 6 12 12M18 6 6 18';
const AGAIN = 'M4 12a8 8 0 1 0 3-6.2M7 2v4h4';
const THUMBNAIL = 96;

/** Draws on a canvas, as a strict Content Security Policy lets no `blob:` image load. */
async function drawThumbnail(canvas: HTMLCanvasElement, file: File): Promise<void> {
  // A picture that this browser can't read keeps the plain symbol.
  const picture = await createImageBitmap(file).catch(() => undefined);
  if (!picture) return;
  const side = Math.min(picture.width, picture.height);
  const [left, top] = [(picture.width - side) / 2, (picture.height - side) / 2];
  canvas.getContext('2d')?.drawImage(picture, left, top, side, side, 0, 0, THUMBNAIL, THUMBNAIL);
  canvas.toggleAttribute('data-drawn', true);
  picture.close();
}

const thumbnails = new WeakMap<File, HTMLCanvasElement>();

function thumbnailOf(file: File): HTMLCanvasElement {
  let canvas = thumbnails.get(file);
  if (!canvas) {
    canvas = Object.assign(document.createElement('canvas'), { width: THUMBNAIL, height: THUMBNAIL });
    thumbnails.set(file, canvas);
    void drawThumbnail(canvas, file);
  }
  return canvas;
}

function preview(file?: File) {
  const thumbnail = file?.type.startsWith('image/') ? thumbnailOf(file) : nothing;
  return html`<span class="file-preview" part="file-preview" aria-hidden="true">${glyph(SHEET)}${thumbnail}</span>`;
}

export interface FileList {
  services: Services;
  /** Those that have arrived. */
  files: FileReference[];
  uploads: Uploads;
  remove(file: FileReference): void;
  /** A button of the list is about to go, so the focus needs another place. */
  refocus(): void;
}

export function renderFiles({ services, files, uploads, remove, refocus }: FileList) {
  const words = services.words(FILE_WORDS);
  const button = (label: string, name: string, path: string, act: () => void) => {
    // The next file's button moves under the pointer, so the second half of a double click must not count.
    const onClick = ({ detail }: MouseEvent) => {
      if (detail > 1) return;
      refocus();
      act();
    };
    return html`<button type="button" class="button borderless" part=${path === CROSS ? 'file-remove' : nothing}
      aria-label=${fill(label, { name })} title=${fill(label, { name })} @click=${onClick}>${glyph(path)}</button>`;
  };
  const row = (name: string, original: File | undefined, note: unknown, buttons: unknown[]) =>
    html`<li class="file" part="file">${preview(original)}<div class="file-words"><bdi>${name}</bdi>${note}</div>${buttons}</li>`;

  const arrived = (file: FileReference) => {
    const size = html`<div class="file-note"><bdi>${spellSize(file.fileSize, services.locale)}</bdi></div>`;
    const buttons = [button(words.fileRemove, file.fileName, CROSS, () => remove(file))];
    return row(file.fileName, uploads.originals.get(file.fileId), size, buttons);
  };
  const attempted = (attempt: Attempt) => {
    const { file, running, progress, fault, mayRetry } = attempt;
    const note = running
      ? html`<progress part="file-progress" value=${progress ?? nothing} aria-label=${file.name}></progress>`
      : html`<div class="file-note file-fault">${fault}</div>`;
    return row(file.name, running && file, note, [
      !running && mayRetry ? button(words.fileRetry, file.name, AGAIN, () => uploads.start(attempt)) : nothing,
      button(running ? words.fileCancel : words.fileRemove, file.name, CROSS, () => uploads.drop(attempt)),
    ]);
  };
  if (!files.length && !uploads.attempts.length) return nothing;
  return html`<ul class="files">${[...files.map(arrived), ...uploads.attempts.map(attempted)]}</ul>`;
}

/** Makes an element take dropped files. `hover` is told while some are over it. */
export function takeDrops(target: HTMLElement, add: (files: File[]) => void, hover: (isOver: boolean) => void): void {
  const listen = (type: 'dragover' | 'dragleave' | 'drop') =>
    target.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files') || event.defaultPrevented) return;
      event.preventDefault();
      hover(type === 'dragover');
      if (type === 'drop') add([...event.dataTransfer.files]);
    });
  (['dragover', 'dragleave', 'drop'] as const).forEach(listen);
}

/** The files of a file input, which is then emptied so that the same ones can be picked again. */
export function takePicked({ target }: Event): File[] {
  const input = target as HTMLInputElement;
  const files = [...(input.files ?? [])];
  input.value = '';
  return files;
}
