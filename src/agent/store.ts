import { overLimit, SERVING_LIMITS, type ServingLimits } from './limits.js';
import type { Turn } from './turn.js';

interface Lifecycle<T> {
  inUse?(value: T): boolean;
  end?(value: T): void;
}

/** A bounded map that forgets what has been idle too long. */
export class Store<T> {
  /** In order of last use. */
  #entries = new Map<string, { value: T; timer?: ReturnType<typeof setTimeout> }>();
  #limits: ServingLimits;
  #lifecycle: Lifecycle<T>;

  constructor(limits: ServingLimits, lifecycle: Lifecycle<T> = {}) {
    this.#limits = limits;
    this.#lifecycle = lifecycle;
  }

  peek(key: string): T | undefined {
    return this.#entries.get(key)?.value;
  }

  /** Finds or creates an entry, and starts its idle time again. */
  use(key: string, create: () => T): T {
    if (!this.#entries.has(key)) {
      this.#makeRoom();
      this.#entries.set(key, { value: create() });
    }
    this.touch(key);
    return this.peek(key)!;
  }

  touch(key: string): void {
    const entry = this.#entries.get(key);
    if (!entry) return;
    clearTimeout(entry.timer);
    const expire = () => (this.#lifecycle.inUse?.(entry.value) ? this.touch(key) : this.#drop(key));
    // A longer delay overflows to zero.
    entry.timer = setTimeout(expire, Math.min(this.#limits.idleTimeout, 2 ** 31 - 1));
    entry.timer.unref?.();
    this.#entries.delete(key);
    this.#entries.set(key, entry);
  }

  clear(): void {
    for (const key of this.#entries.keys()) this.#drop(key);
  }

  #makeRoom(): void {
    if (this.#entries.size < this.#limits.conversations) return;
    for (const [key, { value }] of this.#entries) if (!this.#lifecycle.inUse?.(value)) return this.#drop(key);
    throw overLimit(503, 'conversations', this.#limits);
  }

  #drop(key: string): void {
    const { value, timer } = this.#entries.get(key)!;
    clearTimeout(timer);
    this.#entries.delete(key);
    this.#lifecycle.end?.(value);
  }
}

/** State that lasts from turn to turn, under any protocol: `const cart = perConversation(() => [])`, then `cart(turn)`. */
export function perConversation<T extends object>(
  create: (turn: Turn) => T,
  limits?: Partial<Pick<ServingLimits, 'conversations' | 'idleTimeout'>>,
): (turn: Turn) => T {
  const store = new Store<T>({ ...SERVING_LIMITS, ...limits });
  return (turn) => store.use(JSON.stringify([turn.user, turn.conversationId]), () => create(turn));
}
