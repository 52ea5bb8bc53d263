import { css, html, nothing, type CSSResultGroup, type PropertyValues } from 'lit';
import { fieldStyles, type Strings } from '../../../src/api.js';
import type { ButtonElement } from './button.js';
import { CheckedElement } from './checked.js';
import { inSameForm } from './form-scope.js';

type NameKey = Exclude<keyof Strings, 'icons' | 'messages'>;

const isEmpty = (value: unknown) => !value || (value as unknown[]).length === 0;

/** What the five inputs share: a label, a value to write, and checks that show once it is edited or left. */
export class InputElement<Props extends { label?: string; value?: unknown }> extends CheckedElement<Props> {
  static parts = ['label', 'control', 'message', 'error', 'warning'];
  static override styles: CSSResultGroup = [
    CheckedElement.styles,
    fieldStyles,
    css`
      :host {
        display: block;
        max-width: 100%;
        overflow-wrap: anywhere;
      }
      /* Blocks are quicker to lay out. A Row asks for inline ones, which have the baseline of the control. */
      .stack,
      .stack > .field {
        display: var(--a2s-stack, block);
        width: 100%;
      }
    `,
  ];

  #written: unknown;

  constructor() {
    super();
    this.addEventListener('focusout', this);
  }

  handleEvent(): void {
    this.revealAfterClick();
  }

  protected get invalid(): boolean {
    return this.touched && this.failing;
  }

  protected edit(value: unknown): void {
    this.touched = true;
    this.write('value', (this.#written = value));
  }

  protected override willUpdate(changed: PropertyValues) {
    // A form that the agent has cleared is a fresh one.
    if (isEmpty(this.props.value) && !isEmpty(changed.get('props')?.value) && !isEmpty(this.#written)) {
      this.touched = false;
      this.#written = undefined;
    }
    this.setState('invalid', this.invalid);
  }

  /** The control's `aria-label`, which it needs only if its visible label is missing or overridden. */
  protected nameOr(fallback: NameKey, hint?: string) {
    const { label, '@accessibility': accessibility } = this.props;
    return accessibility?.label || (label?.trim() ? nothing : hint || this.services.strings[fallback]);
  }

  protected renderLabel() {
    const { label } = this.props;
    return label ? html`<span class="label" part="label" id="label">${label}</span>` : nothing;
  }

  /** Enter presses the primary button of the card, if there is exactly one. */
  protected submitOnEnter(event: KeyboardEvent): void {
    // Safari ends a composition before the keydown that commits it, and marks that key with 229.
    if (event.key !== 'Enter' || event.isComposing || event.keyCode === 229 || event.repeat) return;
    const buttons = inSameForm<ButtonElement>(this, 'a2s-button').filter(({ props }) => props.variant === 'primary');
    if (buttons.length !== 1) return;
    event.preventDefault();
    buttons[0].click();
  }
}
