import { CatalogElement, Markdown } from '../../../src/catalog-api.js';

/** The Markdown of a Text. It draws in the Text's shadow root, where the styles and the parts are. */
export class RichText extends CatalogElement<{ text: string; level: number }> {
  #markdown: Markdown;

  /** With `streamed`, the first text continues one that was showing. */
  constructor(streamed = false) {
    super();
    this.#markdown = new Markdown(this, () => this.services, { streamed });
  }

  /** It draws at once, as a plain text does, since a long list measures its rows as soon as they are in place. */
  show(text: string, level: number): void {
    this.props = { text, level };
    if (this.isConnected) this.performUpdate();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.performUpdate();
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override render() {
    return this.#markdown.render(this.props.text, this.props.level);
  }
}
