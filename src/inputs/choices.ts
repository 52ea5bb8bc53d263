import { css, html, nothing, type CSSResultGroup } from 'lit';
import { live } from 'lit/directives/live.js';
import { choiceStyles } from '../theme/fields.js';
import { theme } from '../theme/theme.js';
import { InputElement } from './input.js';

export interface Choice {
  label: string;
  value: string;
}

export interface ChoicesProps {
  label?: string;
  value: string[];
  displayStyle?: 'checkbox' | 'chips';
  filterable?: boolean;
}

/** An input of radio buttons or checkboxes, as a list or as chips, with an optional filter. */
export abstract class ChoicesElement<Props extends ChoicesProps> extends InputElement<Props> {
  static override parts = [...InputElement.parts, 'filter', 'option', 'chip', 'selected'];
  static override styles: CSSResultGroup = [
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

  protected abstract get options(): Choice[];

  /** Whether picking one option drops the others. */
  protected abstract get single(): boolean;

  /** What to write for the picked options. */
  protected toValue(picked: string[]): unknown {
    return picked;
  }

  protected override render() {
    const { label, value, displayStyle, filterable } = this.props;
    const { options, single } = this;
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
    const { value, checked } = event.target as HTMLInputElement;
    if (this.single) return this.edit(this.toValue([value]));
    const others = this.props.value.filter((other) => other !== value);
    this.editPartly(this.toValue(checked ? [...others, value] : others));
  }
}
