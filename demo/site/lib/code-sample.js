import { colourCode } from './colour-code.js';
import { LightElement } from './light-element.js';

const { html } = A2UI.lit;

/** Shows its `code` under a `label`, with a Copy button. */
class CodeSample extends LightElement {
  static properties = { label: {}, code: {}, outcome: { state: true } };

  willUpdate(changed) {
    if (changed.has('code')) this.outcome = '';
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(this.code);
      this.outcome = 'Copied';
    } catch {
      getSelection().selectAllChildren(this.querySelector('pre'));
      this.outcome = 'Selected for you to copy';
    }
  }

  render() {
    return html`<section class="panel code">
      <header>
        <h2>${this.label}</h2>
        <span class="note" role="status">${this.outcome}</span>
        <button class="button" @click=${this.#copy}>Copy</button>
      </header>
      <pre tabindex="0"><code>${colourCode(this.code ?? '')}</code></pre>
    </section>`;
  }
}

customElements.define('code-sample', CodeSample);
