import type { ModelMessage } from 'ai';
import type { SavedExpress } from '../express/compiler.js';

/** A tool call that waits for the user. */
export interface Approval {
  /** The id of its card. It is random and the model never learns it, so nothing that the model draws can approve. */
  surfaceId: string;
  toolName: string;
  toolCallId: string;
  /** Exactly what the card shows. */
  input: unknown;
  /** That has masks in it. The whole of it is in `turn.secrets`, under the card's id. */
  hasSecrets?: true;
}

/** What the agent keeps of a conversation, as `turn.state.modelAgent`. */
export interface Memory {
  format: 1;
  /** By whole turns, so that forgetting never parts a tool call from its result. */
  history: ModelMessage[][];
  express?: SavedExpress;
  approvals: Approval[];
  /** When the latest turns called the model. */
  calls: number[];
  /** Renderer errors since the user last spoke. */
  errors: number;
}

export function memoryOf(state: object): Memory {
  const holder = state as { modelAgent?: Memory };
  return (holder.modelAgent ??= { format: 1, history: [], approvals: [], calls: [], errors: 0 });
}
