import type { Limits } from '../protocol/limits.js';

/** Stores a file, and resolves to the id by which the agent can find it. `onProgress` takes 0 to 1. */
export type Upload = (file: File, options: { signal: AbortSignal; onProgress(share: number): void }) => Promise<string>;

/** What the page has said about the user's files. */
export interface UploadSettings {
  upload?: Upload;
  url?: string;
  fetch?: typeof fetch;
  withCredentials?: boolean;
  limits: Limits;
  /** Tells the page why an upload failed. */
  report(error: unknown): void;
}
