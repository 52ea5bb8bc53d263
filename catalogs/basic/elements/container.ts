import { LayoutElement } from './layout-element.js';

/** An element whose shadow root is one slot. */
export class Container<Props extends object> extends LayoutElement<Props> {
  constructor() {
    super();
    this.root.append(document.createElement('slot'));
  }
}
