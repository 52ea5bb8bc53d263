import { readdirSync, readFileSync } from 'node:fs';

const PACKAGE = new URL('../../node_modules/@a2ui/web_core/src/', import.meta.url);

/** A JSON file of the official SDK, such as `v1_0/schemas/common_types.json`. */
export const officialJson = (path) => JSON.parse(readFileSync(new URL(path, PACKAGE), 'utf8'));

/** The official basic examples of `v0_9` or `v1_0`, as `{file, messages}`. */
export function officialExamples(version) {
  const folder = `${version}/schemas/catalogs/basic/examples/`;
  return readdirSync(new URL(folder, PACKAGE)).map((file) => ({
    file,
    messages: officialJson(folder + file).messages,
  }));
}
