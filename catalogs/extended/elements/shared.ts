import { css } from 'lit';
import { theme } from '../../../src/catalog-api.js';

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

/** A pill in the colour of its tone. */
export const badgeStyles = css`
  .badge {
    padding: 0.125em 0.7em;
    border: 1px solid color-mix(in srgb, var(--tone) 20%, transparent);
    border-radius: calc(${theme.radius} * 2);
    background: color-mix(in srgb, var(--tone) 9%, ${theme.surface});
    color: var(--tone);
    font-size: 0.867em;
    font-weight: 500;
  }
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
