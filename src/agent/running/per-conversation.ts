import { trim } from '../../core.js';
import { SERVING_LIMITS, type ServingLimits } from '../limits.js';
import type { Turn } from '../turn.js';

/** What each `perConversation` holds for one conversation. */
export type Locals = Map<object, object>;

/** The key under which a handler's turn finds its conversation's locals. It survives `{...turn}`. */
export const LOCALS = Symbol('locals');

type ShelfLimits = Pick<ServingLimits, 'conversations' | 'idleTimeout'>;

/** Holds locals while nothing else does. Those that were put here longest ago go first. */
export class Shelf {
  #items = new Map<string, { locals: Locals; expires: number }>();
  #limits: ShelfLimits;

  constructor(limits: ShelfLimits) {
    this.#limits = limits;
  }

  take(key: string): Locals {
    this.sweep();
    const locals = this.#items.get(key)?.locals ?? new Map();
    this.#items.delete(key);
    return locals;
  }

  put(key: string, locals: Locals): void {
    const { conversations, idleTimeout } = this.#limits;
    trim(this.#items.set(key, { locals, expires: Date.now() + idleTimeout }), conversations);
  }

  sweep(): void {
    for (const [key, { expires }] of this.#items) {
      if (expires > Date.now()) return;
      this.#items.delete(key);
    }
  }
}

/**
 * Any object that lasts as long as its conversation, in this process's memory: `const cart = perConversation(() => [])`,
 * then `cart(turn)`. `limits` apply only to turns that no handler made.
 */
export function perConversation<T extends object>(
  create: (turn: Turn) => T,
  limits?: Partial<ShelfLimits>,
): (turn: Turn) => T {
  const shelf = new Shelf({ ...SERVING_LIMITS, ...limits });

  function localsOf(turn: Turn & { [LOCALS]?: () => Locals }): Locals {
    if (turn[LOCALS]) return turn[LOCALS]();
    const key = JSON.stringify([turn.user, turn.conversationId]);
    const locals = shelf.take(key);
    shelf.put(key, locals);
    return locals;
  }

  return (turn) => {
    const locals = localsOf(turn);
    if (!locals.has(shelf)) locals.set(shelf, create(turn));
    return locals.get(shelf) as T;
  };
}
