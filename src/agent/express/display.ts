import { equal, isObject, splitPointer, startsWith, step, toPointer, type JsonObject, type Path } from '../../core.js';
import { LooseParts } from './loose-parts.js';
import { column, type Part } from './part.js';
import { Sketcher } from './sketch.js';
import type { SurfaceWriter } from './surface-writer.js';
import type { Unfinished } from './unfinished.js';
import type { Vocabulary } from './vocabulary.js';
import { writesBetween, type Write } from './writes.js';

/** The id of an unfinished root, while loose parts show below it. */
const ROOT_TO_BE = 'root__0';

/** Looking at a component costs about as much as reading this many characters. */
const PART_COST = 4;

/** What is known of a block. While it is `open`, or if it was `cut` off, some of its data may be missing. */
export type Progress = 'open' | 'cut' | 'whole';

/** The changes that a client is due. */
export interface Changes {
  components: JsonObject[];
  writes: Write[];
}

/** Decides what a client should show of a surface while a block is being written. */
export class Display {
  /** What the last step cost, in characters, apart from reading the unfinished statement. */
  cost = 0;
  #writer: SurfaceWriter;
  #sketcher: Sketcher;
  #loose?: LooseParts;
  /** The children of the Column that stands in for the root. */
  #standIns: string[] = [];
  /** Components that wait for their data. */
  #waiting = new Map<string, Part>();
  #shown = new Map<string, Part>();
  /** Shown, but not yet taken. */
  #due = new Map<string, JsonObject>();
  /** The ids in each statement's sketch, by its name. */
  #sketches = new Map<string, Set<string>>();
  /** The data of the unfinished statement: what it is now, and what the client has. */
  #nextData?: Write;
  #sketchedData?: Write & { undo: Write };
  /** The pointers that components show as text. */
  #texts = new Set<string>();

  /** With `showsLoose`, components show before there is a root. */
  constructor(vocabulary: Vocabulary, writer: SurfaceWriter, showsLoose: boolean) {
    this.#writer = writer;
    this.#sketcher = new Sketcher(vocabulary, writer);
    if (showsLoose && vocabulary.hasColumn) this.#loose = new LooseParts();
  }

