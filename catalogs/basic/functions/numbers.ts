import {
  toBoolean,
  toNumber,
  toText,
  type CatalogFunction,
  type FunctionContext,
  type JsonObject,
} from '../../../src/catalog-api.js';
import { intl } from './intl.js';

function format({ value, decimals, grouping }: JsonObject, context: FunctionContext, currency?: string): string {
  const number = toNumber(value);
  const digits = toNumber(decimals);
  if (number === undefined) return '';
  const options: Intl.NumberFormatOptions = {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    // What rounds to zero has no minus sign.
    signDisplay: 'negative',
    // Left unset, grouping follows the locale: Spanish and Polish don't group four digits.
    useGrouping: toBoolean(grouping ?? true) && undefined,
    ...(currency && { style: 'currency', currency }),
  };
  return intl(Intl.NumberFormat, options, context).format(number);
}

export const formatNumber: CatalogFunction = (args, context) => format(args, context);

export const formatCurrency: CatalogFunction = (args, context) => {
  const currency = toText(args.currency).trim();
  if (/^[a-z]{3}$/i.test(currency)) return format(args, context, currency);
  // A symbol such as "$" stands before the amount, and a code that has not arrived yet leaves the amount alone.
  const amount = format({ ...args, decimals: args.decimals ?? 2 }, context);
  return amount && `${currency}\u00a0${amount}`.trim();
};

export const pluralize: CatalogFunction = (args, context) => {
  const count = toNumber(args.value);
  const form =
    count === undefined
      ? undefined
      : ([args.zero, args.one, args.two][count] ?? args[intl(Intl.PluralRules, {}, context).select(count)]);
  return toText(form ?? args.other);
};
