import { own, quote, type JsonObject } from '../../core.js';
import { bind, builtIn, type Signature } from './arguments.js';
import { Block } from './block.js';
import type { Progress } from './display.js';
import type { Fault } from './fault.js';
import { Lowering } from './lowering.js';
import { parse, type Call, type Statement } from './parser.js';
import { Revision } from './revision.js';
import type { Piece } from './scanner.js';
import type { SectionHost } from './section.js';
import type { SurfaceWriter } from './surface-writer.js';
import { readUnfinished } from './unfinished.js';
import type { Vocabulary } from './vocabulary.js';

const SURFACE = builtIn('surface', 1, 'surfaceId', 'catalogId', 'update', 'sendDataModel');
const DELETE_SURFACE = builtIn('deleteSurface', 1, 'surfaceId');
const DEFAULT_SURFACE = 'default_surface';

/** Through its names, a reply may grow to this many characters, and this many more for each of its own. */
const ALLOWANCE = 1_000_000;
const GROWTH = 50;

/**
 * An unfinished statement is read again once it has grown by this share. That keeps work and output in step with the
 * input, however small the chunks.
 */
const growthBetweenLooks = (length: number) => (length < 20_000 ? 1 / 12 : 1 / 4);

/** What lasts from one reply to the next. */
export interface Memory {
  surfaces: Map<string, SurfaceWriter>;
  /** The surfaces that the last reply left faulty. */
  faulty: Set<string>;
  calls: number;
}

type Header = JsonObject & { surfaceId: string };

/** Compiles the pieces of one reply. */
export class Reply implements SectionHost {
  readonly faults: Fault[] = [];
  #memory: Memory;
  #mendable: Set<string>;
  #block?: Block;
  /** After a faulty `surface(…)`, statements have nowhere to go. */
  #lost = false;
  /** A surface to delete, unless the next statement starts it again: it then stays if that fails. */
  #deleting?: string;
  #progress: Progress = 'whole';
  #allowance = ALLOWANCE;
  /** The characters that have come since the last look at what is unfinished. */
  #unseen = 0;
  #outputs: (string | JsonObject)[] = [];
  /** What must come before more prose, so that it doesn't run into the last. */
  #gap = '';
  #speaking = false;
  /** A statement is being run, and may be waiting for a macro. */
  #isRunning = false;
  #isBrokenOff = false;

  constructor(
    readonly vocabulary: Vocabulary,
    readonly context: unknown,
    memory: Memory,
  ) {
    this.#memory = memory;
    this.#mendable = memory.faulty;
    memory.faulty = new Set();
  }

  /** Whether a surface is being written, of which nothing shows yet. */
  get isCardComing(): boolean {
    const revision = this.#block?.revision;
    return revision?.kind === 'create' && !revision.started;
  }

  earn(source: string): void {
    this.#allowance += GROWTH * source.length;
  }

