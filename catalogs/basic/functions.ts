import { toBoolean, toText, type CatalogFunction } from '../../src/catalog-api.js';
import { formatDate } from './functions/format-date.js';
import { formatString } from './functions/format-string.js';
import { formatCurrency, formatNumber, pluralize } from './functions/numbers.js';
import { email, length, numeric, regex, required } from './functions/validators.js';

export const functions: Record<string, CatalogFunction> = {
  required,
  regex,
  length,
  numeric,
  email,
  formatString,
  formatNumber,
  formatCurrency,
  formatDate,
  pluralize,
  openUrl: ({ url }, context) => context.navigate(toText(url)),
  and: ({ values }) => [values].flat().every(toBoolean),
  or: ({ values }) => [values].flat().some(toBoolean),
  not: ({ value }) => !toBoolean(value),
  /** Only the v0.9 minimal catalog has this one. */
  capitalize: ({ value }, { locale }) => toText(value).replace(/^./u, (first) => first.toLocaleUpperCase(locale)),
};
