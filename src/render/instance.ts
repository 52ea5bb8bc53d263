import { Lazy } from '../loading/lazy.js';
import type { JsonObject } from '../protocol/json.js';
import { accessTo } from '../state/access.js';
import type { UiNode } from '../state/node.js';
import type { Accessibility, CatalogElement, ComponentTraits } from './catalog-element.js';
import { exportParts, kebab, setAttribute } from './dom.js';
import type { Services } from './services.js';

export type ComponentClass = CustomElementConstructor & ComponentTraits & { takesProps?: boolean };

const NONE: Accessibility = {};

const decorationCode = new Lazy(() => import('./decoration.js'));

/** Names that the DOM has too, but that are common in catalogs and do no harm as attributes. */
const HARMLESS = /^(title|hidden|prefix|role|lang|dir)$/;

/** Gives a component a property. Those of the DOM itself, and its methods, are never the agent's to set. */
function give(element: HTMLElement, name: string, value: unknown): void {
  let owner = element;
  while (owner && !Object.hasOwn(owner, name)) owner = Object.getPrototypeOf(owner);
  const isHarmless = HARMLESS.test(name);
  // Only the DOM's own prototypes have a tag.
  const belongsToDom = owner && Object.hasOwn(owner, Symbol.toStringTag);
  if (belongsToDom) {
    if (isHarmless)
      Object.defineProperty(element, name, { value, writable: true, enumerable: true, configurable: true });
  } else if (owner === element) {
    // Vue puts its accessors on the element, and copies each value to an attribute, be it `onclick` or `style`.
    if (isHarmless || !(name in HTMLElement.prototype)) Reflect.set(element, name, value);
  } else {
    const isMethod = owner && typeof Object.getOwnPropertyDescriptor(owner, name)!.value === 'function';
    if (!isMethod) Reflect.set(element, name, value);
  }
}

/** A long template is a list to a screen reader, whatever holds it. */
const isList = (node?: UiNode) => instanceOf(node)?.type.list || node?.rows.some((rows) => rows.windowed);

/** The instance that draws each node. */
export const drawnBy = new WeakMap<UiNode, Instance>();

export const instanceOf = (node?: UiNode): Instance | undefined => node && drawnBy.get(node);

/** One component's element, and what has been put on it. */
export class Instance {
  readonly element: HTMLElement;
  readonly typeName: string;
  #props: JsonObject = {};
  #slot = '';
  #role = '';
  #unexplored = false;
  #services: () => Services;
  #unhide?: () => void;

  constructor(
    readonly type: ComponentClass,
    public node: UiNode,
    services: () => Services,
  ) {
    this.#services = services;
    const element = (this.element = new type());
    const name = kebab((this.typeName = node.definition!.type));
    const { parts } = type;
    if (!parts?.includes(name)) element.setAttribute('part', name);
    if (parts) exportParts(element, name, parts);
    else this.#unexplored = !element.localName.startsWith('a2s-');
    if (type.usesSurface) Object.defineProperty(element, 'surface', { value: accessTo(() => this.node) });
    if (!type.takesProps) Object.defineProperty(element, 'a2ui', { get: services });
  }

  /** Follows the parts of a component that doesn't list them. Most have a shadow root only once they are connected. */
  #explore(): void {
    const { element } = this;
    const root = element.shadowRoot;
    if (!root || !this.#unexplored) return;
    this.#unexplored = false;
    const name = kebab(this.typeName);
    const scan = () => {
      const found = new Set([...root.querySelectorAll('[part]')].flatMap((inner) => [...inner.part]));
      found.delete(name);
      exportParts(element, name, [...found]);
    };
    new MutationObserver(scan).observe(root, { subtree: true, childList: true, attributeFilter: ['part'] });
    scan();
  }

  /** Puts the element in its parent's slot, and gives it its role there. */
  seat(): void {
    const { element, node } = this;
    if (this.#unexplored) queueMicrotask(() => this.#explore());
    if (node.slot !== this.#slot) setAttribute(element, 'slot', (this.#slot = node.slot));
    const role = this.#wantedRole;
    if (role !== this.#role) setAttribute(element, 'role', (this.#role = role));
  }

  get #wantedRole(): string {
    const { node, type } = this;
    if (isList(node)) return 'list';
    if (!node.slot && isList(node.parent)) return 'listitem';
    const hasName = !type.namesItself && (node.props['@accessibility'] as Accessibility | undefined)?.label;
    return hasName ? 'group' : '';
  }

  #followHidden(): void {
    const { hidden } = (this.#props['@accessibility'] ?? NONE) as Accessibility;
    if (hidden) {
      const code = this.#services().need(decorationCode, () => this.#followHidden());
      this.#unhide ??= code?.hideDecoration(this.element);
    } else {
      this.#unhide?.();
      this.#unhide = undefined;
    }
  }

  /** Hands over the node's current properties. */
  update(): void {
    const { element, type } = this;
    const before = this.#props;
    const props = (this.#props = this.node.props);
    if (props.weight !== before.weight) element.style.flex = Number(props.weight) > 0 ? `${props.weight} 1 0%` : '';
    if (props['@accessibility'] !== before['@accessibility']) {
      const { label, description, live } = (props['@accessibility'] ?? NONE) as Accessibility;
      setAttribute(element, 'aria-live', live);
      this.#followHidden();
      if (!type.namesItself) {
        setAttribute(element, 'aria-label', label);
        setAttribute(element, 'aria-description', description);
      }
    }
    if (type.takesProps) (element as CatalogElement).props = props;
    else this.#giveEach(props, before);
  }

  /** A setter that throws doesn't keep the other properties from the element. */
  #giveEach(props: JsonObject, before: JsonObject): void {
    const faults = [];
    for (const key in { ...before, ...props }) {
      const name = key === '@checks' && !('checks' in props) ? 'checks' : key;
      if (props[key] === before[key] || name.startsWith('@')) continue;
      try {
        give(this.element, name, props[key]);
      } catch (error) {
        faults.push(error);
      }
    }
    if (faults.length) throw faults[0];
  }
}
