/** Emphasis and code need a second mark, and an underscore inside a word is none. */
const MARKS = /[[\\\n\r]|([*`~]|\b_).*\1|&#?\w+;|<[\w.+-]{1,64}:|https?:\/\/|^(#+|[-*+]|\d+[.)])\s|^>/s;

/** Whether text has no Markdown in it, and can be drawn as one text node. */
export const isPlainText = (text: string): boolean => !MARKS.test(text);
