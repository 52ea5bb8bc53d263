/** What a server of your own needs to keep a conversation as the kit does: `a2ui-surface/core`. It needs no DOM. */
export type { Action, Outgoing } from './protocol/outgoing.js';
export type { Capabilities } from './protocol/versions.js';
export type { Frame, Happening } from './protocol/vouching.js';
export { History } from './session/history.js';
export { readSnapshot, writeSnapshot } from './session/snapshot.js';
export type { Snapshot } from './session/snapshot-format.js';
