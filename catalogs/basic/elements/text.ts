import { unsafeCSS, type CSSResult } from 'lit';
import { exportParts, headingStyles, isPlainText, Markdown, markdownStyles } from '../../../src/api.js';
import type { TextProps } from '../catalog.generated.js';
import { Primitive } from './primitive.js';

const richStyles = unsafeCSS(markdownStyles.join(''));

const TITLE = /^(#{1,6}) ([^\s#][^#]*)$/;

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
export class TextElement extends Primitive<TextProps> {
  #markdown?: Markdown;
  #plain?: HTMLElement;
  #styles?: CSSResult;

  /** Most texts are plain, or a plain heading. Until this one is more, it is one node with no template. */
  protected override draw() {
    if (this.templated) return;
    const { text, variant } = this.props;
    const [, marks, words = text] = TITLE.exec(text) ?? [];
    const level = (text && Number(variant[1])) || marks?.length;
    // Testing tools don't find a text node that is directly in a shadow root.
    const tag = level ? `h${level}` : 'span';
    if (!isPlainText(words)) {
      this.templated = true;
      this.#plain?.remove();
      return this.#adopt(richStyles);
    }
    if (tag !== this.#plain?.localName) {
      this.#plain?.remove();
      this.#plain = this.renderRoot.appendChild(document.createElement(tag));
      if (level) {
        this.#plain.setAttribute('part', 'heading');
        this.#adopt(headingStyles);
      }
    }
    this.#plain.textContent = words;
  }

  #adopt(styles: CSSResult) {
    if (styles === this.#styles) return;
    this.renderRoot.adoptedStyleSheets.push((this.#styles = styles).styleSheet!);
    exportParts(this, 'text', ['heading', 'link', 'code', 'table', 'placeholder']);
  }

  protected override render() {
    const { text, variant } = this.props;
    return (this.#markdown ??= new Markdown(this, () => this.services)).render(text, Number(variant[1]) || 0);
  }
}
