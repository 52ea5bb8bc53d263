import extended from '../../catalogs/extended/catalog.json' with { type: 'json' };
import { ExpressCompiler, ExpressError, type Fault } from '../../src/agent/index.js';
import { DRAWN_CATALOGS, terminalRegistry } from '../../src/cli/terminal/catalogs.js';
import { Screen } from '../../src/cli/terminal/screen.js';
import { Engine, type JsonObject, type Problem } from '../../src/core.js';

/** A model's token is about this long. */
const TOKEN = 4;
const WIDTH = 200;

export const inTokens = (text: string, size = TOKEN) => text.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? [];

/** A client with no browser: the widget's engine, drawn by the terminal. */
export class Viewer {
  readonly problems: Problem[] = [];
  readonly engine = new Engine(terminalRegistry(DRAWN_CATALOGS), {
    emit: (type, detail) => type !== 'error' || this.problems.push(detail as Problem) > 0,
    deliver: async () => true,
    locale: () => 'en',
  });
  readonly screen = new Screen(this.engine, { locale: 'en', hidesNumbers: true, schedule() {}, navigate() {} });

  /** The words on screen, without frames. */
  get words(): string {
    this.screen.redraw(WIDTH);
    return this.screen.text.replace(/[┌┐└┘│─═\s]+/g, ' ').trim();
  }
}

export const newCompiler = () => new ExpressCompiler({ catalogs: [extended] });

/** Compiles a reply chunk by chunk, and notes each change on screen with the number of characters read by then. */
export async function watch(chunks: Iterable<string>, compiler = newCompiler(), viewer = new Viewer()) {
  const frames: { at: number; words: string }[] = [];
  const messages: JsonObject[] = [];
  let faults: Fault[] = [];
  let shown = viewer.words;
  let seen = 0;
  let at = 0;
  const look = () => {
    if (seen === messages.length) return;
    seen = messages.length;
    const { words } = viewer;
    if (words !== shown) frames.push({ at, words });
    shown = words;
  };
  function* read() {
    for (const chunk of chunks) {
      at += chunk.length;
      yield chunk;
      look();
    }
  }
  try {
    for await (const output of compiler.compile(read())) {
      if (typeof output === 'string') continue;
      messages.push(output as JsonObject);
      viewer.engine.push(output);
    }
  } catch (error) {
    if (!(error instanceof ExpressError)) throw error;
    faults = error.faults;
  }
  look();
  return { frames, messages, faults, words: shown };
}

/** As shares of a reply's first block: where its first content shows, and its longest stretch without a change. */
export function sharesOf(reply: string, frames: { at: number }[]) {
  const start = reply.indexOf('<a2ui>');
  const close = reply.indexOf('</a2ui>');
  const length = (close < 0 ? reply.length : close + '</a2ui>'.length) - start;
  const marks = [0, ...frames.map(({ at }) => Math.min(1, (at - start) / length)), 1];
  return { first: marks[1], stretch: Math.max(...marks.slice(1).map((mark, index) => mark - marks[index])) };
}
