import { css } from 'lit';

/** On paper a chat is its whole conversation, whatever height the page has given it. A closed one is nothing. */
export const printStyles = css`
  /* The launcher takes an open chat out of the top layer to print it, and that would hide it. */
  .dock:has([open]) { display: block; }
  @media print {
    :host, .frame, .panel, .dock, .scroller {
      height: auto !important;
      max-height: none !important;
      overflow: visible !important;
    }
    .dock:not(:has([open])), .dock .launcher, .footer, .suggestions, .header button { display: none !important; }
    .dock, dialog.panel {
      position: static;
      width: auto;
    }
    .frame .panel {
      display: block;
      box-shadow: none;
      animation: none;
    }
    .bubble { print-color-adjust: exact; }
  }
`;