  /** Takes in what statements have defined. `failed` holds the names of the faulty ones. */
  collect(failed: (name: string) => boolean): void {
    this.#nextData = undefined;
    for (const part of this.#writer.takeParts()) this.#add(part);
    for (const [name, ids] of this.#sketches) {
      const isDefined = this.#writer.components.has(name);
      if (!isDefined && !failed(name)) continue;
      this.#sketches.delete(name);
      if (!isDefined) for (const id of ids) this.#takeBack(id);
    }
  }

  /** Takes in what is certain of a statement that has not run. `length` is that of its source. */
  sketch(statement: Unfinished, length: number): void {
    const { name } = statement;
    if (name === undefined) {
      this.#nextData = this.#sketcher.write(statement, length, (path) => this.#texts.has(toPointer(path)));
      return;
    }
    const sharesRoot = name === 'root' && (this.#standIns.length > 0 || !!this.#loose?.size);
    const parts = this.#sketcher.parts(statement, length, sharesRoot ? ROOT_TO_BE : name);
    if (!parts.length) return;
    const ids = this.#sketches.get(name) ?? new Set();
    this.#sketches.set(name, ids);
    for (const part of parts) {
      ids.add(part.id);
      this.#add(part);
    }
  }

  /** Shows each component that has what it needs. */
  release(progress: Progress): void {
    const waiting = [...this.#waiting.values()];
    const isReady = (part: Part) => progress === 'whole' || this.#isReady(part, progress);
    this.cost = PART_COST * (waiting.length + this.#sketches.size + (this.#loose?.size ?? 0));
    // Old and new must not mix, or a new label could sit on an old button.
    if (waiting.some((part) => part.replaces && !isReady(part))) return;
    for (const part of waiting) {
      if (isReady(part)) this.#show(part);
      // A sketched control must not stay under what may be another's label.
      else if (this.#shown.get(part.id)?.hasAction) this.#showColumn(part.id, []);
    }
    if (!this.#loose) return;
    const ids = this.#loose.ids;
    if (equal(ids, this.#standIns)) return;
    this.#standIns = ids;
    this.#showColumn('root', ids);
  }

  /** Whether a visitor would see more than empty frames. */
  hasContent(id = 'root', seen = new Set<string>()): boolean {
    const part = this.#shown.get(id);
    this.cost += PART_COST;
    if (!part || seen.has(id)) return false;
    seen.add(id);
    const { children, type } = part.definition;
    if (!children.length) return type !== 'Divider';
    return children.some(({ ids, template }) => {
      const hasItems = template === undefined || template[0] !== '/' || step(this.#peek(splitPointer(template)), '0');
      return hasItems && ids.some((child) => this.hasContent(child, seen));
    });
  }

  /** With `fresh`, the client is about to get the writer's data whole, so only sketched data is due. */
  take(fresh: boolean): Changes {
    const written = this.#writer.takeWrites();
    const components = [...this.#due.values()];
    this.#due.clear();
    return { components, writes: this.#withSketch(fresh ? [] : written) };
  }

  /** Drops the components that the client has not been given. */
  discard(): void {
    this.#waiting.clear();
    this.#due.clear();
  }

  #add(part: Part): void {
    this.#waiting.delete(part.id);
    this.#waiting.set(part.id, part);
    if (part.id === 'root') this.#loose = undefined;
    this.#loose?.add(part, part.id === ROOT_TO_BE);
    if (part.text) this.#texts.add(toPointer(part.text));
  }

  #show(part: Part): void {
    this.#waiting.delete(part.id);
    this.#put(part);
  }

  #put(part: Part): void {
    const { id, json } = part;
    if (!equal(this.#shown.get(id)?.json, json)) this.#due.set(id, json);
    this.#shown.set(id, part);
  }

  #showColumn(id: string, children: string[]): void {
    this.#put(this.#writer.describe(column(id, children)));
  }

  #takeBack(id: string): void {
    this.#waiting.delete(id);
    if (this.#shown.has(id)) this.#showColumn(id, []);
  }

  #isReady(part: Part, progress: Progress): boolean {
    // A map may get more keys from a later statement.
    const isWhole = (value: unknown) => value !== undefined && (progress === 'cut' || !isObject(value));
    if (!part.sends.every((path) => isWhole(this.#writer.peek(path)))) return false;
    if (progress === 'cut') return true;
    if (!part.shows.every((path) => this.#peek(path) !== undefined)) return false;
    if (!part.hasAction) return true;
    // A later statement may yet add a field, and with it a check that a Form holds this button to.
    const submits = part.isButton && (part.sends.length > 0 || this.#writer.header.sendDataModel === true);
    if (submits) return false;
    const lacksItsRow = part.readsItem && this.#loose !== undefined;
    const labels = part.definition.children.flatMap(({ ids, single }) => (single ? ids : []));
    return !lacksItsRow && labels.every((id) => this.#hasLabel(id));
  }

  #hasLabel(id: string): boolean {
    const waiting = this.#waiting.get(id);
    if (waiting) return waiting.shows.every((path) => this.#peek(path) !== undefined);
    return this.#shown.has(id) || this.#writer.components.has(id);
  }

  /** The data that the client will have. */
  #peek(path: Path): unknown {
    const sketch = this.#nextData;
    if (!sketch || !startsWith(path, sketch.path)) return this.#writer.peek(path);
    return path.slice(sketch.path.length).reduce(step, sketch.value);
  }

  /** Goes on from the data that was sketched, or takes it back. No place is written twice with one value. */
  #withSketch(written: Write[]): Write[] {
    const before = this.#sketchedData;
    const next = this.#nextData;
    const writes = next ? [...written, next] : written;
    this.#sketchedData = next && { ...next, undo: this.#undoOf(next) };
    if (!before) return writes;
    const [first, ...rest] = writes;
    if (!first || !equal(first.path, before.path)) return [before.undo, ...writes];
    return [...writesBetween(first.path, before.value, first.value), ...rest];
  }

  #undoOf(write: Write): Write {
    const path = this.#writer.extent(write.path);
    return { path, value: structuredClone(this.#writer.peek(path)) ?? null };
  }
}
