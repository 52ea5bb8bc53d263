import { css } from 'lit';
import { focusStyles } from '../theme/controls.js';
import { mediaStyles } from '../render/media-gate.js';
import { theme } from '../theme/theme.js';

/** The part of `markdownStyles` that one line of text needs. */
export const headingStyles = css`
  h1, h2, h3, h4, h5, h6 {
    margin: 0.9em 0 0;
    font-family: var(--a2ui-font-heading, inherit);
    font-size: 1em;
    font-weight: 600;
    line-height: 1.3;
  }
  h1 {
    font-size: 1.867em;
    letter-spacing: -0.02em;
  }
  h2 {
    font-size: 1.467em;
    letter-spacing: -0.02em;
  }
  h3 {
    font-size: 1.2em;
  }
  [part='heading']:first-child {
    margin-top: 0;
  }
  /* On a right-to-left page, a phone number or an English sentence keeps its own order. */
  :is(span, p, li, [part='heading']):not([dir]):dir(rtl) {
    unicode-bidi: plaintext;
    text-align: -webkit-match-parent;
    text-align: match-parent;
  }
`;

/** For any shadow root that draws Markdown. It styles by tag, so other `p`, `a` or `img` there will match too. */
export const markdownStyles = [
  focusStyles,
  mediaStyles,
  headingStyles,
  css`
    p, ul, ol, blockquote, hr, .code, .table {
      margin: 0.625em 0 0;
    }
    :is(p, ul, ol, blockquote, .code, .table):first-child {
      margin-top: 0;
    }
    strong, th {
      font-weight: 600;
    }
    ul, ol {
      padding: 0;
      text-align: start;
    }
    /* Each item has a direction of its own, and room for its marker on that side. */
    li {
      margin-top: 0.2em;
      margin-inline-start: 1.5em;
    }
    /* The browser then paints only what grows. A first block is left out, as a Row lines up by its baseline. */
    :is(li, p, pre span):not(:first-child) {
      contain: layout;
    }
    slot[name='run-of-items'] {
      display: block;
      contain: layout;
    }
    tbody {
      position: relative;
    }
    li > ul, li > ol {
      margin-top: 0.2em;
    }
    a {
      color: ${theme.accentText};
      text-underline-offset: 0.2em;
    }
    a:hover {
      color: ${theme.text};
    }
    code, pre {
      border-radius: calc(${theme.radius} / 2);
      background: ${theme.fill};
      font: 0.875em/1.6 ui-monospace, monospace;
    }
    code {
      padding: 0.15em 0.35em;
    }
    pre {
      margin: 0;
      padding: 0.75em 3em 0.75em 1em;
      border-radius: ${theme.radius};
      text-align: start;
      white-space: pre-wrap;
    }
    pre code {
      all: unset;
    }
    pre span {
      display: block;
    }
    .code {
      position: relative;
    }
    .copy {
      position: absolute;
      top: 0.4em;
      right: 0.4em;
      width: 28px;
      height: 28px;
      padding: 5px;
      border: 0;
      border-radius: calc(${theme.radius} / 2);
      background: none;
      color: ${theme.muted};
      font: inherit;
      cursor: pointer;
    }
    .copy:hover {
      background: ${theme.accentWash};
      color: ${theme.accentText};
    }
    .copy svg {
      display: block;
      fill: none;
      stroke: currentColor;
      stroke-width: 2;
      stroke-linecap: round;
      stroke-linejoin: round;
    }
    blockquote {
      padding-inline-start: 0.875em;
      border-inline-start: 3px solid ${theme.border};
      color: ${theme.muted};
    }
    hr {
      border: solid ${theme.border};
      border-width: 1px 0 0;
    }
    img {
      max-width: 100%;
      border-radius: ${theme.radius};
    }
    .table {
      overflow-x: auto;
    }
    @media print {
      .table table {
        overflow-wrap: anywhere;
      }
    }
    table {
      width: 100%;
      border-spacing: 0;
      overflow-wrap: normal;
    }
    /* A cell has a direction of its own, and lines up by the table's. */
    th, td {
      padding: 0.4em 0.6em;
      border-bottom: 1px solid ${theme.border};
      text-align: left;
    }
    td.center, th.center {
      text-align: center;
    }
    .right, tr:dir(rtl) > :not(.center, .right) {
      text-align: right;
    }
    tr:dir(rtl) > .right {
      text-align: left;
    }
    .plain {
      display: block;
      white-space: pre-wrap;
    }
  `,
];
