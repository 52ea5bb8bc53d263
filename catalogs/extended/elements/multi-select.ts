import { ChoicesElement, toText, type Choice } from '../../../src/catalog-api.js';
import type { MultiSelectProps } from '../catalog.generated.js';
import { readOptions, valuesOf } from '../options.js';

/**
 * Picks any number of options, which may come from data. It writes a list of their values.
 *
 * @tag a2x-multi-select
 * @csspart label - The label.
 * @csspart filter - The input that filters the options.
 * @csspart option - An option with its text.
 * @csspart chip - An option, when shown as a chip.
 * @csspart selected - An option, while it is picked.
 * @csspart control - The native checkbox of an option.
 * @csspart message - A failing check. It is also the part `error` or `warning`.
 * @cssstate invalid - An error shows.
 */
export class MultiSelect extends ChoicesElement<MultiSelectProps> {
  protected readonly single = false;

  protected get options(): Choice[] {
    return readOptions(this.props).map(({ label, value }) => ({ label, value: toText(value) }));
  }

  protected override toValue(picked: string[]): unknown[] {
    return valuesOf(picked, readOptions(this.props));
  }
}
