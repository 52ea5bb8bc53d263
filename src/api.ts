/** The public API, and what our own add-ons need besides. As classic scripts, they get it from the `A2UI` global. */
export * from './catalog-api.js';
export * from './host-api.js';

export { AgentElement, type Body, type BodyCode } from './element/agent-element.js';
export { Conversation } from './element/conversation.js';
export { notice, spinner } from './element/notice.js';
export type { Shell } from './element/shell.js';
export { hasStored } from './element/stored.js';
export { translate } from './i18n/words.js';
export { mapValues } from './protocol/json.js';
export { actionOf } from './protocol/outgoing.js';
export { isIndex, step, type Path } from './protocol/pointer.js';
export type { Traffic } from './protocol/traffic.js';
export { useCompiler } from './render/catalogs.js';
export { ColorScheme } from './render/color-scheme.js';
export { discard, lingering } from './render/dom.js';
export { isComposing } from './render/is-composing.js';
export { Lull } from './render/lull.js';
export type { Letter } from './session/letter.js';
export { noticeOf, type Notice, type Way } from './session/notices.js';
export type { Session } from './session/session.js';
export type { EndingEntry, Entry, SurfaceEntry, TextEntry } from './session/transcript.js';
export { panelBoxStyles } from './theme/panel.js';
