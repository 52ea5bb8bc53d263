import { css, html, nothing, render } from 'lit';
import { memoize, setAttribute } from '../../../src/api.js';
import type { TextFieldProps } from '../catalog.generated.js';
import { InputElement } from './input.js';

const TYPES = { shortText: 'text', number: 'number', obscured: 'password' };

/** Forms have many fields, and copying one takes less time than stamping a template. */
const blankField = memoize((tag) => {
  const box = document.createElement('div');
  render(
    tag === 'input'
      ? html`<label class="stack"><span class="label" part="label"></span><input class="field" part="control" step="any"></label>`
      : html`<label class="stack"><span class="label" part="label"></span><textarea class="field" part="control"></textarea></label>`,
    box,
  );
  return box.firstElementChild!;
});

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
        min-height: 5.5em;
        max-height: 20em;
        field-sizing: content;
        resize: vertical;
      }
    `,
  ];

  #label?: Node;
  #control?: HTMLInputElement;
  #composing = false;
  #heldWords = false;

  protected override render() {
    const { label = '', variant, placeholder, value = '' } = this.props;
    // A number input would show such a value as blank.
    this.#heldWords ||= variant === 'number' && isNaN(Number(value));
    const type = variant === 'number' && this.#heldWords ? 'text' : TYPES[variant as keyof typeof TYPES];
    const tag = type ? 'input' : 'textarea';
    const control = this.#control?.localName === tag ? this.#control : this.#createControl(tag);
    const attributes = {
      type,
      placeholder,
      'aria-label': this.nameOr('text', placeholder),
      'aria-invalid': this.invalid,
      'aria-describedby': this.describedBy(),
    } as Record<string, unknown>;
    for (const name in attributes) setAttribute(control, name, attributes[name] !== nothing && attributes[name]);
    if (this.#label!.textContent !== label) this.#label!.textContent = label;
    this.toggleAttribute('data-one-line', !!type);
    return this.renderNotes();
  }

  #createControl(tag: string): HTMLInputElement {
    const field = blankField(tag).cloneNode(true);
    const control = field.lastChild as HTMLInputElement;
    const onInput = (event: Event) => {
      this.#composing = (event as InputEvent).isComposing;
      this.edit(control.value);
    };
    control.addEventListener('input', onInput);
    control.addEventListener('compositionend', onInput);
    if (tag === 'input') control.addEventListener('keydown', (event) => this.submitOnEnter(event));
    this.#label?.parentElement!.remove();
    this.renderRoot.prepend(field);
    this.#label = field.firstChild!;
    return (this.#control = control);
  }

  protected override updated() {
    const { value } = this.props;
    const control = this.#control!;
    // Setting the value, even to what it is, would end a composition or drop a half-typed number.
    if (value === undefined || value === control.value || this.#composing) return;
    const { selectionStart, selectionEnd } = control;
    const atEnd = selectionStart === null || selectionStart === control.value.length;
    control.value = value;
    if (!atEnd && control.matches(':focus')) control.setSelectionRange(selectionStart, selectionEnd);
  }
}
