import { SurfaceElement } from './api.js';

declare global {
  interface HTMLElementTagNameMap {
    'a2ui-surface': SurfaceElement;
  }
}

/** Makes the element available under a tag name. A name that is taken is left alone. */
export function define(tag = 'a2ui-surface'): void {
  const taken = customElements.get(tag);
  // A class can have only one name, so each gets a subclass.
  if (!taken) customElements.define(tag, class extends SurfaceElement {});
  else if (!('getDataModel' in taken.prototype))
    console.warn(`<${tag}> is taken by another library. Call A2UI.define('my-surface') and use that tag.`);
}
