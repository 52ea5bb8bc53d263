import { ChoicesElement } from '../../../src/catalog-api.js';
import type { ChoicePickerProps } from '../catalog.generated.js';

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
export class ChoicePickerElement extends ChoicesElement<ChoicePickerProps> {
  protected get options() {
    return this.props.options;
  }

  protected get single() {
    return this.props.variant === 'mutuallyExclusive';
  }
}
