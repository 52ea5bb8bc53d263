import { A2uiError } from '../protocol/problem.js';

/** A fault in a catalog. `where` names the component and property. */
export const catalogError = (where: string, message: string) =>
  new A2uiError('CATALOG_INVALID', `${where}: ${message}`);
