const NONE: unknown[] = [];

/** Bound data is not validated, so it may be anything. */
export const toRecords = (value: unknown): unknown[] => (Array.isArray(value) ? value : NONE);

/** Reads a field such as `name` or `customer/name` from records. */
export function fieldReader(key: string): (record: unknown) => unknown {
  const child = (value: unknown, name: string) =>
    typeof value === 'object' && value && Object.hasOwn(value, name)
      ? (value as Record<string, unknown>)[name]
      : undefined;
  const path = key.split('/').filter(Boolean);
  return path.length > 1
    ? (record) => child(record, key) ?? path.reduce(child, record)
    : (record) => child(record, path[0]);
}
