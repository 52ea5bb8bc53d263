import { css } from 'lit';
import { theme } from '../../../src/api.js';
import type { ListProps } from '../catalog.generated.js';
import { Container, flexStyles } from './container.js';
import { reflect } from './reflect.js';

/**
 * A list. A horizontal one scrolls sideways. A vertical one grows with the page, unless its part is given a
 * `max-height` and `overflow: auto`.
 *
 * @tag a2s-list
 */
export class ListElement extends Container<ListProps> {
  static windowed = true;
  static list = true;
  static override styles = [
    flexStyles,
    css`
      :host {
        flex-direction: column;
        counter-reset: item;
      }
      :host([data-direction]) {
        flex-direction: row;
        /* Room for shadows and focus rings, which scrolling would clip. */
        padding-block: 4px 8px;
        overflow-x: auto;
        scrollbar-width: thin;
      }
      :host([data-direction]) ::slotted(:not(div)) {
        flex: none;
        max-width: min(18em, 85%);
      }
      :host([data-marker]) ::slotted(:not(div)) {
        position: relative;
        margin-inline-start: 1.75em;
        counter-increment: item;
      }
      :host([data-marker]) ::slotted(:not(div))::before {
        content: '•';
        position: absolute;
        inset-inline-end: calc(100% + 0.5em);
        color: ${theme.muted};
        white-space: nowrap;
      }
      :host([data-marker='ordered']) ::slotted(:not(div))::before {
        content: counter(item) '.';
      }
      :host([data-marker='ordered']) ::slotted([aria-posinset])::before {
        content: attr(aria-posinset) '.';
      }
    `,
  ];

  protected override willUpdate() {
    const { direction, align, listStyle } = this.props;
    reflect(this, 'direction', direction, 'vertical');
    reflect(this, 'align', align, 'stretch');
    reflect(this, 'marker', listStyle, 'none');
    // So that the keyboard can scroll it.
    if (direction === 'horizontal') this.tabIndex = 0;
    else if (!this.tabIndex) this.removeAttribute('tabindex');
  }
}
