import { css, html, nothing } from 'lit';
import { CatalogElement, formatPercent, theme } from '../../../src/catalog-api.js';
import type { ProgressProps } from '../catalog.generated.js';
import { percentDone } from '../progress.js';
import { blockStyles, toneStyles, toTone } from './shared.js';

/**
 * How far something has come. Without a value it shows that work is going on.
 *
 * @tag a2x-progress
 * @csspart label - The label.
 * @csspart track - The whole length.
 * @csspart bar - The part that is done.
 */
export class Progress extends CatalogElement<ProgressProps> {
  static parts = ['label', 'track', 'bar'];
  static namesItself = true;
  static override styles = [
    blockStyles,
    toneStyles,
    css`
      .line {
        display: flex;
        justify-content: space-between;
        gap: 1em;
        margin-bottom: 0.375em;
        font-size: 0.933em;
      }
      [part='label'] { font-weight: 500; }
      .percent {
        flex: none;
        color: ${theme.muted};
        font-variant-numeric: tabular-nums;
      }
      [part='track'] {
        overflow: hidden;
        border-radius: ${theme.radius};
        outline: 1px solid transparent;
        background: ${theme.border};
      }
      .bar {
        position: relative;
        /* A colour made for text is muddy as a bar. */
        border-top: 0.5em solid oklch(from var(--tone) max(l, 0.58) c h);
        border-radius: inherit;
      }
      .unknown {
        inset-inline-start: 35%;
        width: 30%;
      }
      @media (prefers-reduced-motion: no-preference) {
        .bar { transition: width 0.3s; }
        .unknown { animation: sweep 1.6s ease-in-out infinite; }
      }
      @keyframes sweep {
        from { inset-inline-start: -30%; }
        to { inset-inline-start: 100%; }
      }
    `,
  ];

  protected override render() {
    const { label, value, max, tone, '@accessibility': accessibility } = this.props;
    const { exact: percent, whole } = percentDone(value, max) ?? {};
    const text = percent === undefined ? '' : formatPercent(percent / 100, this.services.locale);
    return html`<div class="line" aria-hidden="true"><span part="label">${label}</span><span class="percent">${text}</span></div>
      <div class=${toTone(tone, 'info')} part="track" role="progressbar" aria-valuenow=${whole ?? nothing} aria-valuetext=${text || nothing}
        aria-label=${accessibility?.label || label || this.services.strings.loading}
        aria-description=${accessibility?.description || nothing}>
        <div class="bar ${text ? '' : 'unknown'}" part="bar" .style=${text && `width:${percent}%`}></div>
      </div>`;
  }
}
