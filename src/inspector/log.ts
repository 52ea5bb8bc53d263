import type { JsonObject } from '../api.js';

export interface LogLimits {
  entries: number;
  /** Counted as characters of JSON. */
  bytes: number;
}

export interface Entry {
  kind: 'in' | 'out' | 'error' | 'warning';
  time: number;
  /** A message's type, or a problem's code. */
  type: string;
  surfaceId?: string;
  /** The message or problem, unmasked. It is missing if it alone was over the limit. */
  json?: string;
  size: number;
}

export const bodyOf = ({ json }: Entry): JsonObject | undefined => json && JSON.parse(json);

/** The newest entries that fit the limits. */
export class Log {
  readonly entries = new Set<Entry>();
  /** How many entries have gone to make room. */
  dropped = 0;
  /** Whether it still has everything that it was given. */
  whole = true;
  #limits: () => LogLimits;
  #bytes = 0;

  constructor(limits: () => LogLimits) {
    this.#limits = limits;
  }

  add(fields: Pick<Entry, 'kind' | 'type' | 'surfaceId'>, json: string): Entry {
    const entry = { ...fields, time: Date.now(), size: 0 };
    this.entries.add(entry);
    this.rewrite(entry, json);
    return entry;
  }

  rewrite(entry: Entry, json: string): void {
    const fits = json.length <= this.#limits().bytes;
    this.#bytes += (fits ? json.length : 0) - (entry.json?.length ?? 0);
    entry.json = fits ? json : undefined;
    entry.size = json.length;
    this.whole &&= fits;
    this.trim();
  }

  trim(): void {
    const { entries, bytes } = this.#limits();
    for (const oldest of this.entries) {
      if (this.entries.size <= entries && this.#bytes <= bytes) return;
      this.entries.delete(oldest);
      this.#bytes -= oldest.json?.length ?? 0;
      this.dropped++;
      this.whole = false;
    }
  }

  clear(): void {
    this.entries.clear();
    this.#bytes = this.dropped = 0;
    this.whole = false;
  }
}
