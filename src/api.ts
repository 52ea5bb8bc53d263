/** What a catalog or an add-on builds on. It registers nothing, and is the `A2UI` global of the script. */
export * from './catalog/types.js';
export { copyWithin, equal, isObject, memoize, randomId, own, tryJson, type JsonObject } from './protocol/json.js';
export { escapeSegment, splitPointer } from './protocol/pointer.js';
export { isFileReference, type FileReference } from './protocol/files.js';
export { toBoolean, toList, toNumber, toText } from './state/coerce.js';
export { followItems, itemId } from './state/identity.js';
export { RowWindow } from './state/row-window.js';
export { joinPage, type Expandable } from './render/windowing/whole-page.js';
export { Windowing, type WindowOwner } from './render/windowing/windowing.js';
export * from './render/catalog-element.js';
export * from './render/services.js';
export type * from './render/upload-settings.js';
export { checkMessage, replaceMessage, type CheckWord } from './i18n/check-messages.js';
export { formatPercent } from './i18n/percent.js';
export { DEFAULT_STRINGS, WIDGET_WORDS, type Strings } from './i18n/strings.js';
export { fill, registerStrings, translate, type Vocabulary } from './i18n/words.js';
export { CheckedElement } from './inputs/checked.js';
export * from './inputs/choices.js';
export * from './inputs/email.js';
export * from './inputs/form.js';
export { InputElement } from './inputs/input.js';
export * from './inputs/text-input.js';
export { Lazy } from './loading/lazy.js';
export { anchored, exportParts, move, setAttribute } from './render/dom.js';
export * from './theme/controls.js';
export * from './theme/fields.js';
export { LazyMarkdown as Markdown } from './markdown/lazy-markdown.js';
export { isRightToLeft } from './markdown/direction.js';
export { isPlainText } from './markdown/plain.js';
export { headingStyles, markdownStyles } from './markdown/styles.js';
export * from './render/media-gate.js';
export { theme } from './theme/theme.js';
export {
  defineElement,
  registerCatalog,
  registerElements,
  useCompiler,
  type PageRegistration,
} from './render/catalogs.js';
export { AgentElement, type Body, type BodyCode } from './element/agent-element.js';
export { Conversation } from './element/conversation.js';
export { notice, spinner } from './element/notice.js';
export type { Shell } from './element/shell.js';
export { SurfaceElement } from './element/surface-element.js';
export type { CatalogRegistration } from './catalog/registry.js';
export { DEFAULT_LIMITS, type Limits } from './protocol/limits.js';
export type { ToolServer } from './protocol/tool-server.js';
export type { SurfaceAccess } from './state/access.js';
export type { Action, Outgoing } from './protocol/outgoing.js';
export type { Problem } from './protocol/problem.js';
export type { Traffic } from './protocol/traffic.js';
export type { Capabilities } from './protocol/versions.js';
export type { Session } from './session/session.js';
export type { Trace } from './state/events.js';
export type { A2uiEventMap, SurfaceEvents } from './element/events.js';
export type { Connection, Link, Protocol, Status } from './transport/connection.js';
export { ColorScheme } from './render/color-scheme.js';
export { hasStored } from './element/stored.js';
export { noticeOf, type Notice, type Way } from './session/notices.js';
export type { Letter } from './session/letter.js';
export type { EndingEntry, Entry, SurfaceEntry, TextEntry } from './session/transcript.js';
