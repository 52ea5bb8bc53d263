import { isObject, toText } from '../../src/api.js';
import type { SelectProps } from './catalog.generated.js';
import { fieldReader, toRecords } from './records.js';

export interface Option {
  label: string;
  value: unknown;
}

/** A Select's options. A label stands in for a missing value, and the other way round. */
export function readOptions({
  options,
  labelKey,
  valueKey,
}: Pick<SelectProps, 'options' | 'labelKey' | 'valueKey'>): Option[] {
  const [readLabel, readValue] = [labelKey, valueKey].map(fieldReader);
  return toRecords(options).flatMap((option) => {
    const [label, value] = isObject(option) ? [readLabel(option), readValue(option)] : [option, option];
    return (value ?? label) == null ? [] : { label: toText(label ?? value), value: value ?? label };
  });
}
