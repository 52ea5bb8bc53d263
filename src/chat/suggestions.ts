import { html, nothing } from 'lit';
import type { ChatSettings } from './chat-settings.js';

/** The prompts that the page offers. They go when the user writes or picks one, and return when set to others. */
export class Suggestions {
  /** Those that the user has passed, as JSON. */
  passed?: string;
  #host: ChatSettings;
  #pick: (text: string) => void;

  constructor(host: ChatSettings, pick: (text: string) => void) {
    this.#host = host;
    this.#pick = pick;
  }

  pass(): void {
    this.passed = JSON.stringify(this.#host.suggestions);
  }

  render(label: string): unknown {
    const { suggestions } = this.#host;
    if (!Array.isArray(suggestions) || !suggestions.length) return nothing;
    if (JSON.stringify(suggestions) === this.passed) return nothing;
    const button = (text: unknown) =>
      html`<button class="button" part="suggestion" dir="auto" @click=${() => this.#pick(`${text}`)}>${text}</button>`;
    return html`<div class="suggestions" part="suggestions" role="group" aria-label=${label}>${suggestions.map(button)}</div>`;
  }
}
