import { css, html, nothing, type CSSResultGroup, type PropertyValues } from 'lit';
import type { FailedCheck } from '../catalog/types.js';
import type { Strings } from '../i18n/strings.js';
import { fieldStyles } from '../theme/fields.js';
import { CheckedElement } from './checked.js';

type NameKey = Exclude<keyof Strings, 'icons' | 'messages'>;

const isEmpty = (value: unknown) => !value || (value as unknown[]).length === 0;

/** What inputs share: a label, a value to write, and checks that show once the user has finished with it. */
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
    // A user who goes to another window, say to copy an address, has not left the field.
    const hasLeft = (this.getRootNode() as ShadowRoot).activeElement !== this;
    if (hasLeft) this.revealAfterClick();
  }

  /** Why the data model doesn't hold what the user entered. It shows in place of the checks, and holds buttons back. */
  get entryFault(): string | undefined {
    return undefined;
  }

  protected override get failures(): FailedCheck[] {
    const message = this.entryFault;
    return message ? [{ message, severity: 'error' }] : super.failures;
  }

  protected get invalid(): boolean {
    return this.touched && this.failing;
  }

  /** Writes a whole answer, such as a tick. Its checks show at once. */
  protected edit(value: unknown): void {
    this.editPartly(value);
    this.touched = true;
  }

  /** Writes an answer that the user is still entering. A message that shows stays until it is met; no new one comes. */
  protected editPartly(value: unknown): void {
    if (!this.failures.length) this.touched = false;
    this.#written = value;
    this.write('value', value);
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
}
