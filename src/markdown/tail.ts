import { AsyncDirective, directive } from 'lit/async-directive.js';
import { isRightToLeft } from './direction.js';
import type { Lexed } from './lexer.js';

/** Whatever could make more of a paragraph than its words: a mark, an address, or a bracket that runs on from one. */
const MARK_IN_PROSE = /[*_~`[\]\\<>&|#\n\r\t]|:\/\/|www\.|^\(/i;
const MARK_IN_CODE = /[\n\r\t]/;
/** Until a line has a letter, it may yet become a bullet, a rule or a fence. */
const LETTER = /\p{L}/u;

/** Draws a text, and hands out a way to rewrite it between renders. */
const rewritable = directive(
  class extends AsyncDirective {
    render(text: string, drawn: (rewrite: (text: string) => void) => void): string {
      drawn((longer) => this.setValue(longer));
      return text;
    }
  },
);

/**
 * The unmarked words that an unfinished text ends in. Most pieces of a stream are only more of those, and are drawn
 * with nothing lexed and no other part rendered.
 */
export class Tail {
  #source: string;
  #extend?: () => boolean;

  constructor(source: string) {
    this.#source = source;
  }

  /** Draws the last token of the last paragraph or heading. Undefined if more words could change its meaning. */
  drawProse(text: string, tokens: Lexed[]): unknown {
    const last = tokens.at(-1);
    const hidesMarks = tokens.reduce((length, { raw }) => length + raw.length, 0) !== text.length;
    if (last?.type !== 'text' || hidesMarks) return undefined;
    const before = text.slice(0, -last.raw.length);
    const rightToLeft = isRightToLeft(text);
    return this.#draw(
      '',
      last.raw,
      (words) => !MARK_IN_PROSE.test(words) && isRightToLeft(before + words) === rightToLeft,
    );
  }

  /** The same for the last lines of code. */
  drawCode(lines: string): unknown {
    const words = lines.slice(lines.lastIndexOf('\n') + 1).trimStart();
    return this.#draw(lines.slice(0, lines.length - words.length), words, (longer) => !MARK_IN_CODE.test(longer));
  }

  /** Takes the source again, now longer. Returns whether that only adds words, which are then drawn. */
  extend(source: string): boolean {
    this.#source = source;
    return this.#extend?.() ?? false;
  }

  #draw(before: string, words: string, isPlain: (words: string) => boolean): unknown {
    // Marked drops the spaces at the end of some blocks.
    const start = this.#source.trimEnd().length - words.trimEnd().length;
    if (!LETTER.test(words) || !this.#source.startsWith(words, start) || !isPlain(words)) return undefined;
    return rewritable(before + words, (rewrite) => {
      this.#extend = () => {
        const longer = this.#source.slice(start);
        if (!isPlain(longer)) return false;
        rewrite(before + longer);
        return true;
      };
    });
  }
}
