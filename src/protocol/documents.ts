import { tryJson } from './json.js';
import { limitError, type Limits } from './limits.js';
import { A2uiError } from './problem.js';

export interface DocumentSink {
  /** `line` is where the document starts, from 1. */
  value(value: unknown, line: number): void;
  error(error: A2uiError, line: number): void;
}

/** The first line of a list whose entries may start at the margin. */
const LIST_OPENER = /^\s*(\{\s*"messages"\s*:\s*)?\[\s*$/;

/** How many more brackets a line opens than it closes; NaN if it ends inside a string. */
function balance(line: string): number {
  let depth = 0;
  let quoted = false;
  for (let i = 0; i < line.length; i++) {
    const char = line[i];
    if (char === '"') quoted = !quoted;
    else if (quoted) i += char === '\\' ? 1 : 0;
    else if (char === '{' || char === '[') depth++;
    else if (char === '}' || char === ']') depth--;
  }
  return quoted ? NaN : depth;
}

/** UTF-8 takes one to three bytes for each UTF-16 unit, so most texts need no measuring. */
const exceeds = (text: string, bytes: number) =>
  text.length > bytes || (text.length * 3 > bytes && new Blob([text]).size > bytes);

/**
 * Reads JSON documents from text that arrives in pieces: one to a line, or pretty-printed over several.
 * A bad or oversized document is reported, and reading goes on with the next.
 */
export class DocumentReader {
  #limits: Limits;
  #sink: DocumentSink;
  #lineNumber = 0;
  #partial = '';
  /** A chunk may end in the middle of a CRLF. */
  #afterReturn = false;
  /** The rest of an oversized line is thrown away as it arrives. */
  #skipping = false;
  #lines: string[] = [];
  #size = 0;
  #start = 0;
  #depth = 0;

  constructor(limits: Limits, sink: DocumentSink) {
    this.#limits = limits;
    this.#sink = sink;
  }

  write(chunk: string): void {
    const text = this.#afterReturn ? chunk.replace(/^\n/, '') : chunk;
    if (chunk) this.#afterReturn = chunk.endsWith('\r');
    text.split(/\r\n?|\n/).forEach((piece, index) => {
      if (index) this.#endLine();
      if (this.#skipping) return;
      this.#partial += piece;
      if (this.#size + this.#partial.length > this.#limits.messageBytes) {
        this.#sink.error(limitError('messageBytes', this.#limits), this.#lineNumber + 1);
        this.#skipping = true;
        this.#partial = '';
        this.#take();
      }
    });
  }

  end(): void {
    this.#endLine();
    this.#finish();
  }

  #endLine(): void {
    const line = this.#partial.replace(/^\uFEFF/, '');
    this.#partial = '';
    this.#skipping = false;
    this.#lineNumber++;
    if (!line.trim()) return;
    // A document at the margin means that the one before it was cut short.
    if (line[0] === '{' && !LIST_OPENER.test(this.#lines[0] ?? '')) this.#finish();
    if (!this.#lines.length) {
      this.#start = this.#lineNumber;
      if (/[}\]]/.test(line.trimEnd().at(-1)!) && this.#parse(line, false)) return;
    }
    this.#lines.push(line);
    this.#size += line.length;
    this.#depth += balance(line);
    if (!(this.#depth > 0)) this.#finish();
  }

  #take(): string {
    this.#size = this.#depth = 0;
    return this.#lines.splice(0).join('\n');
  }

  #finish(): void {
    if (this.#lines.length) this.#parse(this.#take(), true);
  }

  /** Returns false if the text is not JSON. */
  #parse(text: string, final: boolean): boolean {
    let value: unknown;
    if (exceeds(text, this.#limits.messageBytes)) {
      this.#sink.error(limitError('messageBytes', this.#limits), this.#start);
      return true;
    }
    try {
      value = JSON.parse(text);
    } catch (error) {
      if (final)
        this.#sink.error(
          new A2uiError('PARSE_ERROR', `Line ${this.#start} is not JSON: ${(error as Error).message}`),
          this.#start,
        );
      return false;
    }
    this.#sink.value(value, this.#start);
    return true;
  }
}

/** Reads a complete text of one or more JSON documents. */
export function readDocuments(text: string, limits: Limits, sink: DocumentSink): void {
  // One document may be laid out in any way, so try the whole text first.
  const whole = exceeds(text, limits.messageBytes) ? undefined : tryJson(text.trim());
  if (whole !== undefined) return sink.value(whole, text.slice(0, text.search(/\S/)).split('\n').length);
  const reader = new DocumentReader(limits, sink);
  reader.write(text);
  reader.end();
}
