import type { SelectProps } from '../../../../catalogs/extended/catalog.generated.js';
import { readOptions } from '../../../../catalogs/extended/options.js';
import { toText } from '../../../core.js';
import { choices, withChecks, write } from '../fields.js';

export const Select = withChecks<SelectProps>((props, width, node, painter) => {
  const options = readOptions(props).map(({ label, value }) => ({
    key: toText(value),
    label,
    chosen: toText(value) === props.value,
    press() {
      write(node, painter, value);
      return props.action?.();
    },
  }));
  return choices({ label: props.label, options }, width, node, painter);
});
