import { DEFAULT_LIMITS, limitError, own, quote, type JsonObject } from '../../core.js';
import type { Output } from '../turn.js';
import type { Fault } from './fault.js';
import { bind, builtIn, type Signature } from './arguments.js';
import { Lowering } from './lowering.js';
import { parse, type Call, type Statement } from './parser.js';
import type { Piece } from './scanner.js';
import { Section, type SectionHost } from './section.js';
import { SurfaceWriter } from './surface-writer.js';
import type { Vocabulary } from './vocabulary.js';

const SURFACE = builtIn('surface', 1, 'surfaceId', 'catalogId', 'update', 'sendDataModel');
const DELETE_SURFACE = builtIn('deleteSurface', 1, 'surfaceId');
const DEFAULT_SURFACE = 'default_surface';

/** Through its names, a reply may grow to this many characters, and this many more for each of its own. */
const ALLOWANCE = 1_000_000;
const GROWTH = 50;

/** What lasts from one reply to the next. */
export interface Memory {
  surfaces: Map<string, SurfaceWriter>;
  calls: number;
}

/** Compiles the pieces of one reply. */
export class Reply implements SectionHost {
  readonly faults: Fault[] = [];
  #memory: Memory;
  #section?: Section;
  /** After a faulty `surface(…)`, statements have nowhere to go. */
  #lost = false;
  #allowance = ALLOWANCE;
  #outputs: Output[] = [];
  /** What must come before more prose, so that it doesn't run into the last. */
  #gap = '';
  #speaking = false;

  constructor(
    readonly vocabulary: Vocabulary,
    readonly context: unknown,
    memory: Memory,
  ) {
    this.#memory = memory;
  }

  earn(source: string): void {
    this.#allowance += GROWTH * source.length;
  }

