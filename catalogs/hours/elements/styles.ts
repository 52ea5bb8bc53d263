import { css } from 'lit';
import { theme } from '../../../src/catalog-api.js';

/** `.ok`, `.warning` and `.over` set `--tone`, which colours a `.pill`. */
export const pillStyles = css`
  .ok { --tone: ${theme.success}; }
  .warning { --tone: ${theme.warning}; }
  .over { --tone: ${theme.danger}; }
  .pill {
    display: inline-flex;
    align-items: center;
    gap: 0.45em;
    padding: 0.125em 0.7em;
    border: 1px solid transparent;
    border-radius: 1em;
    background: color-mix(in srgb, currentColor 10%, ${theme.surface});
    color: var(--tone, ${theme.muted});
    font-size: 0.867em;
    font-weight: 500;
  }
  .pill::before {
    content: '';
    flex: none;
    border: 0.22em solid;
    border-radius: 50%;
  }
`;

export const cardStyles = css`
  :host {
    display: block;
    position: relative;
    box-sizing: border-box;
    min-width: 0;
    max-width: 100%;
    padding: calc(${theme.space} * 1.5);
    border: 1px solid ${theme.border};
    border-radius: calc(${theme.radius} * 1.75);
    background: ${theme.surface};
    box-shadow: ${theme.shadow};
    color: ${theme.text};
    font-variant-numeric: tabular-nums;
  }
  .line {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    justify-content: space-between;
    gap: 0.25em ${theme.space};
  }
  .title {
    font-size: 1.067em;
    font-weight: 600;
  }
  .muted {
    color: ${theme.muted};
    font-size: 0.867em;
  }
`;
