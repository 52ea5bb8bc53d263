/** Importing this defines `<a2ui-inspector>`. */
import { InspectorElement } from './inspector-element.js';

export { InspectorElement };

declare global {
  interface HTMLElementTagNameMap {
    'a2ui-inspector': InspectorElement;
  }
}

if (typeof document !== 'undefined' && !customElements.get('a2ui-inspector'))
  customElements.define('a2ui-inspector', InspectorElement);
