import { equal, isObject, own, type JsonObject } from '../../core.js';

/** A value of undefined deletes. */
export interface Write {
  path: string[];
  value: unknown;
}

/**
 * The writes that turn `before` into `whole`, but leave alone each place that `emptied` has emptied. A field there
 * then keeps what its visitor typed. In a list it can't, as the rows may have moved.
 */
export function writeAround(path: string[], before: unknown, whole: unknown, emptied: unknown): Write[] {
  if (equal(whole, emptied) || Array.isArray(whole)) return [{ path, value: emptied }];
  if (!isObject(whole)) return [];
  const earlier = isObject(before) ? before : {};
  return Object.keys({ ...earlier, ...whole }).flatMap((key) =>
    writeAround([...path, key], own(earlier, key), own(whole, key), own(emptied as JsonObject, key)),
  );
}
