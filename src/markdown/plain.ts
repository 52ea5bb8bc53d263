const MARKS = new RegExp(
  [
    // A link, an escape, code or a second line.
    /[[\\`\n\r]|<[\w.+-]{1,64}:|https?:\/\/|www\./,
    // Emphasis: two marks, or one that starts a word. An underscore inside a word is none.
    /([*~]|\b_).*\1|(?<!\w)[*_]\p{L}/u,
    /&#?\w+;/,
    // A heading, a list, a quote or a table.
    /^(#+|[-*+]|\d+[.)])\s|^>|^\|./,
  ]
    .map(({ source }) => source)
    .join('|'),
  'su',
);

/** Whether text has no Markdown in it, and can be drawn as one text node. */
export const isPlainText = (text: string): boolean => !MARKS.test(text);
