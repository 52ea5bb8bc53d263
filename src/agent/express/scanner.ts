import { DEFAULT_LIMITS, limitError } from '../../core.js';

export type Piece =
  | { type: 'prose'; text: string }
  /** Whole statements, from `line` on. */
  | { type: 'code'; text: string; line: number }
  | { type: 'fault'; message: string; line: number }
  /** The end of a block. It is `cut` if its closing tag never came. */
  | { type: 'end'; cut?: boolean };

const OPEN = '<a2ui>';
const CLOSE = '</a2ui>';
const FENCE = '```';

/** What matters in each state, longest first. A string or comment is named after what opens it. */
const MARKS: Record<string, string[]> = {
  prose: [`\`${OPEN}\``, OPEN],
  code: [CLOSE, 'r"""', 'R"""', '"""', 'r"', 'R"', '//', '/*', ...'"#;\n()[]{}'],
  // Ending at a closing tag that starts a line keeps a missing quote from swallowing the rest of the reply.
  '"': [`\n${CLOSE}`, '\\\\', '\\"', '"'],
  '"""': ['"""', '\\\\', '\\"'],
  'r"': ['"', '\n'],
  'r"""': ['"""'],
  '/*': ['*/'],
  '#': [CLOSE, '\n'],
};

const FIRST_CHARACTERS = Object.fromEntries(
  Object.entries(MARKS).map(([state, marks]) => [state, new Set(marks.map((mark) => mark[0]))]),
);

