/** What a page or an app that holds the element may name. */
export type { A2uiEventMap, SurfaceEvents } from './element/events.js';
export { SurfaceElement } from './element/surface-element.js';
export type { Action, Outgoing } from './protocol/outgoing.js';
export type { Problem } from './protocol/problem.js';
export type { ToolServer } from './protocol/tool-server.js';
export type { Capabilities } from './protocol/versions.js';
export type { Trace } from './state/events.js';
export type { Connection, Delivery, Failure, Link, Protocol, Status } from './transport/connection.js';
