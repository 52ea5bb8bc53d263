/** The element class of each component. */
import type { Definition } from '../catalog/check.js';
import { memoize, own } from '../protocol/json.js';
import type { UiNode } from '../state/node.js';
import { lazyElements } from './catalogs.js';
import type { ComponentClass } from './instance.js';

export const tagOf = ({ catalog, type }: Definition) => own(catalog.tags, type);

const classNamed = memoize((tag) => customElements.get(tag) as ComponentClass | undefined);

export const classOf = (definition: Definition) => classNamed(tagOf(definition)!);

/** Whether a component has no element yet, as its code is still being fetched. */
export const isLoading = ({ definition }: UiNode) =>
  !!definition && lazyElements.has(tagOf(definition)!) && !classOf(definition);
