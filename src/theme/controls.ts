/** Style pieces that every catalog and add-on shares, so that they look like one product. */
import { css } from 'lit';
import { theme } from './theme.js';

/** `.frame` undoes what a page passes down, and its `data-scheme` picks light or dark. Its children get our type. */
export const frameStyles = css`
  .frame {
    position: relative;
    font: medium/1.5 sans-serif;
    font-family: var(--a2ui-font-family, inherit);
    letter-spacing: normal;
    word-spacing: normal;
    text-align: start;
    text-indent: 0;
    text-shadow: none;
    text-transform: none;
    white-space: normal;
    word-break: normal;
    overflow-wrap: anywhere;
    cursor: auto;
    color-scheme: light;
    /* The end of this transition tells ColorScheme that the page's text colour changed. */
    transition: color 1ms;
  }
  .frame[data-scheme='dark'] {
    color-scheme: dark;
  }
  .frame[data-system-font] {
    font-family: var(--a2ui-font-family, system-ui, sans-serif);
  }
  .frame > * {
    color: ${theme.text};
    font-size: var(--a2ui-font-size, 0.9375em);
  }
`;

/** The focus ring, and `.hidden` for text that only screen readers get. */
export const focusStyles = css`
  :focus-visible {
    outline: 2px solid ${theme.accentText};
    outline-offset: 2px;
  }
  .hidden {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
`;

/** `.button`, with `.primary` or `.borderless`, and `aria-disabled` or `aria-busy`. Also `.spinner`. */
export const buttonStyles = css`
  .button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 0.5em;
    box-sizing: border-box;
    min-height: 2.5em;
    margin: 0;
    padding: 0.375em 1em;
    border: 1px solid ${theme.border};
    border-radius: ${theme.radius};
    background: ${theme.surface};
    box-shadow: 0 1px 2px #10103012;
    color: ${theme.text};
    font: inherit;
    font-weight: 500;
    cursor: pointer;
  }
  .button:hover {
    background: color-mix(in srgb, currentColor 6%, ${theme.surface});
  }
  .button.primary {
    border-color: transparent;
    background: ${theme.accent};
    color: ${theme.onAccent};
    --a2ui-color-muted: currentColor;
  }
  .button.primary:hover {
    background: ${theme.accentHover};
  }
  .button.borderless {
    padding-inline: 0.625em;
    border-color: transparent;
    background: none;
    box-shadow: none;
    color: ${theme.accentText};
  }
  .button.borderless:hover {
    background: ${theme.accentWash};
  }
  .button:active {
    box-shadow: inset 0 1px 3px #0003;
  }
  .button.button:is(:disabled, [aria-disabled='true']) {
    border-color: transparent;
    background: ${theme.fill};
    box-shadow: none;
    color: ${theme.muted};
    opacity: 0.75;
    cursor: not-allowed;
  }
  .button[aria-busy='true'] {
    position: relative;
    cursor: progress;
  }
  .spinner {
    flex: none;
    box-sizing: border-box;
    width: 1.125em;
    height: 1.125em;
    border: 2px solid;
    border-radius: 50%;
    border-top-color: transparent;
  }
  @media (prefers-reduced-motion: no-preference) {
    .button:hover {
      transition: background-color 0.15s;
    }
    .button:active {
      translate: 0 1px;
    }
    .spinner {
      animation: spin 0.8s linear infinite;
    }
  }
  @media (forced-colors: active) {
    .button.button[aria-disabled='true'] {
      color: GrayText;
    }
  }
  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
`;
