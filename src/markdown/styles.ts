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
  span:dir(rtl), p:dir(rtl), [part='heading']:dir(rtl) {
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
    p, ul, ol, pre, blockquote, hr, .table {
      margin: 0.625em 0 0;
    }
    p:first-child, ul:first-child, ol:first-child, pre:first-child, blockquote:first-child, .table:first-child {
      margin-top: 0;
    }
    strong, th {
      font-weight: 600;
    }
    ul, ol {
      padding-inline-start: 1.5em;
      text-align: start;
    }
    li {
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
      padding: 0.75em 1em;
      border-radius: ${theme.radius};
      text-align: start;
      white-space: pre-wrap;
    }
    pre code {
      all: unset;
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
    table {
      width: 100%;
      border-collapse: collapse;
      overflow-wrap: normal;
    }
    th, td {
      padding: 0.4em 0.6em;
      border-bottom: 1px solid ${theme.border};
      text-align: start;
    }
    .center {
      text-align: center;
    }
    .right {
      text-align: end;
    }
    .plain {
      display: block;
      white-space: pre-wrap;
    }
  `,
];
