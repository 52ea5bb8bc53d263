/** Reads the numbers that agents write as text, such as "10,000.00", "1.234,5", "$12" or "3 kg". */
import { toNumber } from '../../src/catalog-api.js';

const LONGEST = 40;
/** A sign and a currency in either order, the digits, and a unit. */
const WRITTEN = /^([+−-]?)([A-Z]{0,3}\p{Sc}|[A-Z]{3}\s)?\s?([+−-]?)(\d(?:[\d.,'’\s]*\d)?|[.,]\d+)\s?([^\d.,]{0,8})$/u;
const WITH_POINT = /^(?:\d*|[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3}|(?:[,'’\s]\d{3})+))(?:\.\d+)?$/;
const WITH_COMMA = /^(?:\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,\d+)?$/;

function split(value: unknown) {
  const parts = typeof value === 'string' && value.length <= LONGEST && WRITTEN.exec(value.trim());
  if (!parts) return undefined;
  const [, outerSign, currency = '', innerSign, digits, unit] = parts;
  return { negative: /[−-]/.test(outerSign + innerSign), digits, unit: currency + unit };
}

export interface NumberReader {
  /** Undefined for what is not a number. */
  read(value: unknown): number | undefined;
  /** What the texts are written with, such as "$" or "kg". Empty if they have no unit, or do not agree on one. */
  unit: string;
}

/** The values of a column are read alike, as only its neighbours tell whether "1,200" is more than a thousand. */
export function numberReader(values: unknown[]): NumberReader {
  const units = new Set<string>();
  let commaLead = 0;
  for (const value of values) {
    const written = split(value);
    if (!written) continue;
    if (written.unit) units.add(written.unit);
    commaLead += Number(WITH_COMMA.test(written.digits)) - Number(WITH_POINT.test(written.digits));
  }
  const unit = units.size === 1 ? [...units][0] : '';
  const decimalComma = commaLead > 0;

  function read(value: unknown): number | undefined {
    const written = split(value);
    if (!written) return toNumber(value);
    const { negative, digits } = written;
    if (written.unit && written.unit !== unit) return undefined;
    const [withComma, withPoint] = [WITH_COMMA.test(digits), WITH_POINT.test(digits)];
    if (!withComma && !withPoint) return undefined;
    const isComma = withComma && (decimalComma || !withPoint);
    const size = Number(isComma ? digits.replace(/[^\d,]/g, '').replace(',', '.') : digits.replace(/[^\d.]/g, ''));
    return negative ? -size : size;
  }
  return { read, unit };
}
