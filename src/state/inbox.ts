import type { AllowedCatalogs } from '../catalog/registry.js';
import type { Need } from '../loading/lazy.js';
import { namedCatalogs } from '../protocol/named-catalogs.js';

/** Keeps messages in order while one waits for a catalog, be it one that is yet to register or one that is fetched. */
export class Inbox {
  #waiting = new Set<{ work(): void; message: unknown }>();
  #catalogs: AllowedCatalogs;
  #need: Need;

  constructor(catalogs: AllowedCatalogs, need: Need) {
    this.#catalogs = catalogs;
    this.#need = need;
  }

  /** Runs `work` after all that came before it, and once the catalogs that `message` names are there. Usually now. */
  add(work: () => void, message?: unknown): void {
    if (!this.#waiting.size && this.#hasCatalogsFor(message)) work();
    else this.#waiting.add({ work, message });
  }

  /** Goes on with whatever can. */
  drain = (): void => {
    for (const entry of this.#waiting) {
      if (!this.#hasCatalogsFor(entry.message)) return;
      this.#waiting.delete(entry);
      entry.work();
    }
  };

  clear(): void {
    this.#waiting.clear();
  }

  #hasCatalogsFor(message: unknown): boolean {
    if (!this.#catalogs.ready) return false;
    const { offers } = this.#catalogs.registry;
    if (!offers.size) return true;
    const missing = [...namedCatalogs(message)].flatMap((id) => offers.get(id) ?? []);
    return missing.filter(({ code }) => !this.#need(code, this.drain)).length === 0;
  }
}
