import { css, html, nothing } from 'lit';
import { CatalogElement } from '../../../src/catalog-api.js';
import type { ShowProps } from '../catalog.generated.js';

/**
 * Shows its child while a condition holds, and another or nothing while it doesn't. What is hidden keeps its state.
 *
 * @tag a2x-show
 * @cssstate empty - Nothing shows.
 */
export class Show extends CatalogElement<ShowProps> {
  static parts = [];
  static showsSlot = ({ when, child, otherwise }: ShowProps, slot: string) => slot === (when ? child : otherwise);
  static override styles = css`
    :host {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      align-content: start;
      max-width: 100%;
    }
    :host(:state(empty)) {
      display: none;
    }
  `;

  #hadFocus = false;

  protected override willUpdate() {
    this.#hadFocus = this.matches(':focus-within');
  }

  protected override render() {
    const { when, child, otherwise } = this.props;
    const slot = when ? child : otherwise;
    this.setState('empty', slot === undefined);
    return slot === undefined ? nothing : html`<slot name=${slot}></slot>`;
  }

  /** A button often hides itself. The keyboard then goes on from what took its place, not from the top of the page. */
  protected override updated() {
    const focused = (this.getRootNode() as ShadowRoot).activeElement;
    if (!this.#hadFocus || focused?.checkVisibility()) return;
    let place: HTMLElement | null = this.checkVisibility() ? this : this.parentElement;
    while (place && !place.checkVisibility()) place = place.parentElement;
    if (place) focusQuietly(place);
  }
}

/** Gives focus to something that is no control, for just as long as it keeps it. */
function focusQuietly(element: HTMLElement): void {
  element.tabIndex = -1;
  element.style.outline = 'none';
  element.addEventListener('blur', () => element.removeAttribute('tabindex'), { once: true });
  element.focus({ preventScroll: true });
}
