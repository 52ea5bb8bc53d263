import { DEFAULT_LIMITS, Engine, peek, ProseReader, type JsonObject, type Problem } from '../../core.js';
import { ExpressCompiler, type ExpressOptions, type SavedExpress } from '../express/compiler.js';
import { ExpressError } from '../express/fault.js';
import { Vocabulary } from '../express/vocabulary.js';
import type { Output } from '../output.js';

/** Reads one reply of the model. */
export interface Reading {
  write(text: string): AsyncGenerator<Output>;
  end(): AsyncGenerator<Output>;
  abandon(): AsyncGenerator<Output>;
  /** What was wrong with its UI, in words for the model. Empty if nothing was. */
  faults(): string;
}

const MOST_JSON_FAULTS = 20;

/** The surfaces of a conversation during one turn. The model draws on them in Express, or in JSON. */
export class Canvas<Context> {
  #options: ExpressOptions<Context>;
  #express: ExpressCompiler<Context>;
  /** What the client has been sent and `#client` has not. Only JSON needs that, so it is filled late. */
  #unapplied: unknown[];
  #client?: Engine;
  #problems: Problem[] = [];
  /** The surfaces that JSON has changed, of which the compiler's knowledge is out of date. */
  #touched = new Set<string>();

  /** `showing` holds the messages that draw what the client has. */
  constructor(options: ExpressOptions<Context>, showing: JsonObject[]) {
    this.#options = options;
    this.#unapplied = showing;
    const ids = showing.flatMap((message) => peek(message).surfaceId ?? []);
    this.#express = this.#compilerFor(options.saved, new Set(ids));
  }

  get prompt(): string {
    return this.#express.prompt;
  }

  get surfaces(): string[] {
    return this.#compiler.surfaces;
  }

  save(): SavedExpress {
    return this.#compiler.save();
  }

  /** Compiles the application's own Express. A fault in it is an error. */
  async *draw(text: string): AsyncGenerator<Output> {
    yield* this.#noted(this.#compiler.compile(text));
  }

  read(): Reading {
    const express = this.#compiler.begin();
    const found: (string | { message: unknown })[] = [];
    const jsonFaults: string[] = [];
    const prose = new ProseReader(
      DEFAULT_LIMITS,
      {
        text: (text) => found.push(text),
        message: (message) => found.push({ message }),
        error: ({ message }) => jsonFaults.push(message),
      },
      { jsonFences: true },
    );
    const noted = (outputs: AsyncGenerator<Output>) => this.#noted(outputs);
    const admit = (message: unknown) => this.#admit(message, jsonFaults);
    async function* drain() {
      for (const item of found.splice(0))
        yield* typeof item === 'string' ? noted(express.write(item)) : admit(item.message);
    }
    return {
      write(text) {
        prose.write(text);
        return drain();
      },
      async *end() {
        prose.end();
        yield* drain();
        yield* noted(express.end());
      },
      abandon: () => noted(express.abandon()),
      faults: () =>
        [new ExpressError(express.faults).message, ...jsonFaults.slice(0, MOST_JSON_FAULTS)].join('\n').trim(),
    };
  }

  get #compiler(): ExpressCompiler<Context> {
    if (this.#touched.size) {
      const saved = this.#express.save();
      const surfaces = saved.surfaces.filter(({ id }) => !this.#touched.has(id));
      this.#express = this.#compilerFor({ ...saved, surfaces }, new Set(this.#upToDateClient().surfaces.keys()));
      this.#touched.clear();
    }
    return this.#express;
  }

  /** The client may have surfaces that the compiler did not make, or have lost some that it did. */
  #compilerFor(saved: SavedExpress | undefined, showing: Set<string>): ExpressCompiler<Context> {
    const known = saved?.surfaces.filter(({ id }) => showing.has(id)) ?? [];
    const knownIds = new Set(known.map(({ id }) => id));
    const others = [...showing].filter((id) => !knownIds.has(id)).map((id) => ({ id }));
    const surfaces = [...others, ...known];
    return new ExpressCompiler({ ...this.#options, saved: { format: 1, calls: saved?.calls ?? 0, surfaces } });
  }

  async *#noted(outputs: AsyncGenerator<Output>): AsyncGenerator<Output> {
    for await (const output of outputs) {
      if (peek(output).surfaceId !== undefined) this.#unapplied.push(output);
      yield output;
    }
  }

  #upToDateClient(): Engine {
    this.#client ??= new Engine(new Vocabulary({ ...this.#options, macros: [] }).registry, {
      emit: (type, detail) => type !== 'error' || this.#problems.push(detail as Problem) > 0,
      deliver: async () => true,
      locale: () => 'en',
    });
    for (const message of this.#unapplied.splice(0)) this.#client.push(message);
    this.#problems = [];
    return this.#client;
  }

  /** A JSON message goes out only if the widget's engine takes it without an error. */
  #admit(message: unknown, faults: string[]): Output[] {
    const { type, surfaceId } = peek(message);
    if (!type || surfaceId === undefined || type.includes('Function')) {
      faults.push('A JSON message must create, update or delete a surface.');
      return [];
    }
    const client = this.#upToDateClient();
    const existed = client.surfaces.has(surfaceId);
    client.push(message);
    const errors = this.#problems.filter(({ severity }) => severity === 'error');
    faults.push(...errors.map((error) => `In ${type} at ${error.path ?? '/'}: ${error.message}`));
    if (errors.length && !existed) client.push({ deleteSurface: { surfaceId } });
    if (errors.length) return [];
    this.#touched.add(surfaceId);
    return [message as Output];
  }
}
