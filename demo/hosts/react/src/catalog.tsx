import { registerCatalog } from 'a2ui-surface';
import { compileCatalog } from 'a2ui-surface/compiler';
import { createRoot, type Root } from 'react-dom/client';
import json from '../../catalog.json';
import { StarRating } from './star-rating';

class StarRatingElement extends HTMLElement {
  #root?: Root;
  #value = 0;

  set value(value: number | undefined) {
    this.#value = value ?? 0;
    this.#render();
  }

  connectedCallback() {
    this.#root ??= createRoot(this);
    this.#render();
  }

  disconnectedCallback() {
    // Later, as the element may be only moving, and React may be in the middle of a render.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#root?.unmount();
      this.#root = undefined;
    });
  }

  #render() {
    const write = (value: number) =>
      this.dispatchEvent(new CustomEvent('a2ui-write', { detail: { property: 'value', value } }));
    this.#root?.render(<StarRating value={this.#value} onChange={write} />);
  }
}

customElements.define('star-rating', StarRatingElement);
registerCatalog({ catalog: compileCatalog(json), components: { Rating: 'star-rating' } });
