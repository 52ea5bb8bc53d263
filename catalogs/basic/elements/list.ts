import type { ListProps } from '../catalog.generated.js';
import { Container } from './container.js';

/**
 * A list. A horizontal one scrolls sideways. A vertical one grows with the page, unless its part is given a
 * `max-height` and `overflow: auto`.
 *
 * @tag a2s-list
 */
export class ListElement extends Container<ListProps> {
  static windowed = true;
  static list = true;

  protected override propsChanged() {
    // So that the keyboard can scroll it.
    if (this.props.direction === 'horizontal') this.tabIndex = 0;
    else if (!this.tabIndex) this.removeAttribute('tabindex');
  }
}
