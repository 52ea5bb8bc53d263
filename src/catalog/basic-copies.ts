/** What a catalog that copies from the basic one gets from it. */
import { own } from '../protocol/json.js';
import type { Catalog, ComponentType } from './types.js';

/** It has the name of a basic type and all the properties that that needs, though it may add to them or differ. */
const isNearCopy = (type: ComponentType, original: ComponentType) =>
  !!original.required?.length && original.required.every((key) => own(type.props, key));

/** The basic element knows only its own properties, so those are the ones to check. A weight may still be bound. */
const asBasic = (
  { allowedParents, allowedChildren, props }: ComponentType,
  original: ComponentType,
): ComponentType => ({
  ...original,
  props: { ...original.props, weight: props.weight ?? original.props.weight },
  allowedParents,
  allowedChildren,
  basic: true,
});

/** Gives the basic catalog's elements and functions to the copies that have none of their own. */
export function lendBasic(catalog: Catalog, basic: Catalog): void {
  for (const [name, type] of Object.entries(catalog.components)) {
    const tag = own(basic.tags, name);
    if (!tag || own(catalog.tags, name)) continue;
    const original = basic.components[name];
    if (!type.basic && !isNearCopy(type, original)) continue;
    if (!type.basic) catalog.components[name] = asBasic(type, original);
    catalog.tags[name] = tag;
  }
  for (const [name, { basic: isCopy }] of Object.entries(catalog.functions))
    if (isCopy) catalog.implementations[name] ??= basic.implementations[name];
}
