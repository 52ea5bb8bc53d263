import { css, LitElement } from 'lit';
import { Markdown, markdownStyles, type Services } from '../api.js';

export const AGENT_TEXT = 'a2s-chat-text';

/** One message of the agent. It is an element of its own so that a streamed piece redraws nothing else. */
export class AgentText extends LitElement {
  static override styles = [
    markdownStyles,
    css`
      :host {
        display: block;
      }
    `,
  ];
  static override properties = { text: { state: true } };

  declare text: string;
  services!: () => Services;
  #markdown = new Markdown(this, () => this.services(), { streamed: true });

  /** The words as drawn, without Markdown's marks. */
  get spoken(): string {
    const words = (node: Node): string =>
      node instanceof Element
        ? [...node.childNodes].map(words).join('') + (/^(p|ul|ol|li|h\d|t[dh]|pre|br)$/.test(node.localName) ? ' ' : '')
        : node instanceof Text
          ? node.data
          : '';
    return [...(this.shadowRoot?.childNodes ?? [])].map(words).join('').trim();
  }

  protected override render() {
    return this.#markdown.render(this.text);
  }
}
