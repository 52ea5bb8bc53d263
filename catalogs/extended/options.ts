import { isObject, toText } from '../../src/catalog-api.js';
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

/** The values behind picked texts, so that an id that is a number stays one. A pick that is not on offer is kept. */
export function valuesOf(picked: string[], options: Option[]): unknown[] {
  const values = new Map(options.map(({ value }) => [toText(value), value]));
  return picked.map((text) => values.get(text) ?? text);
}
