import { toNumber, toText, type CatalogFunction, type JsonObject, type ValidationResult } from '../../../src/api.js';
import { matches } from './regex.js';

const result = (valid: boolean, message: string): ValidationResult => (valid ? { valid } : { valid, message });

/** A missing bound compares as false, so it lets everything through. */
const within = (number: number, { min, max }: JsonObject, noun: string) =>
  number < toNumber(min)!
    ? result(false, `Minimum ${noun} is ${min}.`)
    : result(!(number > toNumber(max)!), `Maximum ${noun} is ${max}.`);

export const required: CatalogFunction = ({ value }) =>
  result(Array.isArray(value) ? value.length > 0 : (value ?? '') !== '', 'This field is required.');

export const length: CatalogFunction = (args) =>
  within((Array.isArray(args.value) ? args.value : toText(args.value)).length, args, 'length');

export const numeric: CatalogFunction = (args) => {
  const number = toNumber(args.value);
  return number === undefined ? result(false, 'Value must be a valid number.') : within(number, args, 'value');
};

export const email: CatalogFunction = ({ value }) =>
  /^[\w.%+-]+@[a-z\d.-]+\.[a-z]{2,}$/i.test(toText(value))
    ? { valid: true }
    : {
        valid: false,
        code: 'INVALID_EMAIL',
        severity: 'error',
        message: 'Please enter a valid email address (e.g. user@example.com).',
      };

export const regex: CatalogFunction = ({ value, pattern }, context) =>
  result(matches(toText(pattern), toText(value), context), 'Value does not match required pattern.');
