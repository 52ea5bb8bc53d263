import { css } from 'lit';
import { panelBoxStyles, theme } from '../api.js';
import { printStyles } from './print-styles.js';

const box = css`
  :host {
    height: var(--a2ui-chat-height, 560px);
  }
  .panel > .notice {
    margin: ${theme.space};
  }
`;

const floating = css`
  :host([launcher]) {
    display: contents;
  }
  :host([launcher]) .frame {
    height: 0;
  }
  .dock {
    --offset: var(--a2ui-chat-offset, 20px);
    inset: auto;
    inset-inline-end: var(--offset);
    bottom: var(--offset);
    margin: 0;
    padding: 0;
    overflow: visible;
    border: 0;
    background: none;
  }
  .button.launcher {
    position: relative;
    display: flex;
    min-width: 56px;
    height: 56px;
    padding: 0 15px;
    border-radius: calc(${theme.radius} * 3.5);
    box-shadow:
      0 2px 6px #10103029,
      0 10px 28px -6px #10103052;
  }
  .launcher .icon {
    font-size: 20px;
  }
  .unread {
    position: absolute;
    inset-inline-end: -1px;
    top: -1px;
    width: 12px;
    height: 12px;
    border: 2px solid ${theme.surface};
    border-radius: 50%;
    background: ${theme.danger};
    forced-color-adjust: none;
  }
  dialog.panel {
    position: absolute;
    inset: auto;
    inset-inline-end: 0;
    bottom: 68px;
    width: min(var(--a2ui-chat-width, 400px), 100vw - var(--offset) * 2);
    max-width: none;
    height: min(var(--a2ui-chat-height, 640px), 100dvh - 68px - var(--offset) * 2);
    max-height: none;
    margin: 0;
    box-shadow:
      0 2px 8px #10103014,
      0 20px 56px -12px #1010304d;
  }
  dialog.panel:not([open]) {
    display: none;
  }
  dialog.panel:modal {
    position: fixed;
    inset: 0;
    width: 100%;
    height: 100%;
    border: 0;
    border-radius: 0;
  }
  dialog .scroller {
    overscroll-behavior: contain;
  }
  @media (prefers-reduced-motion: no-preference) {
    dialog.panel {
      animation: rise 0.18s ease-out;
    }
  }
  @keyframes rise {
    from {
      opacity: 0;
      translate: 0 8px;
    }
  }
`;

/** What the chat needs before its panel has come: the box, and the floating button. */
export const shellStyles = [panelBoxStyles, box, floating, printStyles];
