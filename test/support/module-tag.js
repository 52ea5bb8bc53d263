import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { open, TAG } from './browser.js';
import { BASIC } from './messages.js';

/** What the module tag announces to a 1.0 agent. */
export const TAG_CATALOGS = [
  BASIC,
  'urn:a2ui-surface:extended:v1',
  'https://a2ui.org/specification/v1_0/catalogs/file_upload/catalog.json',
  'https://example.com/catalogs/hours/v1/catalog.json',
];

export const gzipped = (path) => gzipSync(readFileSync(new URL(`../..${path}`, import.meta.url)), { level: 9 }).length;

/** Opens a page that has only the module tag. `page.parts()` gives the paths of the scripts that it has fetched. */
export async function openWithTag(t, body, options) {
  const page = await open(t, body, { head: TAG, ...options });
  const parts = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .map(({ name }) => new URL(name).pathname)
        .filter((path) => path.endsWith('.js')),
    );
  const sourcesOf = (path) => JSON.parse(readFileSync(new URL(`../..${path}.map`, import.meta.url))).sources;
  return Object.assign(page, {
    parts,
    /** Whether any script fetched so far holds a source file with this in its path. */
    has: async (source) => (await parts()).flatMap(sourcesOf).some((file) => file.includes(source)),
  });
}
