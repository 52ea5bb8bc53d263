/** What A2A 0.3 and 1.0 send, and the few questions that read the same in both. */
import type { JsonObject } from '../../protocol/json.js';
import type { Wire } from '../stream.js';

export interface Part {
  text?: string;
  data?: Wire;
  metadata?: JsonObject;
  /** 0.3 */
  file?: { name?: string; mimeType?: string; uri?: string; bytes?: string };
  /** 1.0 */
  mediaType?: string;
  filename?: string;
  url?: string;
  raw?: string;
}

export interface Message {
  messageId?: string;
  role?: string;
  parts?: Part[];
  metadata?: JsonObject;
}

export interface Artifact {
  artifactId: string;
  parts?: Part[];
}

export interface TaskStatus {
  state: string;
  message?: Message;
}

/** A message, a task, or an update to a task's status or artifacts. Only a task has an `id`. */
export interface Update extends Message {
  id?: string;
  taskId?: string;
  contextId?: string;
  status?: TaskStatus;
  final?: boolean;
  history?: Message[];
  artifacts?: Artifact[];
  artifact?: Artifact;
  append?: boolean;
  lastChunk?: boolean;
}

export const updateIn = (result: Wire): Update =>
  result.task ?? result.message ?? result.statusUpdate ?? result.artifactUpdate ?? result;

/** `TASK_STATE_INPUT_REQUIRED` gives `input-required`. */
export const stateOf = (status?: TaskStatus): string =>
  String(status?.state ?? '')
    .toLowerCase()
    .replace('task_state_', '')
    .replaceAll('_', '-');

export const isFinished = (state: string) => /^(completed|cancell?ed|failed|rejected)$/.test(state);

export const isWaiting = (state: string) => state === 'input-required' || state === 'auth-required';
