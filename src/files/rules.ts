/** Which files may be added, and the words for those that may not. */
import { fill } from '../api.js';
import type { FileWords } from './words.js';

export interface FileRules {
  /** As the attribute of that name: types and extensions, with commas between. */
  accept?: string;
  /** The bytes that one file may have. */
  maxSize: number;
}

type FileFacts = Pick<File, 'name' | 'size' | 'type'>;

const UNITS = ['byte', 'kilobyte', 'megabyte', 'gigabyte'];

/** A number of bytes for people. A limit is rounded down, so that a refused file never seems to be within it. */
export function spellSize(bytes: number, locale: string, roundingMode: 'ceil' | 'floor' = 'ceil'): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), UNITS.length - 1);
  return (bytes / 1000 ** power).toLocaleString(locale, {
    style: 'unit',
    unit: UNITS[power],
    unitDisplay: power ? 'short' : 'long',
    maximumFractionDigits: power > 1 ? 1 : 0,
    roundingMode,
  });
}

const patternsOf = (accept = '') => accept.toLowerCase().match(/[^\s,]+/g) ?? [];

/** Types that some systems don't know, or know by another name: Windows calls a CSV file an Excel sheet. */
const TYPES: Record<string, string> = {
  csv: 'text/csv',
  md: 'text/markdown',
  heic: 'image/heic',
  zip: 'application/zip',
};

export function typeOf({ name, type }: FileFacts): string {
  const [, known] = Object.entries(TYPES).find(([extension]) => name.toLowerCase().endsWith(`.${extension}`)) ?? [];
  return known ?? (type || 'application/octet-stream');
}

function matches(file: FileFacts, pattern: string): boolean {
  if (pattern === '*' || pattern === '*/*') return true;
  if (!pattern.includes('/')) return file.name.toLowerCase().endsWith(pattern.replace(/^\*?\.?/, '.'));
  const types = [typeOf(file), file.type];
  return types.some((type) => (pattern.endsWith('/*') ? type.startsWith(pattern.slice(0, -1)) : type === pattern));
}

/** Types whose own names say nothing to people. */
const TYPE_NAMES: [RegExp, string][] = [
  [/^text\/plain$/, 'TXT'],
  [/wordprocessingml|msword/, 'Word'],
  [/spreadsheetml|ms-excel/, 'Excel'],
  [/presentationml|ms-powerpoint/, 'PowerPoint'],
];

/** The accepted kinds of file, as in "images or PDF". */
export function spellKinds(accept: string | undefined, words: FileWords, locale: string): string {
  const families = new Map([
    ['image/*', words.fileImages],
    ['video/*', words.fileVideos],
    ['audio/*', words.fileAudio],
    ['text/*', words.fileTexts],
  ]);
  const nameOf = (pattern: string) =>
    families.get(pattern) ??
    TYPE_NAMES.find(([type]) => type.test(pattern))?.[1] ??
    pattern.replace(/^.*[./](x-)?|\+.*$/g, '').toUpperCase();
  const names = new Set(patternsOf(accept).map(nameOf));
  return names.has('*') ? '' : new Intl.ListFormat(locale, { type: 'disjunction' }).format(names);
}

/** Why a file is refused; undefined if it isn't. */
export function refusalOf(file: FileFacts, { accept, maxSize }: FileRules, words: FileWords, locale: string) {
  const patterns = patternsOf(accept);
  if (patterns.length && !patterns.some((pattern) => matches(file, pattern)))
    return fill(words.fileWrongType, { kinds: spellKinds(accept, words, locale) });
  if (file.size > maxSize) return fill(words.fileTooLarge, { size: spellSize(maxSize, locale, 'floor') });
}
