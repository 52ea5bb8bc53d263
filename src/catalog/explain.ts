/** Words for what a value should have been. */
import { quote } from '../protocol/problem.js';
import type { Kind, Validator } from '../protocol/shape.js';

export const EXPECTED: Partial<Record<Kind, string>> = {
  string: 'a string, binding or call',
  number: 'a number, binding or call',
  boolean: 'a boolean, binding or call',
  list: 'a list of strings, binding or call',
  children: 'a list of ids or a template',
  child: 'the id of a component',
};

/** Says why a validator has just refused a value, to follow that value's name. */
export function explain({ errors }: Validator, kind?: Kind): string {
  const [{ keyword, params, instancePath }] = errors!;
  const detail = Object.values(params).at(-1);
  const ofWhole = kind && !instancePath ? EXPECTED[kind] : undefined;
  switch (keyword) {
    case 'required':
      return `needs ${quote(detail)}`;
    case 'type':
      return `must be ${ofWhole ?? `of type ${[detail].flat().join(' or ')}`}`;
    case 'enum':
      return `must be one of: ${(detail as unknown[]).join(', ')}`;
    default:
      return `breaks the rule ${keyword}: ${quote(detail)}`;
  }
}
