import { html } from 'lit';
import { CatalogElement, FORM_ATTRIBUTE } from '../../../src/catalog-api.js';
import type { FormProps } from '../catalog.generated.js';
import { blockStyles } from './shared.js';

/**
 * Holds its primary Button back until every input that shows inside it passes its checks.
 *
 * @tag a2x-form
 */
export class Form extends CatalogElement<FormProps> {
  static parts = [];
  /** Its inputs are no part of a form around it. */
  static showsSlot = () => false;
  static override styles = blockStyles;

  protected override render() {
    this.toggleAttribute(FORM_ATTRIBUTE, true);
    return html`<slot></slot>`;
  }
}
