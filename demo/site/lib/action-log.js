import { colourCode } from './colour-code.js';
import { LightElement } from './light-element.js';

const { html } = A2UI.lit;

/** Lists the page's latest `a2ui-action` events, newest first. Until there is one it shows its `hint`. */
class ActionLog extends LightElement {
  static properties = { hint: {}, keep: { type: Number }, actions: { state: true } };

  #add = ({ detail }) => (this.actions = [detail, ...this.actions].slice(0, this.keep));

  constructor() {
    super();
    this.keep = 20;
    this.actions = [];
  }

  connectedCallback() {
    super.connectedCallback();
    document.addEventListener('a2ui-action', this.#add);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    document.removeEventListener('a2ui-action', this.#add);
  }

  render() {
    const entry = ({ name, context }) =>
      html`<li><code><b>${name}</b> ${colourCode(JSON.stringify(context))}</code></li>`;
    return html`<section class="panel">
      <header>
        <h2>Actions</h2>
        <button class="button" @click=${() => (this.actions = [])}>Clear</button>
      </header>
      <div role="log" aria-label="Actions">
        <ul class="entries">${this.actions.length ? this.actions.map(entry) : html`<li class="note">${this.hint}</li>`}</ul>
      </div>
    </section>`;
  }
}

customElements.define('action-log', ActionLog);
