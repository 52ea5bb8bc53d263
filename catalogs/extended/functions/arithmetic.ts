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

const toOperand = (value: unknown) => (value === undefined || value === '' ? 0 : toNumber(value));

/** Undefined if one of them is no number. */
function toDecimals(values: unknown[]): Big[] | undefined {
  const numbers = values.map(toOperand);
  return numbers.every((number) => number !== undefined) ? numbers.map((number) => new Decimal(number)) : undefined;
}

function toResult(decimal: Big | undefined): number | null {
  if (!decimal) return null;
  const exact = decimal.toNumber();
  if (!Number.isFinite(exact)) return null;
  // Adding zero turns -0 into 0.
  return Number.isInteger(exact) ? exact + 0 : decimal.prec(EXACT_DIGITS).toNumber();
}

function calculate(values: unknown[], operation: (operands: Big[]) => Big | undefined): number | null {
  const operands = toDecimals(values);
  return toResult(operands && operation(operands));
}

export const add: CatalogFunction = ({ a, b }) => calculate([a, b], ([first, second]) => first.plus(second));

export const multiply: CatalogFunction = ({ a, b }) => calculate([a, b], ([first, second]) => first.times(second));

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

/** A number in millionths, if that is exact, as it is for money and counts. */
function toMillionths(number: number): bigint | undefined {
  const millionths = Math.round(number * 1e6);
  const isExact = millionths / 1e6 === number && Math.abs(millionths) < 10 ** EXACT_DIGITS;
  return isExact ? BigInt(millionths) : undefined;
}

export const sum: CatalogFunction = ({ list, key, times }, context) => {
  const items = toRecords(list);
  context.spend(items.length);
  const readAmount = key === undefined ? (item: unknown) => item : fieldReader(toText(key));
  const readFactor = times === undefined ? () => 1 : fieldReader(toText(times));
  // It runs at each keystroke in a list, and whole numbers add up far quicker than decimals do.
  let trillionths = 0n;
  let rest = new Decimal(0);
  for (const item of items) {
    // Data from a database has null where a cell is blank.
    const amount = toOperand(readAmount(item) ?? '');
    const factor = toOperand(readFactor(item) ?? '');
    if (amount === undefined || factor === undefined) return null;
    const a = toMillionths(amount);
    const b = toMillionths(factor);
    if (a !== undefined && b !== undefined) trillionths += a * b;
    else rest = rest.plus(new Decimal(amount).times(factor));
  }
  return toResult(rest.plus(`${trillionths}e-12`));
};
