import { css, html, nothing } from 'lit';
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
      .label:empty {
        margin: 0;
      }
      textarea.field {
        display: block;
        min-height: 5.5em;
        max-height: 20em;
        field-sizing: content;
        resize: vertical;
      }
    `,
  ];

  #composing = false;
  #heldWords = false;

  protected override render() {
    const { label, variant, placeholder, value = '' } = this.props;
    // A number input would show such a value as blank.
    this.#heldWords ||= variant === 'number' && isNaN(Number(value));
    const name = this.nameOr('text', placeholder);
    this.toggleAttribute('data-one-line', variant !== 'longText');
    const type = variant === 'number' && this.#heldWords ? 'text' : TYPES[variant as keyof typeof TYPES];
    // Forms have many fields, and one flat template is quicker to stamp than nested ones.
    return type
      ? html`<label class="stack"><span class="label" part="label">${label}</span><input class="field" part="control"
          type=${type} step="any" placeholder=${placeholder || nothing} aria-label=${name}
          aria-invalid=${this.invalid || nothing} aria-describedby=${this.describedBy()}
          @input=${this.#onInput} @compositionend=${this.#onInput} @keydown=${this.submitOnEnter}></label>${this.renderNotes()}`
      : html`<label class="stack"><span class="label" part="label">${label}</span><textarea class="field" part="control"
          placeholder=${placeholder || nothing} aria-label=${name}
          aria-invalid=${this.invalid || nothing} aria-describedby=${this.describedBy()}
          @input=${this.#onInput} @compositionend=${this.#onInput}></textarea></label>${this.renderNotes()}`;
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

  #onInput(event: InputEvent) {
    this.#composing = event.isComposing;
    this.edit((event.target as HTMLInputElement).value);
  }
}
