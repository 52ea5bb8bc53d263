import { immutableJSONPatch, type JSONPatchDocument } from 'immutable-json-patch';
import { copyWithin } from '../../protocol/json.js';
import { toProblem } from '../../protocol/problem.js';
import type { Link } from '../connection.js';

/** Applies a JSON Patch. A bad one is reported, and changes nothing. */
export function patched<T>(link: Link, document: T, operations: JSONPatchDocument): T {
  try {
    return operations.reduce((before, operation) => {
      const after = immutableJSONPatch<T>(before, [operation]);
      // Each copy can double a document.
      return operation.op === 'copy' ? (copyWithin(after, link.limits) as T) : after;
    }, document);
  } catch (error) {
    link.report(toProblem(error, 'PARSE_ERROR'));
    return document;
  }
}
