import { css, html, nothing } from 'lit';
import { CatalogElement, theme } from '../../../src/catalog-api.js';
import type { StatProps } from '../catalog.generated.js';
import { spellStat } from '../stat.js';
import { toneStyles, toTone } from './shared.js';

/**
 * One key figure, under its name.
 *
 * @tag a2x-stat
 * @csspart label - The name.
 * @csspart value - The figure.
 * @csspart note - The line below it, in the colour of the tone.
 */
export class Stat extends CatalogElement<StatProps> {
  static parts = ['label', 'value', 'note'];
  static override styles = [
    toneStyles,
    css`
      :host {
        display: block;
        max-width: 100%;
      }
      dl, dd { margin: 0; }
      dt {
        color: ${theme.muted};
        font-size: 0.933em;
      }
      [part='value'] {
        font-size: 1.733em;
        font-variant-numeric: tabular-nums;
        font-weight: 600;
        line-height: 1.25;
      }
      [part='note'] {
        color: var(--tone);
        font-size: 0.867em;
      }
    `,
  ];

  protected override render() {
    const { label, note, tone } = this.props;
    return html`<dl>
      <dt part="label">${label}</dt>
      <dd part="value"><bdi>${spellStat(this.props, this.services.locale)}</bdi></dd>
      ${note ? html`<dd part="note" class=${toTone(tone, 'neutral')}><bdi>${note}</bdi></dd>` : nothing}
    </dl>`;
  }
}
