import { Engine, quote, type JsonObject, type Problem } from '../../core.js';
import { rejection } from './fault.js';
import type { Expression } from './parser.js';
import type { Vocabulary } from './vocabulary.js';

/** Validates one surface's changes with the widget's own engine, and turns those that pass into messages. */
export class SurfaceWriter {
  /** Everything assigned on this surface, for later statements and later replies. */
  readonly variables = new Map<string, Expression>();
  readonly ids = new Set<string>();
  #vocabulary: Vocabulary;
  #header: JsonObject & { surfaceId: string };
  #engine: Engine;
  #problems: Problem[] = [];
  #components = new Map<string, JsonObject>();
  #data: JsonObject[] = [];

  /** A `foreign` surface is one that the client is said to have, and of which nothing else is known. */
  constructor(
    vocabulary: Vocabulary,
    readonly id: string,
    readonly foreign: boolean,
    options?: JsonObject,
  ) {
    this.#vocabulary = vocabulary;
    this.#header = { surfaceId: id, catalogId: vocabulary.catalogId, ...options };
    this.#engine = new Engine(vocabulary.registry, {
      emit: (type, detail) => type !== 'error' || this.#problems.push(detail as Problem) > 0,
      deliver: async () => true,
      locale: () => 'en',
    });
    this.#validate(vocabulary.spelling.message('createSurface', this.#header));
  }

  define(components: JsonObject[]): void {
    if (components.length) this.#validate(this.#vocabulary.spelling.components(this.id, components));
    for (const component of components) {
      this.ids.add(component.id as string);
      this.#components.set(component.id as string, component);
    }
  }

  write(path: string, value: unknown): void {
    const message = this.#vocabulary.spelling.data(this.id, path, value);
    this.#validate(message);
    this.#data.push(message);
  }

  /** Takes over the unsent changes of a draft of the same surface. */
  adopt(draft: SurfaceWriter): void {
    for (const message of draft.#data) {
      this.#validate(message);
      this.#data.push(message);
    }
    this.define([...draft.#components.values()]);
    for (const [name, value] of draft.variables) this.variables.set(name, value);
  }

  /** The messages for all that has changed. With `create`, they make the surface. */
  flush(create = false): JsonObject[] {
    const { spelling } = this.#vocabulary;
    const components = [...this.#components.values()];
    const data = this.#data.splice(0);
    this.#components.clear();
    if (create)
      return spelling.create(this.#header, components, structuredClone(this.#surface.model.peek([])) as JsonObject);
    return components.length ? [...data, spelling.components(this.id, components)] : data;
  }

  /** Throws if fixed children lead from a component back to it. `cleared` holds those known not to. */
  checkCycles(id: string, cleared: Set<string>, trail: string[] = []): void {
    if (cleared.has(id)) return;
    const { treeDepth } = this.#engine.limits;
    try {
      if (trail.includes(id)) throw new Error(`${quote(id)} contains itself.`);
      if (trail.length >= treeDepth) throw new Error(`Components nest deeper than ${treeDepth}.`);
      for (const { ids, template } of this.#surface.components.get(id)?.children ?? [])
        if (template === undefined) for (const child of ids) this.checkCycles(child, cleared, [...trail, id]);
    } finally {
      cleared.add(id);
    }
  }

  get #surface() {
    return this.#engine.surfaces.get(this.id)!;
  }

  #validate(message: JsonObject): void {
    this.#engine.push(message);
    const [problem] = this.#problems.splice(0);
    if (problem) throw rejection(problem.message);
  }
}
