import type { Need } from '../loading/lazy.js';
import type { JsonObject } from '../protocol/json.js';
import type { Outgoing } from '../protocol/outgoing.js';
import type { Traffic } from '../protocol/traffic.js';
import type { Emit, Trace } from './events.js';
import type { PendingPress, Press } from './presses.js';
import type { Surface, SurfaceOwner } from './surface.js';

/** Where a message comes from. */
export interface Sender {
  /** The `Environment` in which the user acted. */
  origin?: object;
  press?: Press;
  /** An action's `userMessage`, which only 1.0 has on the wire. */
  words?: string;
  /** The id under which it was sent before. */
  id?: string;
}

export interface EngineHost {
  emit: Emit;
  /** Takes a message to the agent. Resolves to whether it arrived, and never rejects. */
  deliver(message: Outgoing, metadata?: JsonObject, sender?: Sender): Promise<boolean>;
  /** The action that a control has on its way, or that has failed. */
  pending?(control: string): PendingPress | undefined;
  /** The locale for functions that the agent calls. */
  locale(): string;
  observe?(traffic: Traffic): void;
  /** Fetches a catalog that is only offered. */
  need?: Need;
}

/** What the engine's own helpers see of it. */
export interface EngineCore extends SurfaceOwner {
  readonly host: EngineHost;
  readonly surfaces: Map<string, Surface>;
  readonly replaying: boolean;
  emit: Emit;
  trace(trace: Omit<Trace, 'rendererVersion'>): void;
  endReplay(): void;
}
