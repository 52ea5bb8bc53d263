/** What a catalog builds on: `a2ui-surface/catalog`. It registers nothing. */

// Registering
export type { CatalogRegistration } from './catalog/registry.js';
export * from './catalog/types.js';
export { Lazy } from './loading/lazy.js';
export { defineElement, registerCatalog, registerElements, type PageRegistration } from './render/catalogs.js';

// Elements
export { CheckedElement } from './inputs/checked.js';
export * from './inputs/choices.js';
export * from './inputs/form.js';
export { InputElement } from './inputs/input.js';
export * from './inputs/text-input.js';
export * from './render/catalog-element.js';
export { anchored, exportParts, move, setAttribute } from './render/dom.js';
export * from './render/media-gate.js';
export * from './render/services.js';
export type * from './render/upload-settings.js';
export type { SurfaceAccess } from './state/access.js';

// Long lists
export { joinPage, type Expandable } from './render/windowing/whole-page.js';
export { Windowing, type WindowOwner } from './render/windowing/windowing.js';
export { followItems, itemId } from './state/identity.js';
export { RowWindow } from './state/row-window.js';

// Styles and Markdown
export { isRightToLeft } from './markdown/direction.js';
export { LazyMarkdown as Markdown } from './markdown/lazy-markdown.js';
export { isPlainText } from './markdown/plain.js';
export { headingStyles, markdownStyles } from './markdown/styles.js';
export * from './theme/controls.js';
export * from './theme/fields.js';
export { theme } from './theme/theme.js';

// Words
export { checkMessage, type CheckWord } from './i18n/check-messages.js';
export { formatPercent } from './i18n/percent.js';
export { DEFAULT_STRINGS, WIDGET_WORDS, type Strings } from './i18n/strings.js';
export { fill, registerStrings, type Vocabulary } from './i18n/words.js';

// Values
export * from './inputs/email.js';
export { isFileReference, type FileReference } from './protocol/files.js';
export { copyWithin, equal, isObject, memoize, own, randomId, tryJson, type JsonObject } from './protocol/json.js';
export { DEFAULT_LIMITS, type Limits } from './protocol/limits.js';
export { escapeSegment, splitPointer } from './protocol/pointer.js';
export { toBoolean, toList, toNumber, toText } from './state/coerce.js';
