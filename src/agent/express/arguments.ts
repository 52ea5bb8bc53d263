import { quote } from '../../core.js';
import type { Call, Expression } from './parser.js';
import type { Word } from './vocabulary.js';

export type Signature = Pick<Word, 'name' | 'parameters' | 'positional' | 'shape'>;

/** The signature of something built in. Its first `required` parameters must be given. */
export const builtIn = (name: string, required: number, ...parameters: string[]): Signature => ({
  name,
  parameters,
  positional: parameters.length,
  shape: { required: parameters.slice(0, required) },
});

const describe = ({ name, parameters, shape }: Signature) =>
  `${name}(${parameters.map((key) => (shape.required?.includes(key) ? key : `${key}?`)).join(', ')})`;

/** Matches arguments to parameters. `extra` names may be given too, and null counts as left out. */
export function bind(signature: Signature, args: Call['args'], extra: string[] = []): Map<string, Expression> {
  const { parameters, positional, shape } = signature;
  const fail = (problem: string) => new Error(`${signature.name} ${problem}. It is ${describe(signature)}.`);
  const bound = new Map<string, Expression>();
  let position = 0;
  for (const { name, value } of args) {
    const key = name ?? (position < positional ? parameters[position++] : undefined);
    if (value.type === 'skip') continue;
    if (key === undefined) throw fail('has too many arguments');
    if (!parameters.includes(key) && !extra.includes(key)) throw fail(`has no argument ${quote(key)}`);
    if (value.type === 'literal' && value.value === null && !shape.required?.includes(key)) continue;
    if (bound.has(key)) throw fail(`got "${key}" twice`);
    bound.set(key, value);
  }
  const missing = shape.required?.find((key) => !bound.has(key));
  if (missing) throw fail(`needs "${missing}"`);
  return bound;
}
