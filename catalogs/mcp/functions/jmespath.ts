import { compile, TreeInterpreter, type JSONValue } from '@jmespath-community/jmespath';
import type { FunctionContext } from '../../../src/catalog-api.js';

/** This much JSON, in characters, costs a step to pass through one part of an expression. */
const CHARACTERS_PER_STEP = 100;

const Interpreter = TreeInterpreter.constructor as new () => typeof TreeInterpreter;

/** About the length of a value as JSON. A value that holds another many times over is measured in one pass. */
function lengthOf(value: unknown, known: Map<object, number>): number {
  if (typeof value === 'string') return value.length + 2;
  if (typeof value !== 'object' || value === null) return 4;
  let length = known.get(value);
  if (length === undefined) {
    length = Object.values(value).reduce<number>((sum, item) => sum + lengthOf(item, known) + 4, 2);
    known.set(value, length);
  }
  return length;
}

/** A few characters of JMESPath can double a value again and again, so every part pays for what it gives. */
export function search(expression: string, data: unknown, { spend }: Pick<FunctionContext, 'spend'>): unknown {
  spend(expression.length);
  const known = new Map<object, number>();
  const interpreter = new Interpreter();
  const visit = interpreter.visit.bind(interpreter);
  interpreter.visit = (node, value) => {
    // It is no part of standard JMESPath, and would go on in an interpreter that does not pay.
    if (node.type === 'LetExpression') throw new Error('A JMESPath expression cannot use "let".');
    const result = visit(node, value);
    spend(1 + lengthOf(result, known) / CHARACTERS_PER_STEP);
    return result;
  };
  const result = interpreter.search(compile(expression), (data ?? null) as JSONValue);
  // A field named `constructor` finds a function, which is no data.
  return JSON.parse(JSON.stringify(result) ?? 'null');
}
