/**
 * Decimal arithmetic, so that 0.1 + 0.2 is 0.3. A blank counts as zero. Where there is no answer, as for a word or a
 * division by zero, the result is null, and so is every result that depends on it.
 */
import Big from 'big.js';
import { toNumber, toText, type CatalogFunction } from '../../../src/catalog-api.js';
import { fieldReader, toRecords } from '../records.js';

/** A number holds this many digits exactly. Past them is only what a quotient lost: a third of 100, times 3, is 100. */
const EXACT_DIGITS = 15;
/** Enough that even a tiny quotient has every digit that a number can hold. */
const QUOTIENT_DECIMALS = 40;

const Decimal = Big();
Decimal.DP = QUOTIENT_DECIMALS;

const isBlank = (value: unknown) => value === undefined || value === '';

/** Undefined if one of them is no number. */
function toDecimals(values: unknown[]): Big[] | undefined {
  const numbers = values.map((value) => (isBlank(value) ? 0 : toNumber(value)));
  return numbers.every((number) => number !== undefined) ? numbers.map((number) => new Decimal(number)) : undefined;
}

function toResult(decimal: Big | undefined): number | null {
  if (!decimal) return null;
  const exact = decimal.toNumber();
  if (!Number.isFinite(exact)) return null;
  // Adding zero turns -0 into 0.
  return Number.isInteger(exact) ? exact + 0 : decimal.prec(EXACT_DIGITS).toNumber();
}

const total = (terms: Big[]) => terms.reduce((sum, term) => sum.plus(term), new Decimal(0));

const product = (factors: Big[]) => factors.reduce((result, factor) => result.times(factor), new Decimal(1));

function calculate(values: unknown[], operation: (operands: Big[]) => Big | undefined): number | null {
  const operands = toDecimals(values);
  return toResult(operands && operation(operands));
}

export const add: CatalogFunction = ({ a, b }) => calculate([a, b], total);

export const multiply: CatalogFunction = ({ a, b }) => calculate([a, b], product);

export const subtract: CatalogFunction = ({ a, b }) => calculate([a, b], ([first, second]) => first.minus(second));

/** The quotient keeps every digit that a number can, for the sake of what is done with it next. */
export const divide: CatalogFunction = ({ a, b }) => {
  const [dividend, divisor] = toDecimals([a, b]) ?? [];
  if (!divisor || divisor.eq(0)) return null;
  const quotient = dividend.div(divisor).toNumber();
  return Number.isFinite(quotient) ? quotient + 0 : null;
};

/** Halves go away from zero, as on a bill. */
export const round: CatalogFunction = ({ value, decimals }) => {
  const places = Math.trunc(toNumber(decimals) ?? 0);
  return calculate([value], ([number]) => number.round(places, Big.roundHalfUp));
};

export const sum: CatalogFunction = ({ list, key, times }, context) => {
  const items = toRecords(list);
  context.spend(items.length);
  const readers = [
    key === undefined ? (item: unknown) => item : fieldReader(toText(key)),
    ...(times === undefined ? [] : [fieldReader(toText(times))]),
  ];
  // Data from a database has null where a cell is blank.
  const rows = items.map((item) => toDecimals(readers.map((read) => read(item) ?? '')));
  return rows.every((row) => row !== undefined) ? toResult(total(rows.map(product))) : null;
};
