import { css, html, nothing } from 'lit';
import { theme } from '../../../src/catalog-api.js';
import type { ImageProps } from '../catalog.generated.js';
import { ICONS } from '../icons.generated.js';
import { glyph, isButtonLabel } from './glyph.js';
import { MediaElement } from './media.js';
import { reflect } from './reflect.js';

/**
 * A picture in a box whose size its variant sets, so that nothing moves when it loads.
 *
 * @tag a2s-image
 * @csspart media - The native image.
 * @csspart placeholder - Stands in while the picture is blocked or broken.
 */
export class ImageElement extends MediaElement<ImageProps> {
  static parts = ['media', 'placeholder'];
  static override styles = [
    MediaElement.styles,
    css`
      :host {
        max-width: 28em;
        aspect-ratio: 3 / 2;
      }
      :host([data-variant='icon']) {
        width: 1.6em;
        aspect-ratio: 1;
        border-radius: calc(${theme.radius} / 2);
      }
      :host([data-variant='avatar']) {
        width: 2.667em;
        aspect-ratio: 1;
        border-radius: 50%;
      }
      :host([data-variant='smallFeature']) {
        width: 6.667em;
        aspect-ratio: 1;
      }
      :host([data-variant='largeFeature']) {
        max-width: none;
        max-height: 26.667em;
      }
      :host([data-variant='header']) {
        max-width: none;
        height: 13.333em;
        aspect-ratio: auto;
      }
      img {
        object-fit: cover;
      }
      .contain {
        object-fit: contain;
      }
      .fill {
        object-fit: fill;
      }
      .none {
        object-fit: none;
      }
      .scaleDown {
        object-fit: scale-down;
      }
      .placeholder {
        container-type: inline-size;
        padding: 0;
      }
      .placeholder span {
        padding-inline: 0.4em;
      }
      @container (width < 9em) {
        .placeholder span {
          font-size: 0.8em;
        }
      }
      @container (width < 5.5em) {
        .placeholder span {
          display: none;
        }
      }
    `,
  ];

  protected override render() {
    const { url, description, fit, variant, '@accessibility': accessibility } = this.props;
    const { services } = this;
    const label = accessibility?.label || description || (isButtonLabel(this) ? services.strings.image : '');
    reflect(this, 'variant', variant, 'mediumFeature');
    return this.gate.render(
      services,
      url,
      {
        kind: 'image',
        label,
        symbol: glyph(variant === 'avatar' ? ICONS.person : ICONS.photo),
        draw: (src, onError) => html`<img part="media" class=${fit} referrerpolicy="no-referrer" alt=${label}
          aria-description=${accessibility?.description || nothing} src=${src} @error=${onError}>`,
      },
      !this.closest('a2s-button,[slot=trigger]'),
    );
  }
}
