import { escapeSegment, quote } from '../../core.js';
import type { Fault } from './fault.js';
import { Lowering, type Names } from './lowering.js';
import { parse, type Statement } from './parser.js';
import type { SurfaceWriter } from './surface-writer.js';

/** What the sections of one reply share. */
export interface SectionHost extends Omit<Names, 'variables'> {
  context: unknown;
  faults: Fault[];
  /** Allows work in proportion to some source text. */
  earn(source: string): void;
}

/** `macros` are the names of those whose expansion it is in. */
type Task = Statement & { macros: string[]; waitsFor?: number };

const MACRO_DEPTH = 8;

/** The assignments from one `surface(…)` to the next. A name may be used before it is defined. */
export class Section {
  #host: SectionHost;
  #waiting = new Map<string, Task[]>();
  /** The first statement to name each child. */
  #references = new Map<string, Task>();
  #defined = new Map<string, Task>();
  /** Names whose definition has a fault of its own, so that using them needs no second one. */
  readonly failed = new Set<string>();

  #rootWritten = false;

  constructor(
    host: SectionHost,
    public writer: SurfaceWriter,
    readonly line: number,
  ) {
    this.#host = host;
  }

  /** Whether a statement was meant to define `root`, faulty or not. */
  get namesRoot(): boolean {
    return this.#rootWritten || this.failed.has('root');
  }

  /** Runs a statement, and all that were waiting for it. */
  async run(statement: Statement, macros: string[] = []): Promise<void> {
    this.#rootWritten ||= statement.name === 'root';
    const queue: Task[] = [{ ...statement, macros }];
    for (const task of queue) {
      try {
        if (!(await this.#attempt(task))) continue;
      } catch (error) {
        this.#fail(task, (error as Error).message);
        continue;
      }
      for (const waiter of this.#waiting.get(task.name!) ?? []) if (!--waiter.waitsFor!) queue.push(waiter);
      this.#waiting.delete(task.name!);
    }
  }

  /** Reports what was never defined. */
  close(): void {
    const { components, variables, foreign } = this.writer;
    const stuck = new Set([...this.#waiting.values()].flat().map((task) => task.name));
    const excused = new Set(this.failed);
    for (const [name, [task]] of this.#waiting) {
      if (!excused.has(name) && !stuck.has(name))
        this.#fail(task, `${quote(name)} is not defined. If it is text, put it in quotes.`);
    }
    // Names that wait only for each other.
    if (stuck.size && !this.failed.size) {
      const [[name, [task]]] = this.#waiting;
      this.#fail(task, `${quote(name)} depends on itself.`);
    }
    for (const name of stuck) if (name) this.failed.add(name);
    for (const [id, task] of this.#references) {
      if (components.has(id) || excused.has(id) || stuck.has(id)) continue;
      if (variables.has(id)) this.#fail(task, `${quote(id)} is used as a child, but is not a component.`);
      else if (!foreign)
        this.#fail(task, `The child ${quote(id)} is not defined. A child is a component, such as Text("…").`);
    }
    const cleared = new Set<string>();
    for (const [id, task] of this.#defined) {
      try {
        this.writer.checkCycles(id, cleared);
      } catch (error) {
        this.#fail(task, (error as Error).message);
      }
    }
  }

  #fail({ line, name, macros }: Pick<Task, 'line' | 'name' | 'macros'>, message: string): void {
    this.failed.add(name ?? '');
    this.#host.faults.push({ line, message: macros.length ? `In ${macros.at(-1)}: ${message}` : message });
  }

  /** Returns false if the statement has to wait. */
  async #attempt(task: Task): Promise<boolean> {
    const { writer } = this;
    const { variables } = writer;
    const { vocabulary, spend } = this.#host;
    const { name, path } = task;
    const lowering = new Lowering({ vocabulary, spend, variables }, name);
    const value = task.value.type === 'name' ? variables.get(task.value.name) : task.value;
    let data: unknown;
    try {
      if (path !== undefined && path[0] !== '/') throw new Error(`Assign to a path from the root, such as $/${path}.`);
      if (!value || path) data = lowering.data(task.value);
      else if ('args' in value) {
        if (lowering.isComponent(value)) lowering.component(value, name);
        else lowering.recognise(value);
      }
    } catch (error) {
      if (!lowering.missing.size) throw error;
    }
    task.waitsFor = lowering.missing.size;
    for (const missing of lowering.missing)
      if (!this.#waiting.get(missing)?.push(task)) this.#waiting.set(missing, [task]);
    if (task.waitsFor) return false;

    if (path) writer.write(path, data);
    else {
      if (name === 'root' && !lowering.isComponent(value)) throw new Error('root must be a component.');
      await this.#define(task, lowering);
      writer.assign(name!, value!);
    }
    return true;
  }

  async #define(task: Task, { components, macros, references }: Lowering): Promise<void> {
    const { vocabulary, context } = this.#host;
    const has = (component: string) => vocabulary.components.has(component);
    const expansions = [];
    for (const { id, word, args } of macros) {
      if (task.macros.length >= MACRO_DEPTH) throw new Error(`Macros nest deeper than ${MACRO_DEPTH}.`);
      vocabulary.checker(word.catalog.catalogId).component({ ...structuredClone(args), id, component: word.name }, '');
      expansions.push({
        id,
        within: [...task.macros, word.name],
        ...(await word.macro!.expand(args, { context, has, surfaceId: this.writer.id })),
      });
    }
    this.writer.define(components);
    this.#defined.set(task.name!, task);
    for (const id of [...references, ...macros.map(({ id }) => id)])
      if (!this.#references.has(id)) this.#references.set(id, task);
    for (const { id, within, ui, data = {} } of expansions) {
      for (const [key, value] of Object.entries(data))
        this.writer.write(`/${escapeSegment(key)}`, JSON.parse(JSON.stringify(value) ?? 'null'));
      this.#host.earn(ui);
      for (const statement of parse(ui, 0, (name) => (name === 'root' ? id : `${id}__${name}`))) {
        const inner = { ...statement, line: task.line, macros: within };
        if ('message' in inner) this.#fail(inner, inner.message);
        else if (inner.name ?? inner.path) await this.run(inner, within);
        else this.#fail(inner, 'Each statement must assign a name or a path.');
      }
    }
  }
}
