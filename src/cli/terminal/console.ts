import { clearLine, createInterface, cursorTo, moveCursor, type Interface } from 'node:readline';
import { Writable } from 'node:stream';
import { clean } from './text.js';

const MOST_COLUMNS = 100;

/** The user's lines, and output that never lands in the middle of one. */
export class Console {
  readonly interactive = Boolean(process.stdin.isTTY && process.stdout.isTTY);
  #reader: Interface;
  #lines: AsyncIterator<string>;
  #asking = false;
  #secret = false;
  #closed = false;

  /** `interrupt` is told of Ctrl+C, and returns true if it had something to stop. */
  constructor(interrupt: () => boolean) {
    const echo = new Writable({
      write: (chunk, _, done) => {
        if (!this.#secret) process.stdout.write(chunk);
        done();
      },
    });
    Object.defineProperty(echo, 'columns', { get: () => process.stdout.columns });
    this.#reader = createInterface({
      input: process.stdin,
      output: echo,
      terminal: this.interactive,
      crlfDelay: Infinity,
    });
    this.#reader.on('SIGINT', () => interrupt() || this.close());
    this.#reader.on('close', () => (this.#closed = true));
    this.#reader.on('history', (history) => this.#secret && history.shift());
    this.#lines = this.#reader[Symbol.asyncIterator]();
  }

  get width(): number {
    return Math.max(20, Math.min(process.stdout.columns || Number(process.env.COLUMNS) || 80, MOST_COLUMNS));
  }

  /** All output passes here, so nothing reaches the terminal uncleaned. */
  print(text: string, stream: NodeJS.WriteStream = process.stdout): void {
    const typing = this.#asking && this.interactive && !this.#closed;
    if (typing) {
      if (!this.#secret) moveCursor(process.stdout, 0, -this.#reader.getCursorPos().rows);
      cursorTo(process.stdout, 0);
      clearLine(process.stdout, 0);
    }
    stream.write(`${clean(text)}\n`);
    if (typing) this.#prompt();
  }

  /** The next line; undefined at the end of input. */
  async ask(prompt: string, secret = false): Promise<string | undefined> {
    this.#asking = true;
    this.#secret = secret;
    if (this.interactive && !this.#closed) {
      this.#reader.setPrompt(clean(prompt).replaceAll('\n', ' '));
      this.#prompt();
    }
    const { done, value } = await this.#lines.next();
    this.#asking = this.#secret = false;
    if (this.interactive && (done || secret)) process.stdout.write('\n');
    return done ? undefined : value.replace(/^\ufeff/, '');
  }

  close(): void {
    this.#reader.close();
  }

  #prompt(): void {
    if (this.#secret) process.stdout.write(this.#reader.getPrompt());
    else {
      // Readline moves up by the rows that it last drew.
      process.stdout.write('\n'.repeat(this.#reader.line ? this.#reader.getCursorPos().rows : 0));
      this.#reader.prompt(true);
    }
  }
}
