import { fill, type FileReference, type Services } from '../api.js';
import { refusalOf, type FileRules } from './rules.js';
import { transfer, UploadError } from './transfer.js';
import { FILE_WORDS } from './words.js';

/** A file that is on its way, or that was refused or failed. */
export interface Attempt {
  file: File;
  /** From 0 to 1, once it is known. */
  progress?: number;
  fault?: string;
  /** The fault may pass. */
  mayRetry?: boolean;
  /** It is there while the file is on its way. */
  running?: AbortController;
}

export interface UploadsOwner {
  services(): Services;
  /** The rules for the next file. */
  rules(): FileRules;
  /** How many more files it can take, not counting those on their way. */
  room(): number;
  arrived(reference: FileReference): void;
  changed(): void;
}

/** The files that one input or message may hold. */
export const MOST_FILES = 20;

/** Takes the user's files from picked to uploaded. The owner keeps those that have arrived. */
export class Uploads {
  attempts: Attempt[] = [];
  /** The files behind references, for their previews. */
  readonly originals = new Map<string, File>();
  #owner: UploadsOwner;

  constructor(owner: UploadsOwner) {
    this.#owner = owner;
  }

  get running(): Attempt[] {
    return this.attempts.filter(({ running }) => running);
  }

  /** Starts on these files. The faults of earlier ones have been seen by now, and go. */
  add(files: Iterable<File>): void {
    this.attempts = this.running;
    for (const file of files) {
      const attempt = { file };
      this.attempts.push(attempt);
      this.start(attempt);
      // One refusal says it for all the rest.
      if (this.attempts.length > MOST_FILES) break;
    }
  }

  start(attempt: Attempt): void {
    const { locale, words: wordsOf } = this.#owner.services();
    const words = wordsOf(FILE_WORDS);
    const isFull = this.running.length >= this.#owner.room();
    const refusal = isFull ? words.fileTooMany : refusalOf(attempt.file, this.#owner.rules(), words, locale);
    if (refusal) this.#fail(attempt, refusal, false);
    else void this.#run(attempt);
  }

  /** Cancels an upload, or dismisses a fault. */
  drop(attempt: Attempt): void {
    attempt.running?.abort();
    this.attempts = this.attempts.filter((other) => other !== attempt);
    this.#owner.changed();
  }

  dropAll(): void {
    for (const attempt of this.attempts) this.drop(attempt);
  }

  async #run(attempt: Attempt): Promise<void> {
    const services = this.#owner.services();
    const words = services.words(FILE_WORDS);
    const settings = services.uploads();
    const running = new AbortController();
    const onProgress = (share: number) => {
      attempt.progress = Number.isFinite(share) ? Math.min(Math.max(share, 0), 1) : undefined;
      this.#owner.changed();
    };
    Object.assign(attempt, { running, fault: undefined, progress: undefined });
    this.#owner.changed();
    try {
      const reference = await transfer(attempt.file, settings, { signal: running.signal, onProgress });
      if (running.signal.aborted) return;
      attempt.running = undefined;
      this.originals.set(reference.fileId, attempt.file);
      this.#owner.arrived(reference);
      this.drop(attempt);
      services.announce(fill(words.fileAdded, { name: reference.fileName }));
    } catch (error) {
      if (running.signal.aborted) return;
      settings.report(error);
      const refusal =
        error instanceof UploadError && { 413: words.fileOversized, 415: words.fileUnwanted }[error.status];
      this.#fail(attempt, refusal || words.fileFailed, !refusal);
    }
  }

  #fail(attempt: Attempt, fault: string, mayRetry: boolean): void {
    Object.assign(attempt, { running: undefined, fault, mayRetry });
    this.#owner.services().announce(`${attempt.file.name}: ${fault}`);
    this.#owner.changed();
  }
}
