import { css, type CSSResultGroup } from 'lit';
import { CatalogElement, focusStyles, MediaGate, mediaStyles, theme } from '../../../src/catalog-api.js';
import { glyphStyles } from './glyph.js';

/** The host sets the size, so a placeholder, a failure and the media itself all take the same room. */
export class MediaElement<Props> extends CatalogElement<Props> {
  static namesItself = true;
  static override styles: CSSResultGroup = [
    focusStyles,
    glyphStyles,
    mediaStyles,
    css`
      :host {
        /* It asks a parent that fits its content for this much, but can do with any width. */
        display: grid;
        grid-template-columns: minmax(0, 28em);
        position: relative;
        flex: none;
        width: 100%;
        border-radius: ${theme.radius};
      }
      img,
      video,
      .placeholder {
        position: absolute;
        inset: 0;
        flex-flow: column;
        width: 100%;
        height: 100%;
        border-radius: inherit;
      }
      svg {
        font-size: 1.3em;
      }
    `,
  ];

  protected gate = new MediaGate(this);
}
