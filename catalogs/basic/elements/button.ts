import { css, html, nothing } from 'lit';
import { buttonStyles, CheckedElement, findObstacle, showFaults, type FailedCheck } from '../../../src/catalog-api.js';
import type { ButtonProps } from '../catalog.generated.js';

const LONGEST_DOUBLE_CLICK = 1000;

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
  #clickedAt = -Infinity;
  /** An input that held the last press back, and that can't say so itself. */
  #hiddenObstacle?: { entryFault?: string };

  override click(): void {
    this.renderRoot.querySelector('button')?.click();
  }

  protected override get failures(): FailedCheck[] {
    const message = this.#hiddenObstacle?.entryFault;
    return message ? [...super.failures, { message, severity: 'warning' }] : super.failures;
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

  /** Whether a press may run the action. If not, the user is shown why. */
  #mayRun(): boolean {
    if (this.failing) {
      showFaults(this);
      this.reveal();
      return false;
    }
    const obstacle = findObstacle(this, this.props.variant === 'primary');
    this.#hiddenObstacle = obstacle?.checkVisibility() ? undefined : obstacle;
    if (this.#hiddenObstacle) this.reveal();
    return !obstacle;
  }

  /** The first half of a double click may have put this button under the pointer, as the next row's or step's. */
  #isStray({ detail, timeStamp }: MouseEvent): boolean {
    const hadFirstHalf = timeStamp - this.#clickedAt < LONGEST_DOUBLE_CLICK;
    this.#clickedAt = timeStamp;
    return detail === 2 && !hadFirstHalf;
  }

  async #onClick(event: MouseEvent) {
    // Nor may it open a Modal.
    if (this.#isStray(event) || !this.#mayRun()) return event.stopPropagation();
    this.#running++;
    this.requestUpdate();
    await this.props.action();
    this.#running--;
    this.requestUpdate();
  }
}
