import { toText, type CatalogFunction } from '../../../src/catalog-api.js';
import { intl } from './intl.js';

const ISO =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:[.,](\d+))? ?(?:(Z)|([+-](?:[01]\d|2[0-3])):?([0-5]\d)?)?)?$/i;
/** Quoted text, or a run of one letter. */
const FIELD = /''|'((?:''|[^'])*)'?|([a-zA-Z])\2*/g;

/** Formats by a Unicode TR35 pattern. Fields print as written, with no time zone conversion. */
export const formatDate: CatalogFunction = ({ value, format }, context) => {
  const [, day, time = '00:00', seconds = ':00', fraction = '', utc, zoneHours, zoneMinutes = '00'] =
    ISO.exec(typeof value === 'string' ? value.trim() : '') ?? [];
  const written = `${day}T${time}${seconds}`;
  const date = new Date(`${written}Z`);
  // Date turns 31 April into 1 May.
  if (!day || !date.toJSON()?.startsWith(written)) return '';

  const pattern = toText(format) || 'yyyy-MM-dd';
  const offset = zoneHours ? `${zoneHours}:${zoneMinutes}` : utc ? 'Z' : '';
  if (pattern === 'ISO') return new Date(`${written}.${fraction.padEnd(3, '0').slice(0, 3)}${offset || 'Z'}`).toJSON();
  context.spend(pattern.length * 10);

  const formatter = (options: Intl.DateTimeFormatOptions) =>
    intl(Intl.DateTimeFormat, { ...options, timeZone: 'UTC', calendar: 'gregory' }, context);
  const part = (type: string, options: Intl.DateTimeFormatOptions) =>
    formatter(options)
      .formatToParts(date)
      .find((part) => part.type === type)?.value ?? '';
  const hasDay = /d/i.test(pattern.replace(/'.*?'/gs, ''));
  const hours = date.getUTCHours();

  return pattern.replace(FIELD, (field, quoted: string | undefined, letter: string | undefined) => {
    if (!letter) return quoted?.replaceAll("''", "'") ?? "'";
    const { length } = field;
    const pad = (number: number) => String(number).padStart(length, '0');
    const width = length === 4 ? 'long' : length === 5 ? 'narrow' : 'short';
    // Y, D, A and ddd are read as other date libraries mean them, since that is what a model that writes them wants.
    switch (letter) {
      case 'y':
      case 'Y':
        return pad(date.getUTCFullYear() % (length === 2 ? 100 : 1e4));
      case 'M':
      case 'L': {
        if (length < 3) return pad(date.getUTCMonth() + 1);
        // Many languages inflect a month beside a day. Others give a bare number there, which is not a name.
        const inflected = letter === 'M' && hasDay ? part('month', { month: width, day: 'numeric' }) : '';
        return /\p{L}/u.test(inflected) ? inflected : formatter({ month: width }).format(date);
      }
      case 'd':
      case 'D':
      case 'E':
      case 'c':
        return length < 3 && /d/i.test(letter) ? pad(date.getUTCDate()) : formatter({ weekday: width }).format(date);
      case 'a':
      case 'A':
        return part('dayPeriod', { hour: 'numeric', hour12: true });
      case 'H':
        return pad(hours);

      case 'h':
        return pad(hours % 12 || 12);

      case 'm':
        return pad(date.getUTCMinutes());
      case 's':
        return pad(date.getUTCSeconds());
      case 'S':
        return fraction.padEnd(length, '0').slice(0, length);
      case 'z':
      case 'Z':
      case 'X':
      case 'x':
        return offset;
    }
    return field;
  });
};
