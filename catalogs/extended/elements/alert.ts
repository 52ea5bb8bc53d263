import { css, html, nothing } from 'lit';
import { CatalogElement, focusStyles, Markdown, markdownStyles, theme } from '../../../src/catalog-api.js';
import type { AlertProps } from '../catalog.generated.js';
import { word } from '../words.js';
import { blockStyles, toneStyles, toTone, type Tone } from './shared.js';

const RING = 'M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0';
const ICONS: Record<Tone, string> = {
  neutral: `${RING}M12 11.5v4.5M12 8v.01`,
  info: `${RING}M12 11.5v4.5M12 8v.01`,
  success: `${RING}M8.5 12.3l2.4 2.4 4.6-5`,
  warning: 'M12 3.5 21.5 20h-19zM12 10v4M12 17v.01',
  danger: `${RING}M9.2 9.2l5.6 5.6m0-5.6-5.6 5.6`,
};

/**
 * A message that stands out. Screen readers hear it without losing their place.
 *
 * @tag a2x-alert
 * @csspart alert - The box.
 * @csspart icon - The tone's symbol.
 * @csspart title - The title.
 * @csspart link - A link in the text.
 */
export class Alert extends CatalogElement<AlertProps> {
  static parts = ['alert', 'icon', 'title', 'link'];
  static override styles = [
    markdownStyles,
    focusStyles,
    blockStyles,
    toneStyles,
    css`
      [part='alert'] {
        display: grid;
        grid-template-columns: auto minmax(0, 1fr);
        column-gap: 0.7em;
        padding: ${theme.space} calc(${theme.space} * 4 / 3);
        border: 1px solid color-mix(in srgb, var(--tone) 28%, transparent);
        border-radius: calc(${theme.radius} * 1.25);
        background: color-mix(in srgb, var(--tone) 6%, ${theme.surface});
      }
      svg {
        width: 1.333em;
        height: 1.5em;
        fill: none;
        color: var(--tone);
        stroke: currentColor;
        stroke-width: 1.9;
        stroke-linecap: round;
        stroke-linejoin: round;
        forced-color-adjust: auto;
      }
      .title { font-size: 1em; }
      ::slotted(*) {
        grid-column: 2;
        margin-top: 0.625em;
      }
      ::slotted(a2s-button) { justify-self: start; }
    `,
  ];

  #markdown = new Markdown(this, () => this.services);

  protected override render() {
    const { title, text } = this.props;
    const tone = toTone(this.props.tone, 'info');
    return html`<div class=${tone} part="alert">
      <svg part="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[tone]}></path></svg>
      <div role=${tone === 'danger' || tone === 'warning' ? 'alert' : 'status'}>
        ${tone === 'neutral' ? nothing : html`<span class="hidden">${word(this.services, tone)}:</span>`}
        ${title ? html`<div class="title" part="title"><bdi>${title}</bdi></div>` : nothing}
        <div>${this.#markdown.render(text, 0)}</div>
      </div>
      <slot></slot>
    </div>`;
  }
}
