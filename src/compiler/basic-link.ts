import json from '../../catalogs/basic/catalog.json' with { type: 'json' };
import type { JsonObject } from '../protocol/json.js';
import { basicFamily } from '../protocol/versions.js';

/** The basic catalog, for catalogs that take parts of it. Its `$ref`s name it, so they hold wherever they are copied. */
export const BASIC: JsonObject = JSON.parse(
  JSON.stringify({
    ...json,
    // v0.9 declares `weight` through this.
    $defs: { ...json.$defs, CatalogComponentCommon: { properties: { weight: json.$defs.Weight } } },
  }).replaceAll('"#/', `"${json.catalogId}#/`),
);

/** Whether the file part of a `$ref` is one of the basic catalog's names. It is never fetched. */
export const isBasicFile = (file: string): boolean =>
  !!basicFamily(file) || /(^|\/)(basic\/catalog|(basic|standard)_catalog(_definition)?)\.json$/.test(file);
