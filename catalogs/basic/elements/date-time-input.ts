import { css, html, nothing } from 'lit';
import { fill, InputElement, submitOnEnter } from '../../../src/catalog-api.js';
import type { DateTimeInputProps } from '../catalog.generated.js';
import { fromInput, hasShortYear, spellInput, toInput, type InputType } from './date-time.js';
import { DATE_TIME_WORDS } from './date-time-words.js';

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
      /* The native input cuts off what doesn't fit, so in a narrow box its figures get smaller and closer instead. */
      .stack {
        container-type: inline-size;
      }
      @container (width < 19em) {
        .stack > .field[type='datetime-local'] {
          padding-inline: 0.4em;
          font-size: min(1em, 100cqi / 16);
          font-size-adjust: ch-width 0.53;
        }
      }
      @container (width < 11em) {
        .stack > .field:not([type='datetime-local']) {
          padding-inline: 0.4em;
          font-size: min(1em, 100cqi / 9);
          font-size-adjust: ch-width 0.53;
        }
      }
    `,
  ];

  /** The last value that the user didn't enter. It says whether to write a zone, even after the field was cleared. */
  #given = '';
  #entered?: string;
  /** The user's last change took a part away, which is how a date is cleared with the keyboard. */
  #clearing = false;

  get #type(): InputType {
    const { enableDate, enableTime } = this.props;
    return enableTime ? (enableDate ? 'datetime-local' : 'time') : 'date';
  }

  get #input(): HTMLInputElement | null | undefined {
    return this.renderRoot?.querySelector('input');
  }

  /** It is read from the control, which sends no event while its value stays incomplete. */
  override get entryFault(): string | undefined {
    const input = this.#input;
    const showsEntry = this.props.value === (this.#entered ?? '');
    if (!input || !showsEntry) return undefined;
    const { locale } = this.services;
    const words = this.services.words(DATE_TIME_WORDS);
    const { badInput, rangeUnderflow, rangeOverflow } = input.validity;
    if (badInput) return this.#clearing ? undefined : words.dateIncomplete;
    if (hasShortYear(input.value)) return words.dateShortYear;
    if (rangeUnderflow) return fill(words.dateTooEarly, { limit: spellInput(input.min, this.#type, locale) });
    if (rangeOverflow) return fill(words.dateTooLate, { limit: spellInput(input.max, this.#type, locale) });
  }

  /** What it has to say may have changed with no event. */
  override reveal(): void {
    super.reveal();
    this.requestUpdate();
  }

  protected override render() {
    const { min = '', max = '' } = this.props;
    const type = this.#type;
    this.dataset.oneLine = type;
    // Without a maximum, the year takes six digits.
    return html`<label class="stack">${this.renderLabel()}<input class="field" part="control" type=${type}
      min=${toInput(min, type) || nothing} max=${toInput(max || '9999-12-31', type, '23:59') || nothing}
      aria-label=${this.nameOr(NAMES[type])} aria-invalid=${this.invalid || nothing} aria-describedby=${this.describedBy()}
      @input=${this.#onInput} @keydown=${this.#onKeyDown}></label>${this.renderNotes()}`;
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

  #onKeyDown(event: KeyboardEvent) {
    // The input changes before its event comes, so whether a message was showing must be noted now.
    if (!this.failures.length) this.touched = false;
    const erases = event.key === 'Backspace' || event.key === 'Delete';
    if (erases || /^(\w|ArrowUp|ArrowDown)$/.test(event.key)) this.#clearing = erases;
    submitOnEnter(this, event);
  }

  #onInput(event: Event) {
    const { value } = event.target as HTMLInputElement;
    // The year "27" may be 1927 or 2027, and is never the year 27.
    const entered = hasShortYear(value) ? '' : fromInput(value, this.#type, this.#given);
    this.editPartly(entered);
    this.#entered = entered;
  }
}
