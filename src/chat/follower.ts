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
  /** If this is taller than the view, following stops at its top, so that it is read from the start. */
  keep?: HTMLElement;
  #host: ReactiveControllerHost;
  #scroller?: HTMLElement;
  #sizes?: ResizeObserver;
  #top = 0;
  /** Where the end was when last drawn. Under a fast stream, that is as far as a reader can get. */
  #end = 0;
  /** Holds the scrolling area open between frames. Content that shrinks and regrows would else look like a scroll up. */
  #floor?: HTMLElement;
  /** The box was hidden or moved, which makes a browser forget its scroll position. */
  #displaced = false;

  constructor(host: ReactiveControllerHost) {
    (this.#host = host).addController(this);
  }

  /** The scroller's first child is its content. It may be called after every render. */
  watch(scroller: HTMLElement | null): void {
    if (!scroller || scroller === this.#scroller) return;
    this.hostDisconnected();
    this.#scroller = scroller;
    scroller.addEventListener('scroll', this.#onScroll);
    this.#sizes = new ResizeObserver(() => this.#onResize(true));
    for (const box of [scroller, scroller.firstElementChild!]) this.#sizes.observe(box);
    this.#floor = scroller.appendChild(document.createElement('div'));
    this.#floor.style.cssText = 'position:absolute;top:0;width:1px;height:1px';
  }

  hostDisconnected(): void {
    this.#sizes?.disconnect();
    this.#floor?.remove();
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
    // A view that grows moves the position up too, but leaves it at the very end.
    if (scrollTop < this.#top && left > 2) this.following = false;
    else if (Math.min(left, this.#end - scrollTop) < SLACK && !this.following) {
      this.following = true;
      this.keep = undefined;
    }
    this.#measure();
  };

  #onResize(observing = false): void {
    const scroller = this.#scroller;
    if (!scroller?.clientHeight) {
      this.#displaced = true;
      return;
    }
    if (this.#displaced) scroller.scrollTop = this.#top;
    // The reader may have scrolled in this very frame.
    else this.#onScroll();
    this.#displaced = false;
    const { offsetHeight } = scroller.firstElementChild as HTMLElement;
    const floor = offsetHeight > scroller.clientHeight ? offsetHeight - 2 : 0;
    // Taking a scrollbar away inside an observer's callback raises an error on the page.
    if (observing && !floor && this.#floor!.offsetTop) requestAnimationFrame(() => this.#onResize());
    else this.#floor!.style.top = `${floor}px`;
    if (this.following) this.#follow(scroller);
    this.#measure();
  }

  #follow(scroller: HTMLElement): void {
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    const box = this.keep?.getBoundingClientRect();
    const isTall = !!box && box.height > clientHeight;
    const start = isTall ? scrollTop + box.top - scroller.getBoundingClientRect().top - SLACK / 2 : -1;
    // Following goes on if that start has been passed already.
    this.following = start < Math.max(0, scrollTop - SLACK / 2);
    scroller.scrollTop = this.following ? scrollHeight : start;
  }

  #measure(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.#scroller!;
    const behind = !this.following && scrollHeight - clientHeight - scrollTop >= SLACK;
    this.#top = scrollTop;
    this.#end = scrollHeight - clientHeight;
    this.#scroller!.style.overflowAnchor = this.following ? 'none' : '';
    if (behind !== this.behind) this.#host.requestUpdate();
    this.behind = behind;
  }
}
