import { html } from 'lit';

/** A decorative line drawing on a 24-unit grid, as large as the text. */
export const icon = (path: string) =>
  html`<svg class="icon" viewBox="0 0 24 24" width="1.2em" height="1.2em" fill="none" stroke="currentColor"
    stroke-width="2" stroke-linecap="round" stroke-linejoin="round" aria-hidden="true"><path d=${path}></path></svg>`;

export const UP = 'M12 19V5M6 11l6-6 6 6';
export const DOWN = 'M12 5v14M6 13l6 6 6-6';
export const CROSS = 'M6 6l12 12M18 6 6 18';
export const CHEVRON = 'M6 9.5l6 6 6-6';
export const SQUARE = 'M7 7h10v10H7z';
export const BUBBLE = 'M7 4h10a4 4 0 0 1 4 4v5a4 4 0 0 1-4 4h-5l-5 4v-4a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4zM8 9h8M8 12.5h5';
export const ALERT = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 8v4.5M12 16v.01';
export const RESTART = 'M4.5 12a7.5 7.5 0 1 0 2.4-5.5L4.5 9M4.5 4v5h5';
export const CLIP = 'm20 11-8.2 8.2a5 5 0 0 1-7-7l8.4-8.4a3.3 3.3 0 0 1 4.7 4.7l-8.4 8.4a1.65 1.65 0 0 1-2.4-2.4L15 7';
