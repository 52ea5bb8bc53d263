import {
  checkComposition,
  Engine,
  isObject,
  quote,
  splitPointer,
  toPointer,
  type JsonObject,
  type Path,
  type Problem,
} from '../../core.js';
import { rejection } from './fault.js';
import type { Expression } from './parser.js';
import { isInput, Part } from './part.js';
import type { Vocabulary } from './vocabulary.js';
import type { Write } from './writes.js';

/** A surface as JSON. One with no `components` is foreign. */
export interface SavedSurface {
  id: string;
  options?: JsonObject;
  components?: JsonObject[];
  data?: JsonObject;
  variables?: [string, Expression][];
  faulty?: boolean;
}

/** What the changes since `begin` replaced. */
interface Undo {
  components: Map<string, JsonObject | undefined>;
  variables: Map<string, Expression | undefined>;
  /** By pointer. `write` is the first change there. */
  data: Map<string, { before: Write; write: Write }>;
}

/** One surface as its statements define it. It validates each change with the widget's own engine. */
export class SurfaceWriter {
  readonly components = new Map<string, JsonObject>();
  /** Everything assigned on this surface, for later statements and later replies. */
  readonly variables = new Map<string, Expression>();
  /** The body of its `createSurface`, without content. */
  readonly header: JsonObject & { surfaceId: string };
  /** The block that made it had faults. */
  faulty = false;
  #vocabulary: Vocabulary;
  #engine: Engine;
  #problems: Problem[] = [];
  /** What has changed and has not been taken. True for a component that replaces another. */
  #changed = new Map<string, boolean>();
  #writes: Write[] = [];
  #undo?: Undo;

