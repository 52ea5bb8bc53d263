import { equal, isIndex, isObject, splitPointer, type Path } from '../../core.js';
import { CertainComponents, certainData } from './certain.js';
import { Lowering } from './lowering.js';
import { column, type Part } from './part.js';
import type { SurfaceWriter } from './surface-writer.js';
import type { Unfinished } from './unfinished.js';
import type { Vocabulary } from './vocabulary.js';
import type { Write } from './writes.js';

/** Through its names, a sketch may grow to this many characters, and this many more for each of its own. */
const ALLOWANCE = 5000;
const GROWTH = 10;

const isEmpty = (value: unknown) => value === undefined || value === '' || equal(value, []) || equal(value, {});

/**
 * Works out what can be shown of a statement that has not run yet. A sketch only ever adds to a surface, so it is easy
 * to take back, and what the user is in stays as it is.
 */
export class Sketcher {
  #vocabulary: Vocabulary;
  #writer: SurfaceWriter;
  #certain: CertainComponents;

  constructor(vocabulary: Vocabulary, writer: SurfaceWriter) {
    this.#vocabulary = vocabulary;
    this.#writer = writer;
    this.#certain = new CertainComponents(vocabulary);
  }

  /** The components of a statement, with its own last and under `id`. `length` is that of its source. */
  parts(statement: Unfinished, length: number, id: string): Part[] {
    const { name = '' } = statement;
    const writer = this.#writer;
    if (writer.foreign || writer.components.has(name) || !this.#vocabulary.hasColumn) return [];
    const parts = this.#attempt(length, name, (lowering) => {
      const call = this.#certain.component(statement.value, statement);
      if (!call) return [];
      lowering.component(call, id);
      // Its place must also allow the empty Column that would take it back.
      writer.check([column(id)]);
      return writer.check(lowering.components.filter((component) => !lowering.incomplete.has(component.id as string)));
    });
    return parts?.at(-1)?.id === id ? parts : [];
  }

  /** The data of a statement. `isText` says whether a component shows the string at a path as text. */
  write(statement: Unfinished, length: number, isText: (path: Path) => boolean): Write | undefined {
    const { path: pointer = '' } = statement;
    const writer = this.#writer;
    if (writer.foreign || pointer[0] !== '/') return;
    return this.#attempt(length, '', (lowering) => {
      const path = splitPointer(pointer);
      const isFree = isEmpty(writer.peek(path)) && isObject(writer.peek(writer.extent(path).slice(0, -1)));
      // An item of a list shows only when it is whole.
      if (!isFree || path.some(isIndex)) return;
      const certain = certainData(statement.value, statement, (keys) => isText([...path, ...keys]));
      const value = certain && lowering.data(certain);
      const fits = path.length ? value !== undefined && value !== null : isObject(value);
      return fits && !lowering.missing.size ? { path, value } : undefined;
    });
  }

  /** A fault is the finished statement's to report. */
  #attempt<T>(length: number, owner: string, lower: (lowering: Lowering) => T): T | undefined {
    let allowance = ALLOWANCE + GROWTH * length;
    const spend = (characters: number) => {
      allowance -= characters;
      if (allowance < 0) throw new Error('The sketch is too long.');
    };
    try {
      return lower(new Lowering({ vocabulary: this.#vocabulary, variables: this.#writer.variables, spend }, owner));
    } catch {
      return undefined;
    }
  }
}
