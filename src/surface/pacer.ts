import type { View } from './view.js';

/** A stream has paused once no message has come for this many milliseconds. */
const PAUSE = 30;
/** However busy the stream, no change waits for longer than this. */
const LONGEST = 250;

/**
 * Much of the cost of a small change is the frame that follows it. So while messages keep coming, the surfaces that
 * are out of view gather their changes, and draw them together.
 */
export class Pacer {
  /** The views whose changes are waiting, oldest first. */
  readonly held = new Set<View>();
  #requestFlush: () => void;
  #lastMessage = 0;
  #deadline = 0;
  #timer?: ReturnType<typeof setTimeout>;
  #unseen = new WeakMap<Element, boolean>();
  /** The newest container that has been measured. It stands in for those that come after it. */
  #newest?: Element;
  #observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!this.#unseen.has(target)) this.#newest = target;
      this.#unseen.set(target, !isIntersecting);
      if (isIntersecting) this.hurry();
    }
  });

  constructor(requestFlush: () => void) {
    this.#requestFlush = requestFlush;
  }

  /** A message has come. */
  heard(): void {
    this.#lastMessage = performance.now();
  }

  watch(container: Element): void {
    this.#observer.observe(container);
  }

  /** The surface is gone, which may bring others into view. */
  forget(container: Element): void {
    this.#observer.unobserve(container);
    this.#unseen.delete(container);
    this.hurry();
  }

  /** Takes the views that have changed, and returns those to draw now. */
  due(views: View[]): View[] {
    const wait = Math.min(this.#lastMessage + PAUSE, this.#deadline) - performance.now();
    if (wait > 0) views = views.filter((view) => !(this.#mayWait(view.container) && this.held.add(view)));
    else {
      views = [...this.held, ...views];
      this.held.clear();
      this.#deadline = performance.now() + LONGEST;
    }
    clearTimeout(this.#timer);
    if (this.held.size) this.#timer = setTimeout(this.#requestFlush, wait);
    return views;
  }

  /** The next flush draws everything. */
  hurry(): void {
    this.#deadline = 0;
    if (this.held.size) this.#requestFlush();
  }

  #mayWait(container: Element): boolean | undefined {
    return (this.#unseen.get(container) ?? this.#unseen.get(this.#newest!)) && !container.matches(':focus-within');
  }
}
