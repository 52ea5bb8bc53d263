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
    :host(:state(empty)[data-place]) {
      display: contents;
    }
    .place {
      position: absolute;
      outline: none;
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
    this.toggleAttribute('data-place', this.#hadFocus);
    const place = this.#hadFocus ? html`<span class="place" tabindex="-1"></span>` : nothing;
    return html`${place}${slot === undefined ? nothing : html`<slot name=${slot}></slot>`}`;
  }

  /**
   * A button often hides itself. The keyboard then goes on from what took its place, not from the top of the page.
   * The host can't mark that place: in Safari, Tab skips all that is in a host with a negative tabindex.
   */
  protected override updated() {
    const focused = (this.getRootNode() as ShadowRoot).activeElement;
    if (!this.#hadFocus || focused === this || focused?.checkVisibility()) return;
    this.renderRoot.querySelector<HTMLElement>('.place')?.focus({ preventScroll: true });
  }
}
