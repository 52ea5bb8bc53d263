import { css, html, nothing, type CSSResultGroup } from 'lit';
import { submitOnEnter } from './form.js';
import { InputElement } from './input.js';

export interface TextInputProps {
  label?: string;
  value?: string;
  placeholder?: string;
}

/** The attributes that pick a native input's keyboard and autofill. */
export interface TextInputKind {
  type: string;
  inputmode?: string;
  autocomplete?: string;
  /** It holds a code or an address: left to right, and never corrected. */
  verbatim?: boolean;
}

/** What a typed text means: the value to write, and what is wrong with it, if anything. */
export interface Reading {
  value: string;
  fault?: string;
}

/** An input that is typed into. What shows stays as typed, while the data model gets what it means. */
export class TextInputElement<Props extends TextInputProps> extends InputElement<Props> {
  static override styles: CSSResultGroup = [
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
      :host(:dir(rtl)) [dir='ltr'] {
        text-align: right;
      }
    `,
  ];

  #composing = false;
  #typed?: Reading;

  /** Undefined for a text of several lines. */
  protected get kind(): TextInputKind | undefined {
    return { type: 'text' };
  }

  protected read(text: string): Reading {
    return { value: text };
  }

  /** The text for a value that the user did not type. */
  protected spell(value: string): string {
    return value;
  }

  protected onKeyDown(event: KeyboardEvent): void {
    submitOnEnter(this, event);
  }

  override get entryFault(): string | undefined {
    return this.#typed?.value === this.props.value ? this.#typed?.fault : undefined;
  }

  protected override render() {
    const { kind } = this;
    const { placeholder } = this.props;
    const name = this.nameOr('text', placeholder);
    const invalid = this.invalid || nothing;
    const ifVerbatim = (value: string) => (kind?.verbatim ? value : nothing);
    this.toggleAttribute('data-one-line', !!kind);
    if (!kind)
      return html`<label class="stack">${this.renderLabel()}<textarea class="field" part="control"
        placeholder=${placeholder || nothing} aria-label=${name} aria-invalid=${invalid}
        aria-describedby=${this.describedBy()} @input=${this.onInput} @compositionend=${this.onInput}
        ></textarea></label>${this.renderNotes()}`;
    return html`<label class="stack">${this.renderLabel()}<input class="field" part="control" type=${kind.type}
      inputmode=${kind.inputmode ?? nothing} autocomplete=${kind.autocomplete ?? nothing} dir=${ifVerbatim('ltr')}
      spellcheck=${ifVerbatim('false')} autocapitalize=${ifVerbatim('none')} placeholder=${placeholder || nothing}
      aria-label=${name} aria-invalid=${invalid} aria-describedby=${this.describedBy()}
      @input=${this.onInput} @compositionend=${this.onInput} @keydown=${this.onKeyDown}
      ></label>${this.renderNotes()}`;
  }

  protected onInput(event: Event): void {
    this.#composing = (event as InputEvent).isComposing;
    const reading = this.read((event.target as HTMLInputElement).value);
    this.editPartly(reading.value);
    this.#typed = reading;
  }

  protected override updated() {
    const { value } = this.props;
    const control = this.renderRoot.querySelector<HTMLInputElement>('.field')!;
    // Setting the text, even to what it is, would end a composition.
    if (value === undefined || this.#composing) return;
    const showsWhatWasTyped = value === this.#typed?.value && value === this.read(control.value).value;
    if (showsWhatWasTyped) return;
    this.#typed = undefined;
    const text = this.spell(value);
    if (text === control.value) return;
    const { selectionStart, selectionEnd } = control;
    const atEnd = selectionStart === null || selectionStart === control.value.length;
    control.value = text;
    if (!atEnd && control.matches(':focus')) control.setSelectionRange(selectionStart, selectionEnd);
  }
}
