import { pageLoading } from '../render/dom.js';
import type { Session } from '../session/session.js';

/** The messages in an element's own scripts. A session is given each script once. */
export class InlineMessages {
  #element: Element;
  #session: Session;
  #given = new WeakSet<Element>();

  constructor(element: Element, session: Session) {
    this.#element = element;
    this.#session = session;
  }

  apply(): void {
    const session = this.#session;
    const scripts = [...this.#element.querySelectorAll(':scope > script[type="application/a2ui+json"]')];
    const unread = scripts.filter((script) => !this.#given.has(script));
    for (const script of unread) {
      this.#given.add(script);
      session.push(script.textContent);
    }
    if (unread.length && !session.line && !pageLoading()) session.gaps.ended();
  }
}
