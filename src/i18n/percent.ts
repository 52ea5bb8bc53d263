/** Nearer to none or all than this many places is the noise of floating point. */
const MOST_PLACES = 8;

const formats = new Map<string, Intl.NumberFormat>();

function percentFormat(locale: string, places: number): Intl.NumberFormat {
  const key = `${locale} ${places}`;
  const options = { style: 'percent', maximumFractionDigits: places, signDisplay: 'negative' } as const;
  const format = formats.get(key) ?? new Intl.NumberFormat(locale, options);
  formats.set(key, format);
  return format;
}

/** A share as a percentage. It gets more than `places` decimals where rounding would claim that it is none or all. */
export function formatPercent(share: number, locale: string, places = 0): string {
  const size = Math.abs(share) * 100;
  const distance = Math.min(size, Math.abs(size - 100));
  // The margin counts a tie as rounded away, whichever way the last bit fell.
  const roundsAway = (places: number) => distance < 0.5001 * 10 ** -places;
  if (!roundsAway(MOST_PLACES)) while (roundsAway(places)) places++;
  return percentFormat(locale, places).format(share);
}
