import { css, html, nothing } from 'lit';
import type { DateTimeInputProps } from '../catalog.generated.js';
import { fromInput, toInput, type InputType } from './date-time.js';
import { InputElement } from './input.js';

const NAMES = { date: 'date', time: 'time', 'datetime-local': 'dateTime' } as const;

/**
 * Picks a date, a time or both. A value with a UTC offset is shown on the user's clock, and written with their offset.
 *
 * @tag a2s-date-time-input
 * @csspart label - The label.
 * @csspart control - The native input.
 * @csspart message - A failing check. It is also the part `error` or `warning`.
 * @cssstate invalid - An error shows.
 */
export class DateTimeInputElement extends InputElement<DateTimeInputProps> {
  static override styles = [
    InputElement.styles,
    css`
      :host {
        width: 100%;
        min-width: min(9.5em, 100%);
      }
      :host([data-one-line='datetime-local']) {
        min-width: min(15em, 100%);
      }
    `,
  ];

  /** The last value that the user didn't enter. It says whether to write a zone, even after the field was cleared. */
  #given = '';
  #entered?: string;

  get #type(): InputType {
    const { enableDate, enableTime } = this.props;
    return enableTime ? (enableDate ? 'datetime-local' : 'time') : 'date';
  }

  protected override render() {
    const { min = '', max = '' } = this.props;
    const type = this.#type;
    this.dataset.oneLine = type;
    // Without a maximum, the year takes six digits.
    return html`<label class="stack">${this.renderLabel()}<input class="field" part="control" type=${type}
      min=${toInput(min, type) || nothing} max=${toInput(max || '9999-12-31', type, '23:59') || nothing}
      aria-label=${this.nameOr(NAMES[type])} aria-invalid=${this.invalid || nothing} aria-describedby=${this.describedBy()}
      @input=${this.#onInput} @keydown=${this.submitOnEnter}></label>${this.renderNotes()}`;
  }

  protected override updated() {
    const { value } = this.props;
    // A half-entered date reads as empty, and setting that would wipe its other parts.
    if (value === this.#entered) return;
    this.#entered = undefined;
    this.#given = value || this.#given;
    const input = this.renderRoot.querySelector('input')!;
    const shown = toInput(value, this.#type);
    if (input.value !== shown) input.value = shown;
  }

  #onInput(event: Event) {
    this.edit((this.#entered = fromInput((event.target as HTMLInputElement).value, this.#type, this.#given)));
  }
}
