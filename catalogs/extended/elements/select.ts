import { css, html, nothing } from 'lit';
import { InputElement, theme, toText } from '../../../src/catalog-api.js';
import type { SelectProps } from '../catalog.generated.js';
import { readOptions, type Option } from '../options.js';

/**
 * A native drop-down list, with the label and checks of the basic inputs.
 *
 * @tag a2x-select
 * @csspart label - The label.
 * @csspart control - The native select.
 * @csspart message - A failing check. It is also the part `error` or `warning`.
 * @cssstate invalid - An error shows.
 */
export class Select extends InputElement<SelectProps> {
  static override styles = [
    InputElement.styles,
    css`
      :host {
        min-width: min(10em, 100%);
      }
      .box {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        align-items: center;
      }
      select.field {
        grid-area: 1 / 1;
        appearance: none;
        padding-inline-end: 2.25em;
        text-overflow: ellipsis;
        cursor: pointer;
      }
      select.unset { color: ${theme.muted}; }
      option { color: ${theme.text}; }
      .box::after {
        content: '';
        grid-area: 1 / 1;
        justify-self: end;
        width: 0.4em;
        height: 0.4em;
        margin: -0.25em 1em 0;
        border: solid ${theme.muted};
        border-width: 0 1.5px 1.5px 0;
        rotate: 45deg;
        pointer-events: none;
      }
    `,
  ];

  #options: Option[] = [];
  #selected = -1;

  protected override render() {
    const { value, placeholder } = this.props;
    this.#options = readOptions(this.props);
    this.#selected = this.#options.findIndex((option) => toText(option.value) === value);
    const unlisted = this.#selected < 0;
    // The screen always matches the model, even while its value is not among the options.
    return html`<label class="stack">${this.renderLabel()}<span class="box">
      <select class="field ${unlisted && !value ? 'unset' : ''}" part="control" aria-label=${this.nameOr('options', placeholder)}
        aria-invalid=${this.invalid || nothing} aria-describedby=${this.describedBy()} @change=${this.#onChange}>
        ${unlisted ? html`<option value="-1" disabled hidden>${value || placeholder}</option>` : nothing}
        ${this.#options.map(({ label }, index) => html`<option value=${index}>${label}</option>`)}
      </select></span></label>${this.renderNotes()}`;
  }

  protected override updated() {
    // A Row lines such controls up with its text and buttons.
    this.toggleAttribute('data-one-line', true);
    this.renderRoot.querySelector('select')!.value = String(this.#selected);
  }

  #onChange(event: Event) {
    this.edit(this.#options[Number((event.target as HTMLSelectElement).value)].value);
    void this.props.action?.();
  }
}
