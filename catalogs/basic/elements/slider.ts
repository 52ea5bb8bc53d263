import { css, html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { InputElement, memoize, theme } from '../../../src/catalog-api.js';
import type { SliderProps } from '../catalog.generated.js';

const numberFormat = memoize((locale) => new Intl.NumberFormat(locale, { maximumFractionDigits: 4 }));

/** A step such as 5/3 may round up, which would put the maximum out of reach. */
const JUST_UNDER = 1 - 1e-13;
/** Drops the noise of binary fractions. */
const tidy = (value: number) => Number(value.toPrecision(14));

/**
 * Picks a number in a range. Without `steps`, it moves by a power of ten that gives at least 100 positions.
 *
 * @tag a2s-slider
 * @csspart label - The label.
 * @csspart value - The number beside the label.
 * @csspart control - The native range input.
 * @csspart message - A failing check. It is also the part `error` or `warning`.
 * @cssstate invalid - An error shows.
 */
export class SliderElement extends InputElement<SliderProps> {
  static override parts = [...InputElement.parts, 'value'];
  static override styles = [
    InputElement.styles,
    css`
      :host {
        width: 100%;
        min-width: min(6em, 100%);
      }
      .label {
        display: flex;
        justify-content: space-between;
        gap: 1em;
        margin: 0;
      }
      [part='value'] {
        flex: none;
        color: ${theme.muted};
      }
      input {
        display: block;
        width: 100%;
        height: 24px;
        margin: 0;
        border-radius: ${theme.radius};
        cursor: pointer;
      }
      @media (forced-colors: none) {
        input {
          appearance: none;
          background:
            linear-gradient(${theme.accent} 0 0) left / var(--filled) 5px no-repeat,
            linear-gradient(${theme.border} 0 0) left / 100% 5px no-repeat;
        }
        input:dir(rtl) {
          background-position: right;
        }
        /* One rule for both would be dropped by each browser. */
        input::-webkit-slider-thumb {
          appearance: none;
          box-sizing: border-box;
          width: 18px;
          height: 18px;
          border: 2px solid ${theme.accentText};
          border-radius: 50%;
          background: ${theme.surface};
          box-shadow: 0 1px 3px #0003;
        }
        input::-moz-range-thumb {
          appearance: none;
          box-sizing: border-box;
          width: 18px;
          height: 18px;
          border: 2px solid ${theme.accentText};
          border-radius: 50%;
          background: ${theme.surface};
          box-shadow: 0 1px 3px #0003;
        }
      }
    `,
  ];

  get #step() {
    const { min, max, steps } = this.props;
    if (max <= min) return 1;
    return steps ? (max - min) / steps : Math.min(1, tidy(10 ** Math.floor(Math.log10((max - min) / 100))));
  }

  protected override render() {
    const { label, min, max, value = min, steps } = this.props;
    const step = this.#step;
    // The input would move a value that is between steps, and so show another number than the model has.
    const exact = steps || [value, max].every((point) => Number.isInteger(tidy(tidy(point - min) / step)));
    const header = label
      ? html`<div class="label"><label part="label" for="control">${label}</label><span part="value" aria-hidden="true"
          >${numberFormat(this.services.locale).format(value)}</span></div>`
      : nothing;
    return html`${header}<input id="control" part="control" type="range" min=${min} max=${max}
      .step=${live(exact ? String(tidy(step) === step ? step : step * JUST_UNDER) : 'any')}
      .value=${live(String(value))} aria-label=${this.nameOr('slider')} aria-invalid=${this.invalid || nothing}
      aria-describedby=${this.describedBy()} @input=${this.#onInput} @keydown=${exact ? nothing : this.#onKeyDown}>${this.renderNotes()}`;
  }

  protected override updated() {
    const { min, max } = this.props;
    const input = this.renderRoot.querySelector('input')!;
    const share = (input.valueAsNumber - min) / (max - min) || 0;
    input.style.setProperty('--filled', `calc(9px + (100% - 18px) * ${share})`);
  }

  /** With `step="any"`, Firefox's arrow keys move by 1 whatever the range. */
  #onKeyDown({ key, target }: KeyboardEvent) {
    if (key.startsWith('Arrow')) (target as HTMLInputElement).step = String(this.#step);
  }

  #onInput(event: Event) {
    const { min, max } = this.props;
    const value = (event.target as HTMLInputElement).valueAsNumber;
    const offset = tidy(Math.round((value - min) / this.#step) * this.#step);
    this.edit(value === max ? max : Math.min(max, tidy(min + offset)));
  }
}
