import basic from '../../../catalogs/basic/catalog.json' with { type: 'json' };
import { firstCatalog } from '../../protocol/bindings.js';
import type { JsonObject } from '../../protocol/json.js';
import { basicFamily } from '../../protocol/versions.js';
import type { Link } from '../connection.js';

/** The A2UI middleware finds the page's catalog by this exact description. */
const DESCRIPTION =
  'A2UI Component Schema — available components for generating UI surfaces. Use these component names and properties when creating A2UI operations.';

/** The context entry that tells the model what it may draw. An id alone would tell it nothing. */
export function catalogContext(link: Link): JsonObject {
  const catalog = firstCatalog(link.capabilities(true));
  const { components, $defs } = basic;
  const described = basicFamily(catalog.catalogId) ? { ...catalog, components, $defs } : catalog;
  return { description: DESCRIPTION, value: JSON.stringify(described) };
}
