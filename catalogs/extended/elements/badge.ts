import { css, html } from 'lit';
import { CatalogElement, theme } from '../../../src/api.js';
import type { BadgeProps } from '../catalog.generated.js';
import { toneStyles, toTone } from './shared.js';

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
    css`
      :host {
        display: flex;
        align-items: center;
        max-width: 100%;
      }
      span {
        padding: 0.125em 0.7em;
        border: 1px solid color-mix(in srgb, var(--tone) 20%, transparent);
        border-radius: calc(${theme.radius} * 2);
        background: color-mix(in srgb, var(--tone) 9%, ${theme.surface});
        color: var(--tone);
        font-size: 0.867em;
        font-weight: 500;
      }
    `,
  ];

  protected override render() {
    const { label, tone } = this.props;
    // A Row lines it up with its text.
    this.toggleAttribute('data-one-line', true);
    return html`<span class=${toTone(tone, 'neutral')} part="badge" dir="auto" ?hidden=${!label}>${label}</span>`;
  }
}
