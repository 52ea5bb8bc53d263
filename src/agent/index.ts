/** The agent's end: serving, the model's instructions, and A2UI Express. */
export { createHandler, type Handler } from './serving/handler.js';
export type { HandlerOptions } from './serving/hub.js';
export { SERVING_LIMITS, type ServingLimits } from './limits.js';
export { memoryStore } from './stores/memory-store.js';
export { perConversation } from './running/per-conversation.js';
export type * from './stores/store.js';
export type * from './turn.js';
export type { AgentMessage, ComponentJson, TextPiece } from './output.js';
export { ExpressCompiler, type ExpressOptions, type SavedExpress } from './express/compiler.js';
export { ExpressError, type Fault } from './express/fault.js';
export { defineMacro, type Expansion, type Macro, type MacroDefinition, type MacroScope } from './express/macro.js';
