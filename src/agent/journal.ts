import { randomId } from '../core.js';
import type { ServingLimits } from './limits.js';

export interface Entry {
  id?: string;
  /** JSON, on one line. */
  data: string;
  /** `data` says why a turn failed. */
  failure?: boolean;
}

/** An open stream or socket. */
export interface Listener {
  write(entry: Entry): void;
  close(): void;
}

/** A conversation's numbered output, and the clients that follow it. */
export class Journal {
  readonly listeners = new Set<Listener>();
  /** Tells this journal's ids from those of one that expired, or of an earlier run of the server. */
  #epoch = randomId().slice(0, 8);
  #kept = new Map<number, Entry & { spent: boolean; once: boolean }>();
  #first = 1;
  #next = 1;
  #length = 0;
  #limits: ServingLimits;

  constructor(limits: ServingLimits) {
    this.#limits = limits;
  }

  /** `once` marks what must not be repeated on a guess, such as words and function calls. */
  append(content: Entry, once: boolean): void {
    const entry = { ...content, id: `${this.#epoch}-${this.#next}`, once, spent: once && this.listeners.size > 0 };
    this.#kept.set(this.#next++, entry);
    this.#length += entry.data.length;
    for (const listener of this.listeners) listener.write(entry);
    while (this.#length > this.#limits.replayLength) {
      this.#length -= this.#kept.get(this.#first)!.data.length;
      this.#kept.delete(this.#first++);
    }
  }

  /** Adds a client and catches it up. Returns false, with nothing sent, if part of what it missed is gone. */
  follow(listener: Listener, lastId?: string | null): boolean {
    const [epoch, number] = lastId?.split('-') ?? [];
    const seen = epoch === this.#epoch ? Number(number) || 0 : 0;
    const [oldest] = this.listeners;
    if (this.listeners.size >= this.#limits.listeners && this.listeners.delete(oldest)) oldest.close();
    this.listeners.add(listener);
    if (seen + 1 < this.#first) return false;
    for (const [index, entry] of this.#kept) {
      if (index <= seen || (!seen && entry.spent)) continue;
      entry.spent = entry.once;
      listener.write(entry);
    }
    return true;
  }
}
