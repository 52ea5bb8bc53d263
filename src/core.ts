/** The parts of the widget that need no DOM, for our own kit, terminal and tools. */
export * from './catalog/registry.js';
export type { Definition } from './catalog/check.js';
export * from './catalog/types.js';
export { formatPercent } from './i18n/percent.js';
export { fill, wordsFor, type Vocabulary } from './i18n/words.js';
export { A2A_EXTENSION, MIME_TYPE } from './protocol/bindings.js';
export * from './protocol/documents.js';
export { findDialect, openEnvelope, peek, unwrap, type MessageType } from './protocol/envelope.js';
export { inBasicCatalog } from './protocol/basic-dialects.js';
export {
  copyWithin,
  defined,
  equal,
  isObject,
  mapValues,
  own,
  randomId,
  walk,
  trim,
  type JsonObject,
} from './protocol/json.js';
export * from './protocol/files.js';
export { toData } from './protocol/legacy-data.js';
export * from './protocol/limits.js';
export * from './protocol/mcp.js';
export * from './protocol/outgoing.js';
export { escapeSegment, isIndex, splitPointer, startsWith, step, toPointer, type Path } from './protocol/pointer.js';
export * from './protocol/problem.js';
export { ProseReader, type ProseSink } from './protocol/prose-reader.js';
export type * from './protocol/shape.js';
export * from './protocol/traffic.js';
export * from './protocol/versions.js';
export type { VisitorFields } from './protocol/visitor.js';
export * from './session/session.js';
export * from './state/coerce.js';
export { checkComposition } from './state/composition.js';
export * from './state/engine.js';
export type * from './state/engine-core.js';
export * from './state/events.js';
export * from './state/gaps.js';
export { failsCheck } from './state/forms.js';
export type { UiNode } from './state/node.js';
export type { Surface } from './state/surface.js';
export * from './state/tree.js';
export type * from './transport/connection.js';
export { createConnection } from './transport/index.js';
export { Checker } from './catalog/check.js';
export { CatalogSchema } from './compiler/schema.js';
export * from './protocol/spell.js';
export { readMarkdown, wordsOfMarkdown, type MarkdownBlock } from './markdown/read.js';
export * from './protocol/vouching.js';
export * from './session/history.js';
export * from './session/snapshot.js';
export { dataMessageOf, messagesOf } from './session/live-surface.js';
export * from './secrets/mask.js';
export * from './secrets/places.js';
