/** Reads the numbers that agents write as text, such as "10,000.00", "1.234,5", "$12", "3 kg" or "1.2k". */
import { toNumber } from '../../src/catalog-api.js';

const LONGEST = 40;
/** A sign and a currency in either order, the digits, and a unit. */
const WRITTEN = /^([+−-]?)([A-Z]{0,3}\p{Sc}|[A-Z]{3}\s)?\s?([+−-]?)(\d(?:[\d.,'’\s]*\d)?|[.,]\d+)\s?([^\d.,]{0,8})$/u;
const WITH_POINT = /^(?:\d*|[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3}|(?:[,'’\s]\d{3})+))(?:\.\d+)?$/;
const WITH_COMMA = /^(?:\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,\d+)?$/;
const POWERS: Record<string, number> = { '': 0, k: 3, K: 3, M: 6, B: 9, bn: 9 };

interface Written {
  negative: boolean;
  currency: string;
  digits: string;
  suffix: string;
}

function split(value: unknown): Written | undefined {
  const parts = typeof value === 'string' && value.length <= LONGEST && WRITTEN.exec(value.trim());
  if (!parts) return undefined;
  const [, outerSign, currency = '', innerSign, digits, suffix] = parts;
  return { negative: /[−-]/.test(outerSign + innerSign), currency, digits, suffix };
}

/** Whether suffixes stand for thousands and millions, as in 900, 1.2k and 3M. One alone, or a B, may be a unit. */
const areMagnitudes = (suffixes: string[]) =>
  suffixes.length > 1 &&
  suffixes.every((suffix) => Object.hasOwn(POWERS, suffix)) &&
  suffixes.some((suffix) => /[kKM]/.test(suffix));

/** Gives undefined for what is not a number. */
export type NumberReader = (value: unknown) => number | undefined;

/** The values of a column are read alike, as only its neighbours tell whether "1,200" is more than a thousand. */
export function numberReader(values: unknown[]): NumberReader {
  const texts = values.map(split).filter((text) => text !== undefined);
  const suffixes = new Set(texts.map(({ suffix }) => suffix));
  if (values.some((value) => typeof value === 'number')) suffixes.add('');
  const isScaled = areMagnitudes([...suffixes]);
  const unitOf = ({ currency, suffix }: Written) => (isScaled ? currency : currency + suffix);
  const hasOneUnit = new Set(texts.map(unitOf).filter(Boolean)).size <= 1;
  const commaLead = ({ digits }: Written) => Number(WITH_COMMA.test(digits)) - Number(WITH_POINT.test(digits));
  const decimalComma = texts.reduce((lead, text) => lead + commaLead(text), 0) > 0;

  return (value) => {
    const written = split(value);
    if (!written) return toNumber(value);
    const { negative, digits, suffix } = written;
    if (!hasOneUnit && unitOf(written)) return undefined;
    const [withComma, withPoint] = [WITH_COMMA.test(digits), WITH_POINT.test(digits)];
    if (!withComma && !withPoint) return undefined;
    const isComma = withComma && (decimalComma || !withPoint);
    const plain = isComma ? digits.replace(/[^\d,]/g, '').replace(',', '.') : digits.replace(/[^\d.]/g, '');
    return Number(`${negative ? '-' : ''}${plain}e${isScaled ? POWERS[suffix] : 0}`);
  };
}
