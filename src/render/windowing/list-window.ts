import { firstUnbuiltFault, UNCHECKED, type ShowsSlot } from '../../state/unbuilt-faults.js';
import type { UiNode } from '../../state/node.js';
import type { Rows } from '../../state/rows.js';
import { setAttribute } from '../dom.js';
import { instanceOf, type Instance } from '../instance.js';
import type { Services } from '../services.js';
import { LimitNote, spellCounts, WORDS } from './limit-note.js';
import { Windowing, type DrawnRow } from './windowing.js';

/** What a long list needs from the view that it is in. */
export interface ListView {
  /** Draws what has changed, now. */
  flush(): void;
  services(): Services;
  showsSlot: ShowsSlot;
}

/** Windows a long template. */
export class ListWindow {
  readonly windowing: Windowing;
  #drawn: DrawnRow[] = [];
  #note?: LimitNote;
  #heldFormBack = false;
  /** The rows around the focused one are built, so that Tab has somewhere to go. */
  #onFocus = () => this.rows.wake();

  constructor(
    readonly list: Instance,
    readonly rows: Rows,
    readonly view: ListView,
  ) {
    this.windowing = new Windowing(list.element, {
      window: rows.window,
      services: view.services,
      redraw: () => rows.wake(),
      drawWhole: (count) => {
        const { size, children } = list.node;
        rows.buildWhole(count, Math.ceil((size - 1) / children.length) || 1);
        view.flush();
      },
    });
    list.element.addEventListener('focusin', this.#onFocus);
    rows.steered = true;
    rows.wake();
  }

  /** Puts the rows in place. Returns whether there is anything new to measure. */
  arrange(nodes: UiNode[]): boolean {
    this.#drawn = nodes.flatMap((node) => {
      const element = instanceOf(node)?.element;
      return element ? { element, index: node.scope.index ?? 0 } : [];
    });
    for (const { element, index } of this.#drawn) {
      setAttribute(element, 'aria-posinset', index + 1);
      setAttribute(element, 'aria-setsize', this.rows.window.length);
    }
    const hasNews = this.windowing.arrange(this.#drawn);
    this.#noteLimits();
    return hasNews;
  }

  /** Says what a limit keeps from being shown or checked. */
  #noteLimits(): void {
    const { length, refused } = this.rows.window;
    if (!refused && !this.#heldFormBack) return this.#note?.element.remove();
    const services = this.view.services();
    const sentences = [
      refused && spellCounts('rowsRefused', length, length + refused, services),
      this.#heldFormBack && services.words(WORDS).rowsUnchecked,
    ];
    this.#note ??= new LimitNote();
    this.#note.show(this.list.element, sentences.filter(Boolean).join(' '));
  }

  /** Of the rows that are not drawn, draws the first that has an input at fault. False if it can't tell. */
  drawFault(): boolean {
    this.#heldFormBack = false;
    this.#noteLimits();
    const index = firstUnbuiltFault(this.list.node, this.rows, this.view.showsSlot);
    if (index === UNCHECKED) return false;
    if (index === undefined) return true;
    this.rows.sought = index;
    this.rows.wake();
    this.view.flush();
    return true;
  }

  /** Tells the user why a form was not sent. */
  sayUnchecked(): void {
    this.#heldFormBack = true;
    this.#noteLimits();
    const services = this.view.services();
    services.announce(services.words(WORDS).rowsUnchecked);
  }

  dispose(): void {
    this.#note?.element.remove();
    this.windowing.dispose();
    this.rows.steered = false;
    this.list.element.removeEventListener('focusin', this.#onFocus);
    for (const { element } of this.#drawn) element.ariaPosInSet = element.ariaSetSize = null;
  }
}
