import { isObject } from '../protocol/json.js';

/** JavaScript to write as it is. */
export class Code {
  constructor(readonly text: string) {}
}

/** A JavaScript expression for JSON that may hold `Code`. */
export function print(value: unknown): string {
  if (value instanceof Code) return value.text;
  if (Array.isArray(value)) return `[${value.map(print).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value).replaceAll('<', '\\u003c');
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  // Unless it is computed, this key would set the prototype.
  const printKey = (key: string) => (key === '__proto__' ? `[${print(key)}]` : print(key));
  return `{${entries.map(([key, item]) => `${printKey(key)}:${print(item)}`).join(',')}}`;
}

/** The constants of a generated file. Equal expressions share one, and a minifier inlines those used once. */
export class Constants {
  #names = new Map<string, Code>();
  #statements: string[] = [];

  add(prefix: string, expression: string): Code {
    if (!this.#names.has(expression)) this.#names.set(expression, this.declare(prefix, expression));
    return this.#names.get(expression)!;
  }

  /** A constant that is never shared. */
  declare(prefix: string, expression: string): Code {
    const name = `${prefix}${this.#statements.length}`;
    this.#statements.push(`const ${name} = ${expression};`);
    return new Code(name);
  }

  /** Completes an object that had to be declared first, as it contains itself. */
  fill(name: Code, value: object): void {
    this.#statements.push(`Object.assign(${name.text}, ${print(value)});`);
  }

  toString(): string {
    return this.#statements.join('\n');
  }
}
