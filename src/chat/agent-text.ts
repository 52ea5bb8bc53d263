import { css, LitElement } from 'lit';
import { Markdown, markdownStyles, type Services } from '../api.js';

export const AGENT_TEXT = 'a2s-chat-text';

const ENDS_A_WORD = /^(p|ul|ol|li|h\d|t[dh]|pre|br)$/;

function wordsIn(node: Node): string {
  if (node instanceof Text) return node.data;
  const words = [...node.childNodes].map(wordsIn).join('');
  return node instanceof Element && ENDS_A_WORD.test(node.localName) ? `${words} ` : words;
}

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
    return wordsIn(this.renderRoot).trim();
  }

  protected override render() {
    return this.#markdown.render(this.text);
  }
}
