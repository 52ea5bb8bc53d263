import type { JsonObject } from '../protocol/json.js';
import type { UiNode } from '../state/node.js';
import type { Accessibility, CatalogElement, ComponentTraits } from './catalog-element.js';
import { setAttribute } from './dom.js';

export type ComponentClass = CustomElementConstructor & ComponentTraits & { takesProps?: boolean };

export const kebab = (name: string): string =>
  name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '-').toLowerCase();

const NONE: Accessibility = {};

/** Whether a component may be given this property. Those of the DOM itself, and its methods, are never the agent's to set. */
function settable(element: HTMLElement, name: string): boolean {
  for (let owner = element; owner && owner !== HTMLElement.prototype; owner = Object.getPrototypeOf(owner)) {
    const found = Object.getOwnPropertyDescriptor(owner, name);
    if (found) return !!found.set || (!!found.writable && (owner === element || typeof found.value !== 'function'));
  }
  return !(name in element);
}

/** One component's element, and what has been put on it. */
export class Instance {
  readonly element: HTMLElement;
  readonly typeName: string;
  #props: JsonObject = {};
  #slot = '';
  #role = '';

  constructor(
    readonly type: ComponentClass,
    public node: UiNode,
  ) {
    const element = (this.element = new type());
    const name = kebab((this.typeName = node.definition!.type));
    const { parts } = type;
    if (!parts?.includes(name)) element.setAttribute('part', name);
    if (parts)
      element.setAttribute(
        'exportparts',
        parts.map((part) => (part === name ? part : `${part},${part}:${name}-${part}`)).join(),
      );
  }

  /** Puts the element in its parent's slot, and gives it its role there. */
  seat(): void {
    const { element, node, type } = this;
    if (node.slot !== this.#slot) setAttribute(element, 'slot', (this.#slot = node.slot));
    const isList = (other?: UiNode) =>
      (other?.view as Instance | undefined)?.type.list || other?.rows.some((rows) => rows.windowed);
    const named = !type.namesItself && (node.props['@accessibility'] as Accessibility | undefined)?.label;
    const role = isList(node) ? 'list' : !node.slot && isList(node.parent) ? 'listitem' : named ? 'group' : '';
    if (role !== this.#role) setAttribute(element, 'role', (this.#role = role));
  }

  /** Hands over the node's current properties. */
  update(): void {
    const { element, type } = this;
    const before = this.#props;
    const props = (this.#props = this.node.props);
    if (props.weight !== before.weight) element.style.flex = Number(props.weight) > 0 ? `${props.weight} 1 0%` : '';
    if (props['@accessibility'] !== before['@accessibility']) {
      const { label, description, live, hidden } = (props['@accessibility'] ?? NONE) as Accessibility;
      setAttribute(element, 'aria-live', live);
      setAttribute(element, 'aria-hidden', hidden);
      if (!type.namesItself) {
        setAttribute(element, 'aria-label', label);
        setAttribute(element, 'aria-description', description);
      }
    }
    if (type.takesProps) (element as CatalogElement).props = props;
    else {
      for (const key in { ...before, ...props }) {
        const name = key === '@checks' && !('checks' in props) ? 'checks' : key;
        if (props[key] !== before[key] && name[0] !== '@' && settable(element, name))
          Reflect.set(element, name, props[key]);
      }
    }
  }
}