  spend = (characters: number): void => {
    if (characters > this.#allowance)
      throw new Error(`Refused: repeated names make this over ${GROWTH} times as long as it is written.`);
    this.#allowance -= characters;
  };

  async take(piece: Piece): Promise<void> {
    if (piece.type === 'prose') {
      this.#outputs.push(this.#gap + piece.text);
      this.#gap = '';
      this.#speaking = true;
    } else if (piece.type === 'fault') this.faults.push({ line: piece.line, message: piece.message });
    else if (piece.type === 'code') await this.#read(piece.text, piece.line);
    else {
      this.#progress = piece.cut ? 'cut' : 'whole';
      this.#endBlock();
      this.#delete();
      this.#gap = this.#speaking ? '\n\n' : '';
    }
  }

  takeOutputs(): (string | JsonObject)[] {
    return this.#outputs.splice(0);
  }

  /** Ends an open block as one that was cut off, at once. A surface that was only to make way for another stays. */
  breakOff(): void {
    const revision = this.#block?.revision;
    this.#isBrokenOff = true;
    this.#progress = 'cut';
    this.#endBlock();
    // The macro will yet write to the surface, and the client will not hear of it.
    if (this.#isRunning) revision?.forget();
  }

  /** Adds what can be shown while the next chunk is awaited. `length` is that of the last one. */
  pause({ text, line }: { text: string; line: number }, length: number): void {
    this.#unseen += length;
    const cost = text.length + (this.#block?.revision.display.cost ?? 0);
    if (this.#unseen < cost * growthBetweenLooks(cost)) return;
    this.#unseen = 0;
    const unfinished = readUnfinished(text, line);
    const assigns = unfinished && (unfinished.name ?? unfinished.path) !== undefined;
    try {
      const block = assigns ? this.#current(line) : this.#block;
      this.#emit(block?.show('open', assigns ? unfinished : undefined, text.length));
    } catch (error) {
      // The default surface could not be started, which the finished statement will report.
      if (this.#block) throw error;
    }
  }

  async #read(text: string, line: number): Promise<void> {
    this.earn(text);
    for (const statement of parse(text, line)) {
      if (this.#isBrokenOff) return;
      try {
        if ('message' in statement) {
          if (statement.name) this.#current(statement.line)?.section.failed.add(statement.name);
          throw new Error(statement.message);
        }
        await this.#run(statement, text.length);
      } catch (error) {
        if (!statement.name && /^\s*surface\s*\(/.test(text)) {
          this.#endBlock();
          this.#lost = true;
          this.#deleting = undefined;
        }
        this.faults.push({ line: statement.line, message: (error as Error).message });
      }
    }
  }

  #emit(messages: JsonObject[] = []): void {
    for (const message of messages) this.#outputs.push(message);
    if (messages.length) this.#speaking = false;
  }

  #current(line: number): Block | undefined {
    if (!this.#block && !this.#lost) this.#startBlock(line, { surfaceId: DEFAULT_SURFACE });
    return this.#block;
  }

  async #run(statement: Statement, length: number): Promise<void> {
    const { name, path, value, line } = statement;
    if (name !== undefined || path !== undefined) return this.#assign(statement, length);
    if (value.type !== 'call') throw new Error('A statement is name = value, $/path = value, or a command.');
    if (value.name === SURFACE.name) this.#startBlock(line, this.#header(SURFACE, value));
    else if (value.name === DELETE_SURFACE.name) {
      const { surfaceId } = this.#header(DELETE_SURFACE, value);
      this.#delete();
      this.#deleting = surfaceId;
    } else this.#callFunction(value);
  }

  async #assign(statement: Statement, length: number): Promise<void> {
    this.#isRunning = true;
    try {
      await this.#current(statement.line)?.run(statement, length);
    } finally {
      this.#isRunning = false;
    }
  }

  /** A command can't wait for a name. */
  #lower<T>(lower: (lowering: Lowering) => T): T {
    const { vocabulary, spend } = this;
    const lowering = new Lowering({
      vocabulary,
      spend,
      variables: this.#block?.revision.writer.variables ?? new Map(),
    });
    const result = lower(lowering);
    const [missing] = lowering.missing;
    if (missing !== undefined) throw new Error(`${quote(missing)} is not defined. If it is text, put it in quotes.`);
    return result;
  }

  /** Reads a command that names a surface, and ends the block before it. */
  #header(signature: Signature, call: Call): Header {
    const bound = [...bind(signature, call.args)];
    const args = this.#lower((lowering) =>
      Object.fromEntries(bound.map(([key, value]) => [key, lowering.data(value)])),
    );
    if (typeof args.surfaceId !== 'string') throw new Error(`${call.name} takes the surface's id as a string.`);
    this.#endBlock();
    return args as Header;
  }

  #callFunction(call: Call): void {
    const { vocabulary } = this;
    if (vocabulary.components.has(call.name))
      throw new Error(`Give the component a name, as in root = ${call.name}(…).`);
    this.#lower((lowering) => lowering.recognise(call));
    const { catalog } = vocabulary.functions.get(call.name) ?? {};
    const callers = own(catalog?.functions, call.name)?.allowedCallers ?? 'rendererOnly';
    if (!catalog || callers === 'rendererOnly' || !vocabulary.spelling.dialect.rich)
      throw new Error(`${call.name} can be used only inside a component.`);
    const callFunction = this.#lower((lowering) => lowering.functionCall(call, catalog.catalogId));
    vocabulary.checker().call(structuredClone(callFunction), '');

    // The function may act on what came before it.
    this.#delete();
    this.#emit(this.#block?.show('whole'));
    const revision = this.#block?.revision;
    const body = {
      functionCallId: `call_${++this.#memory.calls}`,
      ...(revision?.isShowing && { surfaceId: revision.id }),
      callFunction,
    };
    this.#emit([vocabulary.spelling.message('callRendererFunction', body)]);
  }

  #delete(): void {
    const surfaceId = this.#deleting;
    if (surfaceId === undefined) return;
    this.#deleting = undefined;
    this.#memory.surfaces.delete(surfaceId);
    this.#emit([this.vocabulary.spelling.message('deleteSurface', { surfaceId })]);
  }

  #startBlock(line: number, { surfaceId, catalogId, update = false, ...options }: Header): void {
    const { surfaces } = this.#memory;
    if (typeof update !== 'boolean') throw new Error('update is true or false.');
    if (catalogId !== undefined && !this.vocabulary.registry.get(String(catalogId)))
      throw new Error(
        `The catalog ${quote(catalogId)} is not on offer. Write surface(id), or surface(id, update=true).`,
      );
    const replacesDeleted = this.#deleting === surfaceId && !update && surfaces.has(surfaceId);
    if (replacesDeleted) this.#deleting = undefined;
    else this.#delete();
    const mends = this.#mendable.has(surfaceId) && surfaces.get(surfaceId)?.faulty;
    const kind = update ? 'update' : mends ? 'mend' : 'create';
    this.#block = new Block(this, new Revision(this.vocabulary, surfaces, surfaceId, kind, options), line);
  }

  #endBlock(): void {
    const block = this.#block;
    this.#block = undefined;
    this.#lost = false;
    if (!block) return;
    this.#emit(block.finish(this.#progress));
    const { id, writer } = block.revision;
    if (writer.faulty) this.#memory.faulty.add(id);
  }
}
