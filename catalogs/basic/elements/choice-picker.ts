import { css, html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { choiceStyles, theme } from '../../../src/api.js';
import type { ChoicePickerProps } from '../catalog.generated.js';
import { InputElement } from './input.js';

/**
 * Picks one option or several, as a list or as chips. It writes a list of strings.
 *
 * @tag a2s-choice-picker
 * @csspart label - The label.
 * @csspart filter - The input that filters the options.
 * @csspart option - An option with its text.
 * @csspart chip - An option, when shown as a chip.
 * @csspart selected - An option, while it is picked.
 * @csspart control - The native radio button or checkbox of an option.
 * @csspart message - A failing check. It is also the part `error` or `warning`.
 * @cssstate invalid - An error shows.
 */
export class ChoicePickerElement extends InputElement<ChoicePickerProps> {
  static override parts = [...InputElement.parts, 'filter', 'option', 'chip', 'selected'];
  static override styles = [
    InputElement.styles,
    choiceStyles,
    css`
      .field {
        margin-bottom: 0.5em;
      }
      .options {
        display: grid;
        gap: 0.375em;
      }
      .chips {
        display: flex;
        flex-wrap: wrap;
      }
      .chips .choice {
        position: relative;
        gap: 0.25em;
        padding: 0.3em 0.875em;
        border: 1px solid ${theme.border};
        border-radius: calc(${theme.radius} * 2.5);
        background: ${theme.surface};
        font-size: 0.933em;
        font-weight: 500;
        align-items: center;
      }
      .chips .choice:hover {
        border-color: ${theme.accentText};
      }
      .chips .choice[part~='selected'] {
        border-color: ${theme.accentText};
        background: ${theme.accent};
        color: ${theme.onAccent};
      }
      /* The input covers its chip, and so draws the chip's focus ring. */
      @media (forced-colors: none) {
        .chips .tick {
          position: absolute;
          inset: -1px;
          width: auto;
          height: auto;
          margin: 0;
          border: 0;
          border-radius: inherit;
          background: none;
        }
        .chips .tick::before {
          content: none;
        }
      }
    `,
  ];

  #filter = '';

  protected override render() {
    const { label, variant, options, value, displayStyle, filterable } = this.props;
    const single = variant === 'mutuallyExclusive';
    const chips = displayStyle === 'chips';
    const picked = new Set(single ? value.slice(0, 1) : value);
    const filter = filterable ? this.#filter.trim().toLowerCase() : '';
    const name = this.nameOr('options');
    const invalid = this.invalid || nothing;
    let matches = 0;

    // Radio buttons group by name within their own shadow root, so pickers never meet.
    const choices = options.map((option) => {
      if (!option.label.toLowerCase().includes(filter)) return nothing;
      matches++;
      const selected = picked.has(option.value);
      return html`<label class="choice" part="option${chips ? ' chip' : ''}${selected ? ' selected' : ''}"><input
        class="tick" part="control" type=${single ? 'radio' : 'checkbox'} name="choice" .value=${option.value}
        .checked=${live(selected)} aria-invalid=${single ? nothing : invalid}>${option.label || option.value}</label>`;
    });
    const search = filterable
      ? html`<input class="field" part="filter" type="search" placeholder=${this.services.strings.filter}
          aria-label=${label ? `${label}: ${this.services.strings.filter}` : this.services.strings.filter}
          .value=${live(this.#filter)} @input=${this.#onFilter}>`
      : nothing;

    return html`${this.renderLabel()}${search}<div class=${chips ? 'chips options' : 'options'}
      role=${single ? 'radiogroup' : 'group'} aria-label=${name} aria-labelledby=${name === nothing ? 'label' : nothing}
      aria-invalid=${single ? invalid : nothing} aria-describedby=${this.describedBy()} @change=${this.#onChange}
      >${choices}</div>${
        filter && !matches ? html`<div class="message" role="status">${this.services.strings.noMatches}</div>` : nothing
      }${this.renderNotes()}`;
  }

  #onFilter(event: Event) {
    this.#filter = (event.target as HTMLInputElement).value;
    this.requestUpdate();
  }

  #onChange(event: Event) {
    const { type, value, checked } = event.target as HTMLInputElement;
    const others = type === 'radio' ? [] : this.props.value.filter((other) => other !== value);
    this.edit(checked ? [...others, value] : others);
  }
}
