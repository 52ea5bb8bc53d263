/** Between numbers as people type them and the plain decimals of the data model. */
import { memoize, toNumber } from '../../../src/catalog-api.js';

/** The marks that a language puts between thousands and before decimals, and its own digits from 0 to 9. */
const notation = memoize((locale) => {
  const parts = new Intl.NumberFormat(locale, { numberingSystem: 'latn' }).formatToParts(1234567.8);
  const mark = (type: string) => parts.find((part) => part.type === type)?.value;
  const digits = [...new Intl.NumberFormat(locale, { useGrouping: false }).format(9876543210)].reverse().join('');
  return { group: mark('group'), decimal: mark('decimal') ?? '.', digits };
});

/** Keyboards for Arabic and Persian type these whatever the page's language. */
const OTHER_DIGITS = ['٠١٢٣٤٥٦٧٨٩', '۰۱۲۳۴۵۶۷۸۹'];

function toAscii(text: string, locale: string): string {
  const scripts = [notation(locale).digits, ...OTHER_DIGITS];
  const digitOf = (char: string) => scripts.map((digits) => digits.indexOf(char)).find((digit) => digit >= 0);
  return text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .trim()
    .replace(/\p{Nd}/gu, (char) => `${digitOf(char) ?? char}`)
    .replace(/^[−–ー]/, '-')
    .replace(/[\s'’٬]/g, ' ')
    .replace('。', '.');
}

/** Whole digits in threes, or in India's twos and a three, with one kind of mark between. */
const GROUPED = /^[1-9]\d{0,2}([., ])(?:\d{3}\1)*\d{3}$|^[1-9]\d?(?:,\d\d)+,\d{3}$/;

/** Where the decimals start; -1 if there are none. */
function findDecimalMark(digits: string, locale: string): number {
  if (digits.includes('٫')) return digits.indexOf('٫');
  const last = Math.max(digits.lastIndexOf('.'), digits.lastIndexOf(','));
  if (!GROUPED.test(digits)) return last;
  // "1,250" reads both ways, so the language decides.
  const isOnlyMark = digits.search(/\D/) === last;
  return isOnlyMark && digits[last] !== notation(locale).group ? last : -1;
}

/** The decimal that a text means, such as `1234.50` for "1.234,50"; undefined if it means none. */
export function readNumber(text: string, locale: string): string | undefined {
  const ascii = toAscii(text, locale);
  if (/e/i.test(ascii)) return toNumber(ascii) === undefined ? undefined : ascii;
  const digits = ascii.replace(/^[+-] ?/, '');
  const mark = findDecimalMark(digits, locale);
  const [whole, decimals] = mark < 0 ? [digits, ''] : [digits.slice(0, mark), digits.slice(mark + 1)];
  const isWhole = /^\d*$/.test(whole) || (GROUPED.test(whole) && !whole.includes(digits[mark]));
  if (!isWhole || !/^\d*$/.test(decimals) || !(whole || decimals)) return undefined;
  const sign = ascii.startsWith('-') ? '-' : '';
  return `${sign}${whole.replace(/\D/g, '') || '0'}${decimals && `.${decimals}`}`;
}

/** A plain decimal with the language's own mark, so that `readNumber` reads it back the same. */
export const spellNumber = (value: string, locale: string): string =>
  /^-?\d*\.\d+$/.test(value) ? value.replace('.', notation(locale).decimal) : value;
