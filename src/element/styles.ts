import { css, type CSSResultGroup } from 'lit';
import { buttonStyles, focusStyles, frameStyles } from '../theme/controls.js';
import { theme } from '../theme/theme.js';

/** For the surface's own shadow root, which holds its notices and the host of every component. */
export const surfaceStyles: CSSResultGroup = [
  frameStyles,
  focusStyles,
  buttonStyles,
  css`
    :host {
      display: block;
      min-width: 0;
    }
    :host([hidden]),
    [hidden] {
      display: none !important;
    }
    /* A layer of its own, so that the browser doesn't paint it again when another surface changes. */
    .surface {
      position: relative;
    }
    .surface:not(:empty) ~ .surface:not(:empty) {
      margin-top: calc(${theme.space} * 4 / 3);
    }
    [data-backdrop] .surface:not(:empty),
    [data-backdrop] [part='loading'] {
      padding: ${theme.space};
      border-radius: calc(${theme.radius} * 2.5);
      background: ${theme.surface};
    }
    .surface > a2s-button,
    .surface > a2s-modal {
      width: fit-content;
    }
    .surface[inert] {
      opacity: 0.6;
    }
    .spacer {
      flex: none;
    }
    [part='loading'] {
      display: flex;
      justify-content: center;
      padding: 1.5em;
      color: ${theme.muted};
    }
    .notice {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      gap: 0.5em;
      margin-block: ${theme.space};
      padding: 0.625em 1em;
      border: 1px solid ${theme.border};
      border-radius: ${theme.radius};
      background: ${theme.surface};
    }
    .notice.error {
      border-color: ${theme.danger};
    }
    .notice > span {
      flex: 1 1 12em;
    }
    .notice > .button {
      min-height: 2em;
      padding-block: 0;
    }
  `,
];
