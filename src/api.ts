/** What a catalog or an add-on builds on. It registers nothing, and is the `A2UI` global of the script. */
export type * from './catalog/types.js';
export { isObject, memoize, type JsonObject } from './protocol/json.js';
export { toBoolean, toList, toNumber, toText } from './state/coerce.js';
export * from './surface/catalog-element.js';
export * from './surface/services.js';
export * from './surface/strings.js';
export { ColorScheme } from './surface/color-scheme.js';
export * from './surface/controls.js';
export { isPlainText, Markdown } from './surface/markdown.js';
export { markdownStyles } from './surface/markdown-styles.js';
export * from './surface/media-gate.js';
export { theme } from './surface/theme.js';
