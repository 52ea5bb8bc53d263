import { css } from 'lit';
import { theme } from '../../../src/api.js';

const TONES = ['neutral', 'info', 'success', 'warning', 'danger'] as const;

export type Tone = (typeof TONES)[number];

/** A bound tone may be anything. */
export const toTone = (value: unknown, fallback: Tone): Tone => TONES.find((tone) => tone === value) ?? fallback;

/** A class for each tone, which sets `--tone`. */
export const toneStyles = css`
  .neutral { --tone: ${theme.muted}; }
  .info { --tone: ${theme.accentText}; }
  .success { --tone: ${theme.success}; }
  .warning { --tone: ${theme.warning}; }
  .danger { --tone: ${theme.danger}; }
`;

/** Fills its parent, and never pushes it wider. In a Row, `weight` shares the width. */
export const blockStyles = css`
  :host {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    box-sizing: border-box;
    width: 100%;
    min-width: 0;
  }
  .title {
    font-size: 1.067em;
    font-weight: 600;
  }
`;
