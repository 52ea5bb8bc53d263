import { css, html, nothing } from 'lit';
import { CatalogElement, isObject } from '../../../src/catalog-api.js';
import type { IconProps } from '../catalog.generated.js';
import { ICONS } from '../icons.generated.js';
import { glyph, glyphStyles, isButtonLabel } from './glyph.js';
import { reflect } from './reflect.js';

const FILLED = /^(star|starHalf|favorite)$/;
const DIRECTIONAL = /^(arrow|send|skip|fast|rewind|starHalf)/;
/** A bound name can be anything. */
const UNKNOWN = 'M8 12a4 4 0 0 0 8 0a4 4 0 0 0-8 0';

/**
 * A small symbol in the colour of the text, sized by its `font-size`. It is decorative unless it has a label or is all
 * that a button shows.
 *
 * @tag a2s-icon
 */
export class IconElement extends CatalogElement<IconProps> {
  static namesItself = true;
  static override styles = [
    glyphStyles,
    css`
      :host {
        display: block;
      }
      svg {
        vertical-align: -0.3em;
      }
      :host([data-directional]:dir(rtl)) {
        scale: -1 1;
      }
    `,
  ];

  protected override render() {
    const { name: value, '@accessibility': accessibility } = this.props;
    // Data often has Material's spelling, such as skip_next.
    const name = typeof value === 'string' ? value.replace(/[_-](.)/g, (_, letter) => letter.toUpperCase()) : '';
    const path = Object.hasOwn(ICONS, name) ? ICONS[name] : undefined;
    reflect(this, 'directional', path && DIRECTIONAL.exec(name)?.[0]);
    const picture = isObject(value)
      ? glyph(undefined, typeof value.svgPath === 'string' ? value.svgPath : undefined)
      : glyph(name === 'starHalf' ? ICONS.star : (path ?? (name && UNKNOWN)), FILLED.test(name) ? path : undefined);

    let label = accessibility?.label;
    if (!label && isButtonLabel(this)) {
      const { icons, button } = this.services.strings;
      label = icons[name] || name.replace(/[A-Z]/g, ' $&').toLowerCase() || button;
    }
    return label
      ? html`<span role="img" aria-label=${label} aria-description=${accessibility?.description || nothing}>${picture}</span>`
      : picture;
  }
}
