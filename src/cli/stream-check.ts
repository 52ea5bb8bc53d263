import {
  Engine,
  isObject,
  peek,
  readDocuments,
  toProblem,
  unwrap,
  type Definition,
  type JsonObject,
  type Problem,
  type Registry,
  type Surface,
} from '../core.js';
import { dryRun, graphFaults } from './graph-faults.js';
import { SourceLines } from './source-lines.js';

export interface Finding extends Problem {
  line: number;
}

/** Where a message is: its document's first line, and the pointer to its body in that document. */
interface Origin {
  line: number;
  body: string;
}

/** Runs a complete stream through the widget's own engine, and ties each fault to its line. */
export class StreamCheck {
  messages = 0;
  #findings: Finding[] = [];
  #text: string;
  #lines: SourceLines;
  #engine: Engine;
  #origin: Origin = { line: 1, body: '' };
  #origins = new WeakMap<Definition | Surface, Origin>();
  /** The component ids that each surface was sent. */
  #sent = new Map<string | undefined, Set<unknown>>();
  /** During a dry run, paths start with an index into this list. */
  #running?: Origin[];
  #created = 0;

  constructor(text: string, registry: Registry, strict = false) {
    // A catalog's own functions live in the page, so here they give nothing.
    for (const { functions, implementations } of registry.ids.flatMap((id) => registry.get(id) ?? []))
      for (const name in functions) implementations[name] ??= () => undefined;
    this.#text = text;
    this.#lines = new SourceLines(text);
    this.#engine = new Engine(registry, {
      emit: (type, detail) => {
        if (type === 'error') this.#note(detail as Problem);
        return true;
      },
      deliver: async () => true,
      locale: () => 'en',
    });
    this.#engine.strict = strict;
  }

  /** In the order of their lines. */
  async run(): Promise<Finding[]> {
    const documents: [unknown, number][] = [];
    readDocuments(this.#text, this.#engine.limits, {
      value: (value, line) => documents.push([value, line]),
      error: (error, start) => {
        const line = error.code === 'PARSE_ERROR' ? this.#lines.lineOfSyntaxError(start) : start;
        const message = error.message.replace(/^Line \d+/, 'This');
        this.#note({ ...toProblem(error, ''), message }, { line, body: '' });
      },
    });
    for (const [document, line] of documents) {
      for (const [index, message] of unwrap(document).entries()) {
        const place = message === document ? '' : `${isObject(document) ? '/messages' : ''}/${index}`;
        await this.#apply(message, line, place);
      }
    }
    for (const surface of this.#engine.surfaces.values()) await this.#finish(surface);
    this.#engine.clear();
    if (!this.#created && !this.#findings.some(({ severity }) => severity === 'error')) {
      const [severity, message] = this.messages
        ? ['warning', 'No surface is created.']
        : ['error', 'There are no messages.'];
      this.#findings.push({ line: 1, code: 'INTEGRITY_ERROR', severity, message } as Finding);
    }
    return this.#findings.sort((a, b) => a.line - b.line);
  }

  async #apply(message: unknown, line: number, place: string): Promise<void> {
    const { surfaces } = this.#engine;
    const { type, surfaceId } = peek(message);
    const before = surfaces.get(surfaceId!);
    if (before && type === 'deleteSurface') await this.#finish(before);
    const origin = (this.#origin = { line, body: type ? `${place}/${type}` : place });
    const components = type && ((message as JsonObject)[type] as JsonObject | null)?.components;
    const sent = this.#sent.get(surfaceId) ?? new Set();
    this.#sent.set(surfaceId, sent);
    if (Array.isArray(components)) for (const component of components) sent.add(component?.id);
    this.messages++;
    this.#engine.push([message]);

    const surface = surfaces.get(surfaceId!);
    if (!surface || surface === before) return;
    const stamp = (id?: string) => id !== undefined && this.#origins.set(surface.components.get(id)!, this.#origin);
    for (const id of surface.components.keys()) stamp(id);
    surface.listeners.add(stamp);
    this.#origins.set(surface, origin);
    this.#created++;
  }

  async #finish(surface: Surface): Promise<void> {
    for (const { problem, definition } of graphFaults(surface, this.#sent.get(surface.id)!))
      this.#note({ ...problem, surfaceId: surface.id }, this.#origins.get(definition ?? surface));
    this.#sent.delete(surface.id);

    const origins: Origin[] = (this.#running = []);
    for (const definition of surface.components.values())
      definition.path = `${origins.push(this.#origins.get(definition)!) - 1}${definition.path}`;
    this.#origin = this.#origins.get(surface)!;
    dryRun(surface);
    this.#running = undefined;
    // The engine renews its budget of work between turns.
    await Promise.resolve();
  }

  #note(problem: Problem, origin = this.#origin): void {
    const [, index, path] = (this.#running && /^(\d+)(\/.*)/s.exec(problem.path ?? '')) || [];
    const { line, body } = index ? this.#running![Number(index)] : origin;
    const found = { ...problem, path: path ?? problem.path ?? '/' };
    if (this.#engine.strict) found.severity = 'error';
    this.#findings.push({ line: this.#lines.lineOf(line, body + found.path), ...found });
  }
}
