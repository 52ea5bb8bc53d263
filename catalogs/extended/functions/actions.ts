/** Actions that change the data model as the user's own edit, with no word to the agent. */
import { toText, type CatalogFunction } from '../../../src/catalog-api.js';

export const set: CatalogFunction = ({ path, value }, context) => context.write(toText(path), value);

export const append: CatalogFunction = ({ path, value = null }, context) => {
  const list = context.read(toText(path)) ?? [];
  if (!Array.isArray(list)) throw new Error(`"append" needs a list, and "${path}" holds none.`);
  context.write(toText(path), [...list, value]);
};

export const remove: CatalogFunction = ({ path }, context) => {
  const [, listPath = '', index] = /^(.*)\/(\d+)$/.exec(context.pointer(toText(path))) ?? [];
  const list = index && context.read(listPath);
  if (!Array.isArray(list)) throw new Error(`"remove" needs the path of a list item, and "${path}" is none.`);
  const others = list.filter((_, position) => position !== Number(index));
  context.write(listPath, others);
};

/** Arguments are worked out in order, so its actions have all run by the time that it is called. */
export const batch: CatalogFunction = () => undefined;
