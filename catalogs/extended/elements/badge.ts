import { css, html } from 'lit';
import { CatalogElement } from '../../../src/catalog-api.js';
import type { BadgeProps } from '../catalog.generated.js';
import { badgeStyles, toneStyles, toTone } from './shared.js';

/**
 * A short coloured status.
 *
 * @tag a2x-badge
 * @csspart badge - The pill.
 */
export class Badge extends CatalogElement<BadgeProps> {
  static parts = ['badge'];
  static override styles = [
    toneStyles,
    badgeStyles,
    css`
      :host {
        display: flex;
        align-items: center;
        max-width: 100%;
      }
    `,
  ];

  protected override render() {
    const { label, tone } = this.props;
    // A Row lines it up with its text.
    this.toggleAttribute('data-one-line', true);
    return html`<span class="badge ${toTone(tone, 'neutral')}" part="badge" dir="auto" ?hidden=${!label}>${label}</span>`;
  }
}
