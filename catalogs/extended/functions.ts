import type { CatalogFunction } from '../../src/catalog-api.js';
import { append, batch, remove, set } from './functions/actions.js';
import { add, divide, multiply, round, subtract, sum } from './functions/arithmetic.js';
import { atLeast, atMost, choose, contains, count, equals, greaterThan, lessThan } from './functions/logic.js';

export const functions: Record<string, CatalogFunction> = {
  equals,
  lessThan,
  greaterThan,
  atMost,
  atLeast,
  contains,
  count,
  if: choose,
  add,
  subtract,
  multiply,
  divide,
  round,
  sum,
  set,
  append,
  remove,
  batch,
};
