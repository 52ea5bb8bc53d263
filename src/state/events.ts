import type { JsonObject } from '../protocol/json.js';
import type { Action, Outgoing } from '../protocol/outgoing.js';
import type { Problem } from '../protocol/problem.js';

export const RENDERER_VERSION = '0.2.0';

/** A record for monitoring. It holds names and codes, and no user data. */
export interface Trace {
  direction: 'in' | 'out' | 'local';
  rendererVersion: string;
  protocolVersion?: string;
  catalogId?: string;
  surfaceId?: string;
  messageType?: string;
  errors?: Pick<Problem, 'code' | 'severity'>[];
  actionName?: string;
  policy?: { kind: 'media' | 'link'; decision: 'allowed' | 'blocked' };
}

export interface EngineEvents {
  action: Action;
  send: Outgoing & { metadata?: JsonObject };
  error: Problem;
  /** Pieces with the same `id` are one message. One with `replace` takes the place of the text so far. */
  text: { text: string; id?: string; replace?: true };
  'surface-change': { surfaceId: string; change: 'created' | 'deleted' };
  trace: Trace;
}

/** Returns false if a listener cancelled. `origin` is the `Environment` in which the user acted. */
export type Emit<Events = EngineEvents> = <Type extends keyof Events>(
  type: Type,
  detail: Events[Type],
  origin?: object,
) => boolean;
