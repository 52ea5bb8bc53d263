/** Between ISO 8601 in the data model and the values of native date and time inputs, which have no zone. */

export type InputType = 'date' | 'time' | 'datetime-local';

const ISO = /^(\d{4}-\d\d-\d\d)?[T ]?(?:(\d\d:\d\d)(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?$/i;

const pad = (value: number) => String(Math.floor(value)).padStart(2, '0');

/** The date and time of an ISO string. An instant, which has both and a zone, is read on the user's clock. */
function read(iso: string, type: InputType) {
  const [, date = '', time = '', zone = ''] = ISO.exec(iso) ?? [];
  // Date would turn the 31st of April into the 1st of May.
  if (date && !new Date(date).toJSON()?.startsWith(date)) return { date: '', time: '', zone };
  const instant = new Date(`${date}T${time}${zone}`);
  // A date alone stays as written: midnight UTC is the usual way to send one.
  if (!date || !zone || type === 'date' || isNaN(+instant)) return { date, time, zone };
  const local = new Date(+instant - instant.getTimezoneOffset() * 60_000).toISOString();
  return { date: local.slice(0, 10), time: local.slice(11, 16), zone };
}

/** What the input shows for an ISO string. `timeIfNone` completes a bare date. */
export function toInput(iso: string, type: InputType, timeIfNone = '00:00'): string {
  const { date, time } = read(iso, type);
  return type === 'time' ? time : type === 'date' ? date : date && `${date}T${time || timeIfNone}`;
}

/** The ISO string for what the user entered. If the value that it replaces had a zone, so does this. */
export function fromInput(entered: string, type: InputType, replaced: string): string {
  if (!entered || type === 'date') return entered;
  const { date, zone } = read(replaced, type);
  if (type === 'time' && !(date && zone)) return zone ? `${entered}:00${zone}` : entered;
  const local = `${type === 'time' ? `${date}T${entered}` : entered}:00`;
  if (!zone) return local;
  const offset = new Date(local).getTimezoneOffset();
  return `${local}${offset > 0 ? '-' : '+'}${pad(Math.abs(offset) / 60)}:${pad(Math.abs(offset) % 60)}`;
}

/** Whether an input's value has a year of fewer than four digits, which the input pads with zeros. */
export const hasShortYear = (entered: string): boolean => /^0\d{3}-/.test(entered);

/** An input's value in the user's language. */
export function spellInput(value: string, type: InputType, locale: string): string {
  const complete = { date: `${value}T00:00`, time: `1970-01-01T${value}`, 'datetime-local': value }[type];
  return new Date(`${complete}Z`).toLocaleString(locale, {
    timeZone: 'UTC',
    ...(type !== 'time' && { dateStyle: 'medium' }),
    ...(type !== 'date' && { timeStyle: 'short' }),
  });
}
