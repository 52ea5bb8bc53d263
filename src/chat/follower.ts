import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** This many pixels from the end still counts as the end. */
const SLACK = 24;

/**
 * Keeps a growing list scrolled to its end for as long as the reader stays there. It measures once a frame at most,
 * after layout, so adding content never forces a reflow.
 */
export class Follower implements ReactiveController {
  following = true;
  /** Whether there is content below what is shown. */
  behind = false;
  /** Following stops where the top of this would leave the view. */
  keep?: HTMLElement;
  #host: ReactiveControllerHost;
  #scroller?: HTMLElement;
  #sizes?: ResizeObserver;
  #top = 0;
  /** The box was hidden or moved, which makes a browser forget its scroll position. */
  #displaced = false;

  constructor(host: ReactiveControllerHost) {
    (this.#host = host).addController(this);
  }

  /** The scroller's children are its content. It may be called after every render. */
  watch(scroller: HTMLElement | null): void {
    if (!scroller || scroller === this.#scroller) return;
    this.hostDisconnected();
    this.#scroller = scroller;
    scroller.addEventListener('scroll', this.#onScroll);
    this.#sizes = new ResizeObserver(() => this.#onResize());
    for (const box of [scroller, ...scroller.children]) this.#sizes.observe(box);
  }

  hostDisconnected(): void {
    this.#sizes?.disconnect();
    this.#scroller?.removeEventListener('scroll', this.#onScroll);
    this.#scroller = undefined;
    this.#displaced = true;
  }

  /** Goes to the end, and follows from there. */
  jump(): void {
    this.keep = undefined;
    this.following = true;
    this.#onResize();
  }

  /** For content that is about to be replaced: it will show from its end, or from its start. */
  start(atEnd: boolean): void {
    this.following = atEnd;
    this.behind = false;
    this.#top = 0;
    this.#displaced = true;
    requestAnimationFrame(() => this.#onResize());
  }

  /** Follows again if the end is in view. */
  resume(): void {
    this.keep = undefined;
    this.following = !this.behind;
  }

  #onScroll = (): void => {
    const { scrollTop, scrollHeight, clientHeight } = this.#scroller!;
    if (!clientHeight || this.#displaced || scrollTop === this.#top) return;
    const left = scrollHeight - clientHeight - scrollTop;
    // Content that shrinks moves the position up too, but leaves it at the very end.
    if (scrollTop < this.#top && left > 2) this.following = false;
    else if (left < SLACK && !this.following) {
      this.following = true;
      this.keep = undefined;
    }
    this.#measure();
  };

  #onResize(): void {
    const scroller = this.#scroller;
    if (!scroller?.clientHeight) return void (this.#displaced = true);
    if (this.#displaced) scroller.scrollTop = this.#top;
    // The reader may have scrolled in this very frame.
    else this.#onScroll();
    this.#displaced = false;
    if (this.following) {
      const end = scroller.scrollHeight - scroller.clientHeight;
      const limit = this.keep?.offsetParent ? this.keep.offsetTop - SLACK / 2 : end;
      scroller.scrollTop = Math.min(end, limit);
      this.following = end - limit < SLACK;
    }
    this.#measure();
  }

  #measure(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.#scroller!;
    const behind = !this.following && scrollHeight - clientHeight - scrollTop >= SLACK;
    this.#top = scrollTop;
    if (behind !== this.behind) this.#host.requestUpdate();
    this.behind = behind;
  }
}
