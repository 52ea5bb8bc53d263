import { unsafeCSS, type CSSResult } from 'lit';
import {
  defineElement,
  exportParts,
  headingStyles,
  isPlainText,
  isRightToLeft,
  markdownStyles,
  setAttribute,
} from '../../../src/catalog-api.js';
import type { TextProps } from '../catalog.generated.js';
import { LayoutElement } from './layout-element.js';
import { RichText } from './rich-text.js';

const PARTS = ['heading', 'link', 'code', 'copy-button', 'table', 'placeholder'];

const richStyles = unsafeCSS(`a2s-rich-text{display:contents}${markdownStyles.join('')}`);

/** In 1.0 a heading can only be written so. One with no other marks needs no parser fetched. */
const TITLE = /^(#{1,6}) ([^\s#][^#]*)$/;

/**
 * Text, with Markdown.
 *
 * @tag a2s-text
 * @csspart heading - A heading of any level.
 * @csspart link - A link.
 * @csspart code - Inline code or a code block.
 * @csspart copy-button - Copies a code block.
 * @csspart table - A table.
 * @csspart placeholder - Stands in for an image that is blocked or broken.
 */
export class TextElement extends LayoutElement<TextProps> {
  #plain?: HTMLElement;
  #rich?: RichText;

  protected override propsChanged(): void {
    const { text, variant } = this.props;
    const variantLevel = (text && Number(variant[1])) || 0;
    const [, marks = '', words = text] = TITLE.exec(text) ?? [];
    if (this.#rich) this.#rich.show(text, variantLevel);
    else if (isPlainText(words)) this.#showPlain(words, variantLevel || marks.length);
    else this.#turnRich(words, variantLevel);
  }

  /** Testing tools don't find a text node that is directly in a shadow root, so it gets an element. */
  #showPlain(words: string, level: number): void {
    const tag = level ? `h${level}` : 'span';
    const plain = tag === this.#plain?.localName ? this.#plain : this.#newPlain(tag);
    setAttribute(plain, 'dir', isRightToLeft(words) && 'rtl');
    plain.textContent = words;
  }

  #newPlain(tag: string): HTMLElement {
    this.#plain?.remove();
    this.#plain = this.root.appendChild(document.createElement(tag));
    if (tag !== 'span') {
      this.#plain.setAttribute('part', 'heading');
      this.#adopt(headingStyles);
    }
    return this.#plain;
  }

  #turnRich(words: string, level: number): void {
    const shown = this.#plain?.textContent;
    defineElement('a2s-rich-text', RichText);
    this.#rich = new RichText(!!shown && words.startsWith(shown));
    this.#rich.show(this.props.text, level);
    this.#adopt(richStyles);
    this.root.replaceChildren(this.#rich);
  }

  /** Most texts never need a sheet of their own. */
  #adopt({ styleSheet }: CSSResult): void {
    const sheets = this.root.adoptedStyleSheets;
    if (!sheets.includes(styleSheet!)) sheets.push(styleSheet!);
    exportParts(this, 'text', PARTS);
  }
}
