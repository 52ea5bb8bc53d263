import { css, html } from 'lit';
import { CatalogElement, theme } from '../../../src/catalog-api.js';
import type { DividerProps } from '../catalog.generated.js';
import { reflect } from './reflect.js';

/**
 * A thin line across its container. Its colour is the `border-color` of its part.
 *
 * @tag a2s-divider
 */
export class DividerElement extends CatalogElement<DividerProps> {
  static override styles = css`
    :host {
      display: grid;
      flex: none;
      align-self: stretch;
      width: 100%;
      border-color: ${theme.border};
    }
    hr {
      margin: 0;
      border: solid;
      border-color: inherit;
      border-width: 1px 0 0;
    }
    :host([data-axis]) {
      width: 1px;
      min-height: 1.5em;
    }
    :host([data-axis]) hr {
      border-width: 0 0 0 1px;
    }
  `;

  protected override render() {
    reflect(this, 'axis', this.props.axis, 'horizontal');
    return html`<hr aria-orientation=${this.props.axis}>`;
  }
}
