import { toText } from '../../../src/catalog-api.js';
import type { Column } from './columns.js';
import type { Row } from './row.js';

const NEGATIVE_NUMBER = /^-\d+(\.\d+)?$/;
const STARTS_LIKE_FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
/** Where the list separator is a semicolon, a spreadsheet starts a cell there, even between quotes. */
const FORMULA_AFTER_SEMICOLON = /;(?="*[=+\-@])/g;

function toField(value: unknown): string {
  const text = toText(value);
  if (typeof value === 'number' || NEGATIVE_NUMBER.test(text)) return text;
  const inert = (STARTS_LIKE_FORMULA.test(text) ? `'${text}` : text).replace(FORMULA_AFTER_SEMICOLON, ";'");
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** RFC 4180, with values as they are stored. Without the byte order mark, Excel would not read it as UTF-8. */
export function toCsv(rows: Row[], columns: Column[]): string {
  const lines = [
    columns.map(({ label, key }) => toField(label || key)),
    ...rows.map(({ record }) => columns.map(({ value }) => toField(value(record)))),
  ];
  return `\ufeff${lines.map((fields) => fields.join()).join('\r\n')}\r\n`;
}
