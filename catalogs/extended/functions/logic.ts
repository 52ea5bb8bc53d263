/** Questions about values. Inputs write texts and lists of texts, so `"2"`, `["2"]` and `2` count as the same. */
import {
  equal,
  toBoolean,
  toNumber,
  toText,
  type CatalogFunction,
  type FunctionContext,
} from '../../../src/catalog-api.js';

const ISO_DAY = /^\d{4}-\d\d-\d\d/;

/** A picker writes its one choice as a list. */
const unlisted = (value: unknown) => (Array.isArray(value) && value.length <= 1 ? value[0] : value);

const isContainer = (value: unknown) => typeof value === 'object' && value !== null;

function same(first: unknown, second: unknown, context: FunctionContext): boolean {
  const [a, b] = [unlisted(first), unlisted(second)];
  if (isContainer(a) && isContainer(b)) {
    context.spend(toText(a).length / 20);
    return equal(a, b);
  }
  if (isContainer(a) || isContainer(b)) return false;
  // Two texts are compared as written: the postcodes "01234" and "1234" differ.
  if (typeof a === 'number' || typeof b === 'number') return toNumber(a) === toNumber(b);
  // A box that was never ticked has no value yet.
  if (typeof a === 'boolean' || typeof b === 'boolean') return toText(a ?? false) === toText(b ?? false);
  return toText(a) === toText(b);
}

/** An ISO date as a time. One with no zone is on the user's clock, with or without a time of day. */
const toInstant = (iso: string) => Date.parse(iso.length === 10 ? `${iso}T00:00` : iso);

/** Negative if `a` comes first, zero if they are level, and NaN if they have no order, as when one is blank. */
function order(first: unknown, second: unknown): number {
  const [a, b] = [unlisted(first), unlisted(second)];
  const [x, y] = [toNumber(a), toNumber(b)];
  if (x !== undefined || y !== undefined) return (x ?? NaN) - (y ?? NaN);
  if (typeof a !== 'string' || typeof b !== 'string' || !a || !b) return NaN;
  if (ISO_DAY.test(a) && ISO_DAY.test(b)) return toInstant(a) - toInstant(b);
  return Number(a > b) - Number(a < b);
}

export const equals: CatalogFunction = ({ a, b }, context) => same(a, b, context);
export const lessThan: CatalogFunction = ({ a, b }) => order(a, b) < 0;
export const greaterThan: CatalogFunction = ({ a, b }) => order(a, b) > 0;
export const atMost: CatalogFunction = ({ a, b }) => order(a, b) <= 0;
export const atLeast: CatalogFunction = ({ a, b }) => order(a, b) >= 0;

/** A text is searched without regard to case, as a filter box would. */
export const contains: CatalogFunction = ({ value, item }, context) => {
  if (Array.isArray(value)) return value.some((each) => same(each, item, context));
  const lower = (text: unknown) => toText(text).toLocaleLowerCase(context.locale);
  return !isContainer(value) && lower(value).includes(lower(unlisted(item)));
};

export const count: CatalogFunction = ({ list }) => {
  if (Array.isArray(list)) return list.length;
  return isContainer(list) ? Object.keys(list).length : [...toText(list)].length;
};

/** Only the chosen branch is worked out, so the other one changes nothing and asks the agent nothing. */
export const choose: CatalogFunction = Object.assign(
  (args: { condition: unknown; then?: () => unknown; else?: () => unknown }) =>
    toBoolean(args.condition) ? args.then?.() : args.else?.(),
  { lazy: ['then', 'else'] },
);
