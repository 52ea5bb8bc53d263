import { visit, type JSONPath } from 'jsonc-parser';
import { toPointer } from '../core.js';

/** Finds the line of a place in a text of JSON documents. It reads a document again only when asked about it. */
export class SourceLines {
  #text: string;
  #starts?: number[];
  #documents = new Map<number, Map<string, number>>();

  constructor(text: string) {
    this.#text = text;
  }

  /** `start` is the line on which the document starts. A place that is missing has the line of what should hold it. */
  lineOf(start: number, pointer: string): number {
    // A fault of the whole document may mean that it has no end to read to.
    if (pointer.length < 2) return start;
    const lines = this.#documents.get(start) ?? this.#read(start);
    this.#documents.set(start, lines);
    while (pointer && !lines.has(pointer)) pointer = pointer.slice(0, Math.max(0, pointer.lastIndexOf('/')));
    return start + (lines.get(pointer) ?? 0);
  }

  /** The line on which a document stops being JSON. */
  lineOfSyntaxError(start: number): number {
    const text = this.#from(start);
    let found = 0;
    // A line of JSONL that was cut short would be blamed on the next.
    if (!/^\s*[[{][ \t]*[\r\n]/.test(text)) return start;
    try {
      const onError = (error: number, _offset: number, _length: number, line: number) => {
        found = line;
        throw error;
      };
      visit(text, { onError }, { disallowComments: true });
    } catch {
      // The first error ends the reading.
    }
    return start + found;
  }

  #from(line: number): string {
    this.#starts ??= [0, ...Array.from(this.#text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
    return this.#text.slice(this.#starts[line - 1]);
  }

  #read(start: number): Map<string, number> {
    const lines = new Map<string, number>();
    const note = (_offset: number, _length: number, line: number, _column: number, path: () => JSONPath) => {
      if (line) lines.set(toPointer(path().map(String)), line);
    };
    try {
      visit(this.#from(start), {
        onObjectBegin: note,
        onArrayBegin: note,
        onLiteralValue: (_value, ...place) => void note(...place),
      });
    } catch {
      // Nested too deeply to read: the document's first line will do.
    }
    return lines;
  }
}
