import { css, html, nothing } from 'lit';
import { buttonStyles } from '../../../src/api.js';
import type { ButtonProps } from '../catalog.generated.js';
import { CheckedElement } from './checked.js';
import { inSameForm } from './form-scope.js';

/**
 * Runs an action. While a check fails it is disabled but can still take focus, and then says why.
 *
 * @tag a2s-button
 * @csspart button - The native button.
 * @csspart default - The button, in the default variant.
 * @csspart primary - The button, in the primary variant.
 * @csspart borderless - The button, in the borderless variant.
 * @csspart disabled - The button, while a check fails.
 * @csspart busy - The button, until the agent answers.
 * @csspart message - Why it is disabled.
 */
export class ButtonElement extends CheckedElement<ButtonProps> {
  static parts = ['button', 'default', 'primary', 'borderless', 'disabled', 'busy', 'message'];
  static override styles = [
    CheckedElement.styles,
    buttonStyles,
    css`
      :host {
        display: grid;
        grid-template-columns: 100%;
        align-content: start;
        max-width: 100%;
      }
      button {
        max-width: 100%;
      }
      ::slotted(a2s-icon) {
        margin-inline: -0.48em;
      }
      .borderless ::slotted(a2s-icon) {
        margin-inline: -0.1em;
      }
      [aria-busy] ::slotted(*) {
        opacity: 0;
      }
      .spinner {
        position: absolute;
      }
    `,
  ];

  protected override fallback = 'incomplete' as const;
  #running = 0;

  override click(): void {
    this.renderRoot.querySelector('button')?.click();
  }

  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector('button')?.focus(options);
  }

  protected override render() {
    const { variant, '@accessibility': accessibility } = this.props;
    const disabled = this.failing;
    // A Modal's trigger has done its job at once.
    const opensDialog = this.slot === 'trigger';
    const busy = this.#running > 0 && !opensDialog;
    if (!this.failures.length) this.touched = false;
    return html`<button type="button" class="button ${variant}"
      part="button ${variant}${disabled ? ' disabled' : ''}${busy ? ' busy' : ''}"
      aria-label=${accessibility?.label || nothing} aria-describedby=${this.describedBy(true)}
      aria-disabled=${disabled || nothing} aria-busy=${busy || nothing} aria-haspopup=${opensDialog ? 'dialog' : nothing}
      @click=${this.#onClick} @focus=${this.failures.length ? this.revealAfterClick : nothing}
      ><slot></slot>${busy ? html`<span class="spinner"></span>` : nothing}</button>${this.renderNotes(true)}`;
  }

  async #onClick(event: Event) {
    if (this.failing) {
      // Nor may it open a Modal.
      event.stopPropagation();
      for (const element of inSameForm<Element & { reveal?(): void }>(this, '*')) element.reveal?.();
      return this.reveal();
    }
    this.#running++;
    this.requestUpdate();
    await this.props.action();
    this.#running--;
    this.requestUpdate();
  }
}
