import { css, html } from 'lit';
import { CatalogElement } from '../../../src/catalog-api.js';
import type { StatusPillProps } from '../catalog.generated.js';
import { pillStyles } from './styles.js';

/**
 * A short coloured status.
 *
 * @tag hours-status-pill
 * @csspart status-pill - The pill.
 */
export class StatusPill extends CatalogElement<StatusPillProps> {
  static parts = ['status-pill'];
  static override styles = [pillStyles, css`:host { display: block; }`];

  protected override render() {
    const { label, tone } = this.props;
    // Bound data is not validated, so it may be anything.
    const known = ['ok', 'warning', 'over'].find((name) => name === tone);
    return html`<span class="pill ${known}" part="status-pill">${label}</span>`;
  }
}
