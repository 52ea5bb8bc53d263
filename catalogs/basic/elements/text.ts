import { adoptStyles, css, ReactiveElement, type PropertyValues } from 'lit';
import { CatalogElement, exportParts, isPlainText, Markdown, markdownStyles, theme } from '../../../src/api.js';
import type { TextProps } from '../catalog.generated.js';
import { reflect } from './reflect.js';

/**
 * Text, with Markdown.
 *
 * @tag a2s-text
 * @csspart heading - A heading of any level.
 * @csspart link - A link.
 * @csspart code - Inline code or a code block.
 * @csspart table - A table.
 * @csspart placeholder - Stands in for an image that is blocked or broken.
 */
export class TextElement extends CatalogElement<TextProps> {
  static override styles = [
    css`
      :host {
        display: block;
        max-width: 100%;
      }
      span:dir(rtl) {
        unicode-bidi: plaintext;
      }
      :host([data-variant='caption']) {
        color: ${theme.muted};
        font-size: 0.867em;
      }
    `,
  ];

  #markdown?: Markdown;
  #plain?: HTMLElement;

  /** Text is the commonest element and is mostly plain. Until it isn't, it is one span with no template. */
  protected override update(changed: PropertyValues) {
    const { text, variant } = this.props;
    reflect(this, 'variant', variant, 'body');
    if (this.#markdown || variant[0] === 'h' || !isPlainText(text)) {
      this.#plain?.remove();
      return super.update(changed);
    }
    // Testing tools don't find a text node that is directly in a shadow root.
    (this.#plain ??= this.renderRoot.appendChild(document.createElement('span'))).textContent = text;
    (ReactiveElement.prototype as TextElement).update.call(this, changed);
  }

  protected override render() {
    const { text, variant } = this.props;
    if (!this.#markdown) {
      // Most texts are plain, and are spared all this.
      this.#markdown = new Markdown(this, () => this.services);
      adoptStyles(this.shadowRoot!, [...markdownStyles, ...TextElement.elementStyles]);
      exportParts(this, 'text', ['heading', 'link', 'code', 'table', 'placeholder']);
    }
    return this.#markdown.render(text, Number(variant[1]) || 0);
  }
}
