import { css, html, nothing, type PropertyValues } from 'lit';
import type { TextFieldProps } from '../catalog.generated.js';
import { InputElement } from './input.js';

const TYPES = { shortText: 'text', number: 'number', obscured: 'password' };

/**
 * A text input. It writes a string on each keystroke.
 *
 * @tag a2s-text-field
 * @csspart label - The label.
 * @csspart control - The native input or textarea.
 * @csspart message - A failing check. It is also the part `error` or `warning`.
 * @cssstate invalid - An error shows.
 */
export class TextFieldElement extends InputElement<TextFieldProps> {
  static override styles = [
    InputElement.styles,
    css`
      :host {
        width: 100%;
        min-width: min(6em, 100%);
      }
      textarea.field {
        min-height: 5.5em;
        max-height: 20em;
        field-sizing: content;
        resize: vertical;
      }
    `,
  ];

  #composing = false;
  #heldWords = false;

  /** The type of the native input; undefined for a textarea. */
  get #type(): string | undefined {
    const { variant } = this.props;
    return variant === 'number' && this.#heldWords ? 'text' : TYPES[variant as keyof typeof TYPES];
  }

  protected override willUpdate(changed: PropertyValues) {
    super.willUpdate(changed);
    const { variant, value = '' } = this.props;
    // A number input would show such a value as blank.
    this.#heldWords ||= variant === 'number' && isNaN(Number(value));
    this.toggleAttribute('data-one-line', !!this.#type);
  }

  protected override render() {
    const { placeholder } = this.props;
    const name = this.nameOr('text', placeholder);
    const invalid = this.invalid || nothing;
    const control = this.#type
      ? html`<input class="field" part="control" type=${this.#type} step="any" placeholder=${placeholder || nothing}
          aria-label=${name} aria-invalid=${invalid} aria-describedby=${this.describedBy()}
          @input=${this.#onInput} @compositionend=${this.#onInput} @keydown=${this.submitOnEnter}>`
      : html`<textarea class="field" part="control" placeholder=${placeholder || nothing}
          aria-label=${name} aria-invalid=${invalid} aria-describedby=${this.describedBy()}
          @input=${this.#onInput} @compositionend=${this.#onInput}></textarea>`;
    return html`<label class="stack">${this.renderLabel()}${control}</label>${this.renderNotes()}`;
  }

  #onInput(event: InputEvent): void {
    this.#composing = event.isComposing;
    this.edit((event.target as HTMLInputElement).value);
  }

  protected override updated() {
    const { value } = this.props;
    const control = this.renderRoot.querySelector<HTMLInputElement>('.field')!;
    // Setting the value, even to what it is, would end a composition or drop a half-typed number.
    if (value === undefined || value === control.value || this.#composing) return;
    const { selectionStart, selectionEnd } = control;
    const atEnd = selectionStart === null || selectionStart === control.value.length;
    control.value = value;
    if (!atEnd && control.matches(':focus')) control.setSelectionRange(selectionStart, selectionEnd);
  }
}
