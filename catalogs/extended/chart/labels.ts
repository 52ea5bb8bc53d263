/** The words on a chart's axes: short, but never the same for different things. */
import { dateFormat, numberFormat, numberStyle, type Format, type Moment } from '../formats.js';

const LONGEST = 20;
/** How much to keep of a label's start, and of the part where it differs from its like. Each is tried in turn. */
const ALLOWANCES = [
  [10, 10],
  [5, 15],
  [LONGEST, 12],
  [LONGEST, 40],
];

/** By code point, so that no character is cut in half. */
const cut = (letters: string[], length: number) =>
  letters.length > length + 1 ? `${letters.slice(0, length).join('').trimEnd()}…` : letters.join('');

/** Where labels start to differ, moved back to the start of the word if that is near. */
function parting(alike: string[][]): number {
  const [first] = alike;
  let at = 0;
  while (at < first.length && alike.every((letters) => letters[at] === first[at])) at++;
  const wordStart = first.lastIndexOf(' ', at - 1) + 1;
  return at - wordStart < 7 ? wordStart : at - 3;
}

export function shortLabels(labels: string[]): string[] {
  const groups = new Map<string, string[][]>();
  const distinct = new Set(labels);
  for (const label of distinct) {
    const letters = [...label];
    const short = cut(letters, LONGEST - 1);
    if (!groups.get(short)?.push(letters)) groups.set(short, [letters]);
  }
  for (const [head, tail] of ALLOWANCES) {
    const shortened = new Map<string, string>();
    for (const [short, alike] of groups) {
      const at = parting(alike);
      const bothParts = (letters: string[]) =>
        at <= head ? cut(letters, at + tail) : cut(letters.slice(0, at), head) + cut(letters.slice(at), tail);
      for (const letters of alike) shortened.set(letters.join(''), alike.length > 1 ? bothParts(letters) : short);
    }
    if (new Set(shortened.values()).size === distinct.size) return labels.map((label) => shortened.get(label) ?? label);
  }
  return labels;
}

/** Figures are compact, as in 1.5M, if that loses no digit of any of them. */
export function valueLabel(value: number, all: number[], format: Format, locale: string): string {
  const fewDigits = all.every((each) => Number(each.toPrecision(4)) === Number(each.toPrecision(14)));
  return numberFormat(locale, {
    ...numberStyle(format),
    notation: fewDigits ? 'compact' : 'standard',
    maximumSignificantDigits: 14,
    signDisplay: 'negative',
  }).format(value);
}

export interface DateLabels {
  full(time: number): string;
  /** Without the year or day that all the dates share. */
  short(time: number): string;
}

export function dateLabels(moments: Moment[], locale: string): DateLabels {
  const times = moments.map(({ time }) => time);
  const timed = moments.some(({ precision }) => precision === 'time');
  const anyOff = (unit: number) => timed && times.some((time) => time % unit);
  const monthly = !timed && times.every((time) => new Date(time).getUTCDate() === 1);
  const zone = timed ? {} : { timeZone: 'UTC' };
  const year = { year: 'numeric' } as const;
  const day = monthly ? ({ month: 'short' } as const) : ({ month: 'short', day: 'numeric' } as const);
  const clock: Intl.DateTimeFormatOptions = {
    ...(timed && { hour: 'numeric', minute: '2-digit' }),
    ...(anyOff(60_000) && { second: '2-digit' }),
    ...(times.length > new Set(times.map((time) => Math.floor(time / 1000))).size &&
      anyOff(1000) && { fractionalSecondDigits: 3 }),
  };
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const writer = (options: Intl.DateTimeFormatOptions) => dateFormat(locale, { ...options, ...zone }).format;
  const shared = (options: Intl.DateTimeFormatOptions) => writer(options)(first) === writer(options)(last);
  const showsDay = !timed || !shared({ ...year, ...day });
  return {
    full: writer({ ...year, ...day, ...clock }),
    short: writer({ ...(!shared(year) && year), ...(showsDay && day), ...clock }),
  };
}
