import { checkMessage, isEmail, toNumber, toText, WIDGET_WORDS } from '../../../src/catalog-api.js';
import type { CatalogFunction, CheckWord, FunctionContext, ValidationResult } from '../../../src/catalog-api.js';
import { matches } from './regex.js';

const VALID: ValidationResult = { valid: true };

const invalid = ({ words }: FunctionContext, word: CheckWord, n?: unknown): ValidationResult => ({
  valid: false,
  message: checkMessage(words(WIDGET_WORDS), word, n),
});

const isBelow = (number: number, bound: unknown) => number < (toNumber(bound) ?? -Infinity);
const isAbove = (number: number, bound: unknown) => number > (toNumber(bound) ?? Infinity);

export const required: CatalogFunction = ({ value }, context) => {
  const given = Array.isArray(value) ? value.length > 0 : (value ?? '') !== '';
  return given ? VALID : invalid(context, 'mustBeGiven');
};

export const length: CatalogFunction = ({ value, min, max }, context) => {
  const { length } = Array.isArray(value) ? value : toText(value);
  if (isBelow(length, min)) return invalid(context, 'mustBeLonger', min);
  return isAbove(length, max) ? invalid(context, 'mustBeShorter', max) : VALID;
};

export const numeric: CatalogFunction = ({ value, min, max }, context) => {
  const number = toNumber(value);
  if (number === undefined) return invalid(context, 'mustBeNumber');
  if (isBelow(number, min)) return invalid(context, 'mustBeMore', min);
  return isAbove(number, max) ? invalid(context, 'mustBeLess', max) : VALID;
};

export const email: CatalogFunction = ({ value }, context) =>
  isEmail(toText(value)) ? VALID : { ...invalid(context, 'mustBeEmail'), code: 'INVALID_EMAIL', severity: 'error' };

export const regex: CatalogFunction = ({ value, pattern }, context) =>
  matches(toText(pattern), toText(value), context) ? VALID : invalid(context, 'mustMatch');
