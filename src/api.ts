/** What a catalog or an add-on builds on. It registers nothing, and is the `A2UI` global of the script. */
export type * from './catalog/types.js';
export { isObject, memoize, type JsonObject } from './protocol/json.js';
export { toBoolean, toList, toNumber, toText } from './state/coerce.js';
export * from './surface/catalog-element.js';
export * from './surface/services.js';
export * from './surface/strings.js';
