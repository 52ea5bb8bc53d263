import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { InputElement, choiceStyles } from '../../../src/catalog-api.js';
import type { CheckBoxProps } from '../catalog.generated.js';

/**
 * A yes or no answer.
 *
 * @tag a2s-check-box
 * @csspart label - The label.
 * @csspart control - The native checkbox.
 * @csspart message - A failing check. It is also the part `error` or `warning`.
 * @cssstate checked - The value is true.
 * @cssstate invalid - An error shows.
 */
export class CheckBoxElement extends InputElement<CheckBoxProps> {
  static override styles = [InputElement.styles, choiceStyles];

  protected override render() {
    const { label, value } = this.props;
    this.setState('checked', value);
    return html`<label class="choice"><input class="tick" part="control" type="checkbox" .checked=${live(value)}
      aria-label=${this.nameOr('checkBox')} aria-invalid=${this.invalid || nothing} aria-describedby=${this.describedBy()}
      @change=${this.#onChange}>${label ? html`<span part="label">${label}</span>` : nothing}</label>${this.renderNotes()}`;
  }

  #onChange(event: Event) {
    this.edit((event.target as HTMLInputElement).checked);
  }
}