/** The end of some prose, if it may yet turn out to be space or a code fence before a block, or half a character. */
const UNDECIDED = /\s*(`{1,3}\w*\s*)?$|[\ud800-\udbff]$/;
const MOST_UNDECIDED = 64;

const WORD_CHARACTER = /\p{XID_Continue}/u;

const countLines = (text: string) => text.split('\n').length - 1;

/** Splits a reply into prose and statements. It looks at each character once, wherever the chunks are cut. */
export class Scanner {
  #state = 'prose';
  /** The start of what may be a mark. */
  #carry = '';
  #afterReturn = false;
  #line = 1;
  #pieces: Piece[] = [];
  #prose = '';
  /** What to drop from the start of the next prose: space, and the fence that closes one around the last block. */
  #trim: 'space' | 'fence' | undefined = 'space';
  #fenced = false;
  #code = '';
  #codeLine = 1;
  #tooLong = false;
  #depth = 0;
  /** The last character of the statement so far, leaving out space and comments. */
  #lastCharacter = '';
  /** Where the statement ends, unless a "=" or "(" on a later line continues it. */
  #likelyEnd?: { at: number; line: number };

  /** The statement that is being written, if a block is open. */
  get unfinished(): { text: string; line: number } | undefined {
    return this.#state === 'prose' ? undefined : { text: this.#tooLong ? '' : this.#code, line: this.#codeLine };
  }

  write(chunk: string): Piece[] {
    const text = (this.#afterReturn ? chunk.replace(/^\n/, '') : chunk).replace(/\r\n?/g, '\n');
    if (chunk) this.#afterReturn = chunk.endsWith('\r');
    this.#scan(this.#carry + text, false);
    return this.#pieces.splice(0);
  }

  end(): Piece[] {
    this.#scan(this.#carry, true);
    if (this.#state === 'prose') this.#say(this.#prose.trimEnd());
    else {
      // A number or a name at the very end may have been cut short.
      if (WORD_CHARACTER.test(this.#code.slice(-1))) this.#code = '';
      this.#endStatement();
      this.#pieces.push(
        { type: 'fault', line: this.#codeLine, message: `The reply ends before ${CLOSE}.` },
        { type: 'end', cut: true },
      );
    }
    return this.#pieces.splice(0);
  }

  #scan(text: string, last: boolean): void {
    let from = 0;
    let at = 0;
    for (; at < text.length; at++) {
      if (!FIRST_CHARACTERS[this.#state].has(text[at])) continue;
      const rest = last || text.length - at > 8 ? undefined : text.slice(at);
      const mark = MARKS[this.#state].find((mark) => text.startsWith(mark, at) || (rest && mark.startsWith(rest)));
      if (!mark) continue;
      if (at + mark.length > text.length) break;
      this.#take(text.slice(from, at));
      this.#meet(mark);
      from = at + mark.length;
      at = from - 1;
    }
    this.#take(text.slice(from, at));
    this.#carry = text.slice(at);
  }

  #take(text: string): void {
    if (!text) return;
    this.#line += countLines(text);
    if (this.#state === 'prose') return this.#takeProse(text);
    if (this.#state === 'code' && text.trim()) {
      if (this.#likelyEnd && !'=('.includes(text.trimStart()[0])) this.#endStatement(this.#likelyEnd);
      this.#likelyEnd = undefined;
      this.#lastCharacter = text.trimEnd().slice(-1);
    }
    this.#tooLong ||= this.#code.length + text.length > DEFAULT_LIMITS.messageBytes;
    if (!this.#tooLong) this.#code += text;
  }

  #takeProse(text: string): void {
    let prose = this.#prose + text;
    if (this.#trim === 'fence') {
      this.#prose = prose = prose.trimStart();
      if (prose.length < FENCE.length && FENCE.startsWith(prose)) return;
      if (prose.startsWith(FENCE)) prose = prose.slice(FENCE.length);
      this.#trim = 'space';
    }
    if (this.#trim && (prose = prose.trimStart())) this.#trim = undefined;
    this.#prose = UNDECIDED.exec(prose.slice(-MOST_UNDECIDED))![0];
    this.#say(prose.slice(0, prose.length - this.#prose.length));
  }

  #say(text: string): void {
    if (text) this.#pieces.push({ type: 'prose', text });
  }

  #meet(mark: string): void {
    const state = this.#state;
    if (mark === OPEN) {
      this.#fenced = this.#prose.includes(FENCE);
      if (!this.#fenced) this.#say(this.#prose.trimEnd());
      this.#prose = '';
      this.#state = 'code';
      this.#codeLine = this.#line;
    } else if (mark.endsWith(CLOSE)) {
      this.#line += countLines(mark);
      this.#endStatement();
      this.#pieces.push({ type: 'end' });
      this.#state = 'prose';
      this.#trim = this.#fenced ? 'fence' : 'space';
    } else if (state !== 'code') {
      if (state === 'prose' || mark[0] === '\\') return this.#take(mark);
      if (mark !== '\n') this.#take(mark);
      this.#state = 'code';
      if (mark === '\n') this.#meet(mark);
    } else {
      const inner = mark === '//' ? '#' : mark.toLowerCase();
      const isComment = inner === '#' || inner === '/*';
      if (isComment) this.#state = inner;
      this.#take(mark);
      if (inner in MARKS) this.#state = inner;
      else if ('([{'.includes(mark)) this.#depth++;
      else if (')]}'.includes(mark)) this.#depth--;
      else if (this.#depth <= 0) this.#endLine();
    }
  }

  #endLine(): void {
    if (WORD_CHARACTER.test(this.#lastCharacter)) this.#likelyEnd = { at: this.#code.length, line: this.#line };
    else if (this.#lastCharacter !== '=') this.#endStatement();
  }

  #endStatement(end = { at: this.#code.length, line: this.#line }): void {
    const line = this.#codeLine;
    const text = this.#code.slice(0, end.at);
    if (this.#tooLong)
      this.#pieces.push({ type: 'fault', line, message: limitError('messageBytes', DEFAULT_LIMITS).message });
    else if (text.trim()) this.#pieces.push({ type: 'code', line, text });
    this.#code = this.#code.slice(end.at);
    this.#codeLine = end.line;
    this.#depth = 0;
    this.#tooLong = false;
    this.#lastCharacter = '';
    this.#likelyEnd = undefined;
  }
}
