/** Milliseconds and pixels within which a tap, or a third click, belongs to the one that sent an action. */
const NEAR_IN_TIME = 500;
const NEAR_IN_SPACE = 16;

/**
 * Tells the second half of a double click from a new press. It goes by the pointer and not by the control, because a
 * fast agent may have put another button under the pointer by then.
 */
export class DoubleClicks {
  #previous?: PointerEvent;
  #latest?: PointerEvent;
  /** The click that last sent an action. */
  #sender?: PointerEvent;
  #key?: KeyboardEvent;

  listen(root: EventTarget): void {
    const onClick = (event: Event) => {
      if (event.isTrusted) [this.#previous, this.#latest] = [this.#latest, event as PointerEvent];
    };
    root.addEventListener('click', onClick, true);
    for (const type of ['keydown', 'keyup'])
      root.addEventListener(type, (key) => (this.#key = key as KeyboardEvent), true);
  }

  /** Call this when an action is about to be sent. */
  isSecond(): boolean {
    const click = this.#latest;
    if (!click?.eventPhase || click === this.#sender) return false;
    // Enter clicks again and again while it is held down.
    if (!click.detail) return !!this.#key?.repeat;
    if (this.#sender && this.#continues(this.#sender, click)) return true;
    this.#sender = click;
    return false;
  }

  #continues(sender: PointerEvent, click: PointerEvent): boolean {
    if (click.detail === 2 && this.#previous === sender) return true;
    const distance = Math.hypot(click.clientX - sender.clientX, click.clientY - sender.clientY);
    // Not every browser counts taps.
    const isInSeries = click.detail > 2 || (click.pointerType === 'touch' && distance < NEAR_IN_SPACE);
    return isInSeries && click.timeStamp - sender.timeStamp < NEAR_IN_TIME;
  }
}
