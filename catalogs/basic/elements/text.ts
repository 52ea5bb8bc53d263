import { unsafeCSS, type CSSResult, type PropertyValues } from 'lit';
import {
  CatalogElement,
  exportParts,
  headingStyles,
  isPlainText,
  isRightToLeft,
  Markdown,
  markdownStyles,
} from '../../../src/catalog-api.js';
import type { TextProps } from '../catalog.generated.js';
import { adoptLayout, reflectLayout } from './layout.js';

const PARTS = ['heading', 'link', 'code', 'copy-button', 'table', 'placeholder'];

const richStyles = unsafeCSS(markdownStyles.join(''));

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
export class TextElement extends CatalogElement<TextProps> {
  #markdown?: Markdown;
  #plain?: HTMLElement;
  #adopted = new Set<CSSResult>();

  override connectedCallback(): void {
    super.connectedCallback();
    adoptLayout(this);
  }

  override connectedMoveCallback(): void {
    adoptLayout(this);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('props')) reflectLayout(this, this.props, changed.get('props'));
  }

  protected override render() {
    const { text, variant } = this.props;
    const variantLevel = (text && Number(variant[1])) || 0;
    const [, marks = '', words = text] = TITLE.exec(text) ?? [];
    if (!this.#markdown && isPlainText(words)) return this.#renderPlain(words, variantLevel || marks.length);
    this.#adopt(richStyles);
    const shown = this.#plain?.textContent;
    this.#markdown ??= new Markdown(this, () => this.services, { streamed: !!shown && words.startsWith(shown) });
    return this.#markdown.render(text, variantLevel);
  }

  /** Testing tools don't find a text node that is directly in a shadow root, so it gets an element. */
  #renderPlain(words: string, level: number): HTMLElement {
    const tag = level ? `h${level}` : 'span';
    if (tag !== this.#plain?.localName) this.#plain = document.createElement(tag);
    if (level) {
      this.#plain.setAttribute('part', 'heading');
      this.#adopt(headingStyles);
    }
    if (isRightToLeft(words)) this.#plain.dir = 'rtl';
    else this.#plain.removeAttribute('dir');
    this.#plain.textContent = words;
    return this.#plain;
  }

  /** Most texts never need a sheet of their own. */
  #adopt(styles: CSSResult): void {
    if (this.#adopted.has(styles)) return;
    this.#adopted.add(styles);
    this.shadowRoot!.adoptedStyleSheets.push(styles.styleSheet!);
    exportParts(this, 'text', PARTS);
  }
}