  spend = (characters: number): void => {
    if (characters > this.#allowance)
      throw new Error(`Refused: repeated names make this over ${GROWTH} times as long as it is written.`);
    this.#allowance -= characters;
  };

  async take(piece: Piece): Promise<Output[]> {
    if (piece.type === 'prose') {
      this.#outputs.push(this.#gap + piece.text);
      this.#gap = '';
      this.#speaking = true;
    } else if (piece.type === 'fault') this.faults.push({ line: piece.line, message: piece.message });
    else if (piece.type === 'end') {
      this.#endSection();
      this.#gap = this.#speaking ? '\n\n' : '';
    } else {
      this.earn(piece.text);
      for (const statement of parse(piece.text, piece.line)) {
        try {
          if ('message' in statement) throw new Error(statement.message);
          await this.#run(statement);
        } catch (error) {
          this.faults.push({ line: statement.line, message: (error as Error).message });
          if (statement.name) this.#current(statement.line)?.failed.add(statement.name);
          else if (/^\s*surface\s*\(/.test(piece.text)) {
            this.#endSection();
            this.#lost = true;
          }
        }
      }
    }
    return this.#outputs.splice(0);
  }

  #emit(...messages: JsonObject[]): void {
    this.#outputs.push(...messages);
    if (messages.length) this.#speaking = false;
  }

  #current(line: number): Section | undefined {
    if (!this.#section && !this.#lost) this.#startSection(line, { surfaceId: DEFAULT_SURFACE });
    return this.#section;
  }

  async #run(statement: Statement): Promise<void> {
    const { name, path, value, line } = statement;
    if (name === undefined && path === undefined) {
      if (value.type !== 'call') throw new Error('A statement is name = value, $/path = value, or a command.');
      return this.#command(value, line);
    }
    const section = this.#current(line);
    if (!section) return;
    await section.run(statement);
    const { writer } = section;
    if (section.shown) return writer.flush().forEach((message) => this.#emit(message));
    // Nothing shows without a root, so until then the client keeps what it has.
    if (!writer.ids.has('root')) return;
    if (this.#memory.surfaces.has(writer.id)) this.#delete(writer.id);
    this.#memory.surfaces.set(writer.id, writer);
    section.shown = true;
    this.#emit(...writer.flush(true));
  }

  #command(call: Call, line: number): void {
    const { vocabulary, spend } = this;
    const lowering = new Lowering({ vocabulary, spend, variables: this.#section?.writer.variables ?? new Map() });
    const complete = <T>(value: T) => {
      for (const name of lowering.missing)
        throw new Error(`${quote(name)} is not defined. If it is text, put it in quotes.`);
      return value;
    };
    const read = (signature: Signature) => {
      const args = complete(
        Object.fromEntries([...bind(signature, call.args)].map(([key, value]) => [key, lowering.data(value)])),
      );
      if (typeof args.surfaceId !== 'string') throw new Error(`${call.name} takes the surface's id as a string.`);
      this.#endSection();
      return args as JsonObject & { surfaceId: string };
    };
    if (call.name === SURFACE.name) return this.#startSection(line, read(SURFACE));
    if (call.name === DELETE_SURFACE.name) return this.#delete(read(DELETE_SURFACE).surfaceId);

    if (vocabulary.components.has(call.name))
      throw new Error(`Give the component a name, as in root = ${call.name}(…).`);
    lowering.recognise(call);
    const { catalog } = vocabulary.functions.get(call.name) ?? {};
    const callers = own(catalog?.functions, call.name)?.allowedCallers ?? 'rendererOnly';
    if (callers === 'rendererOnly' || !vocabulary.spelling.dialect.rich)
      throw new Error(`${call.name} can be used only inside a component.`);
    const callFunction = complete(lowering.functionCall(call, catalog!.catalogId));
    vocabulary.checker().call(structuredClone(callFunction), '');
    const surfaceId = this.#section?.shown ? this.#section.writer.id : undefined;
    const functionCallId = `call_${++this.#memory.calls}`;
    this.#emit(
      vocabulary.spelling.message('callRendererFunction', {
        functionCallId,
        ...(surfaceId && { surfaceId }),
        callFunction,
      }),
    );
  }

  #delete(surfaceId: string): void {
    this.#memory.surfaces.delete(surfaceId);
    this.#emit(this.vocabulary.spelling.message('deleteSurface', { surfaceId }));
  }

  #startSection(
    line: number,
    { surfaceId, catalogId, update = false, ...options }: JsonObject & { surfaceId: string },
  ): void {
    const { surfaces } = this.#memory;
    const known = surfaces.get(surfaceId);
    if (typeof update !== 'boolean') throw new Error('update is true or false.');
    if (catalogId !== undefined && !this.vocabulary.registry.get(String(catalogId)))
      throw new Error(
        `The catalog ${quote(catalogId)} is not on offer. Write surface(id), or surface(id, update=true).`,
      );
    if (!known && surfaces.size >= DEFAULT_LIMITS.surfaces) throw limitError('surfaces', DEFAULT_LIMITS);
    const writer = (update && known) || new SurfaceWriter(this.vocabulary, surfaceId, update, options);
    if (update) surfaces.set(surfaceId, writer);
    this.#section = new Section(this, writer, line, update);
  }

  #endSection(): void {
    const section = this.#section;
    this.#section = undefined;
    this.#lost = false;
    if (!section) return;
    const { writer: draft, line, shown, failed } = section;
    const known = this.#memory.surfaces.get(draft.id);
    try {
      // With no root, it can only be meant as an update.
      if (!shown && known && !failed.has('root')) {
        (section.writer = known).adopt(draft);
        known.flush().forEach((message) => this.#emit(message));
      }
      section.close();
      if (!shown && !known && !failed.has('root'))
        throw new Error(
          `The surface ${quote(draft.id)} needs root = …. To change one that is showing, add update=true.`,
        );
    } catch (error) {
      this.faults.push({ line, message: (error as Error).message });
    }
  }
}