  /** A `foreign` surface is one that the client is said to have, and of which nothing else is known. */
  constructor(
    vocabulary: Vocabulary,
    readonly id: string,
    readonly foreign: boolean,
    readonly options: JsonObject = {},
  ) {
    this.#vocabulary = vocabulary;
    this.header = { surfaceId: id, catalogId: vocabulary.catalogId, ...options };
    this.#engine = new Engine(vocabulary.registry, {
      emit: (type, detail) => type !== 'error' || this.#problems.push(detail as Problem) > 0,
      deliver: async () => true,
      locale: () => 'en',
    });
    this.#validate(vocabulary.spelling.message('createSurface', this.header));
  }

  /** A surface that no longer suits the vocabulary, as after a change of catalog, comes back as a foreign one. */
  static restore(vocabulary: Vocabulary, { id, options, components, ...saved }: SavedSurface): SurfaceWriter {
    if (!components) return new SurfaceWriter(vocabulary, id, true);
    try {
      const writer = new SurfaceWriter(vocabulary, id, false, options);
      writer.write('/', saved.data ?? {});
      writer.define(components);
      for (const [name, value] of saved.variables ?? []) writer.assign(name, value);
      writer.faulty = saved.faulty ?? false;
      writer.takeParts();
      writer.takeWrites();
      return writer;
    } catch {
      return new SurfaceWriter(vocabulary, id, true);
    }
  }

  save(): SavedSurface {
    const { id, options, faulty, data } = this;
    if (this.foreign) return { id };
    return { id, options, faulty, data, components: [...this.components.values()], variables: [...this.variables] };
  }

  /** A copy of the data model. */
  get data(): JsonObject {
    return structuredClone(this.peek([])) as JsonObject;
  }

  /** Whether the user may have entered something in it. */
  get hasInputs(): boolean {
    return this.foreign || [...this.#surface.components.values()].some(isInput);
  }

  /** The value is valid only until the next write. */
  peek(path: Path): unknown {
    return this.#surface.model.peek(path);
  }

  define(components: JsonObject[]): void {
    if (components.length) this.#validate(this.#vocabulary.spelling.components(this.id, components));
    for (const component of components) {
      const id = component.id as string;
      if (!this.#undo?.components.has(id)) this.#undo?.components.set(id, this.components.get(id));
      this.#changed.delete(id);
      this.#changed.set(id, this.components.has(id));
      this.components.set(id, component);
    }
  }

  assign(name: string, value: Expression): void {
    if (!this.#undo?.variables.has(name)) this.#undo?.variables.set(name, this.variables.get(name));
    this.variables.set(name, value);
  }

  write(pointer: string, value: unknown): void {
    const write = { path: splitPointer(pointer), value };
    if (!write.path.length && value !== null && !isObject(value))
      throw new Error('The whole of the data must be a map.');
    const before = this.#undo && this.#replacedBy(write.path, this.#undo);
    this.#apply(write);
    this.#writes.push(write);
    if (before) this.#undo?.data.set(toPointer(before.path), { before, write });
  }

  /** The place that a write here changes as a whole: the path, or the first step on it that does not exist yet. */
  extent(path: Path): Path {
    const missing = path.findIndex((_, depth) => this.peek(path.slice(0, depth + 1)) === undefined);
    return missing < 0 ? path : path.slice(0, missing + 1);
  }

  /** Takes over the changes of a draft of the same surface. */
  adopt(draft: SurfaceWriter): void {
    for (const { path, value } of draft.takeWrites()) this.write(toPointer(path), value);
    this.define([...draft.components.values()]);
    for (const [name, value] of draft.variables) this.assign(name, value);
  }

  /** The components that have changed since they were last taken. */
  takeParts(): Part[] {
    const changed = [...this.#changed];
    this.#changed.clear();
    return changed.map(
      ([id, replaces]) => new Part(this.components.get(id)!, this.#surface.components.get(id)!, replaces),
    );
  }

  takeWrites(): Write[] {
    return this.#writes.splice(0);
  }

  /** Validates a component by itself, without defining it. */
  describe(json: JsonObject): Part {
    const [definition] = this.#vocabulary.checker(this.#vocabulary.catalogId).component(structuredClone(json), '');
    return new Part(json, definition);
  }

  /** Validates components in their places, without defining them. */
  check(components: JsonObject[]): Part[] {
    const parts = components.map((json) => this.describe(json));
    checkComposition(this.#surface, new Map(parts.map(({ id, definition }) => [id, definition])), (error) => {
      throw error;
    });
    return parts;
  }

  /** From here on, changes can be rolled back. */
  begin(): void {
    this.#undo = { components: new Map(), variables: new Map(), data: new Map() };
  }

  /** Returns to how it was at `begin`. What is left to take then undoes what has been taken. */
  rollBack(): void {
    const undo = this.#undo;
    if (!undo) return;
    this.#undo = undefined;
    const untaken = new Set(this.takeWrites());
    for (const { before, write } of [...undo.data.values()].reverse()) {
      this.#apply(before);
      if (!untaken.has(write)) this.#writes.push(before);
    }
    for (const [name, value] of undo.variables) {
      if (value) this.variables.set(name, value);
      else this.variables.delete(name);
    }
    this.#changed.clear();
    for (const [id, before] of undo.components) if (!before) this.components.delete(id);
    this.define([...undo.components.values()].filter((before) => before !== undefined));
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

  /** The write that would undo one at this path, unless an earlier one covers it. */
  #replacedBy(written: Path, { data }: Undo): Write | undefined {
    let path = this.extent(written);
    // Deleting an item would leave a hole in its list.
    if (this.peek(path) === undefined && Array.isArray(this.peek(path.slice(0, -1)))) path = path.slice(0, -1);
    for (let depth = 0; depth <= path.length; depth++) if (data.has(toPointer(path.slice(0, depth)))) return;
    return { path, value: this.#surface.model.get(path) ?? null };
  }

  #apply({ path, value }: Write): void {
    this.#validate(this.#vocabulary.spelling.data(this.id, toPointer(path) || '/', value));
  }

  #validate(message: JsonObject): void {
    this.#engine.push(message);
    const [problem] = this.#problems.splice(0);
    if (problem) throw rejection(problem.message);
  }
}
