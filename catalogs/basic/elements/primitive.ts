import { unsafeCSS } from 'lit';
import { CatalogElement } from '../../../src/api.js';
import { layoutStyles } from './layout-styles.js';
import { reflect } from './reflect.js';

/** The properties that the styles select by, and their defaults. */
const USUAL: Record<string, string> = {
  justify: 'start',
  align: 'stretch',
  direction: 'vertical',
  listStyle: 'none',
  variant: 'body',
};

/** Each `:host` rule gains a twin that reaches the element from outside, and that yields to every other rule there. */
const shared = unsafeCSS(layoutStyles.cssText.replace(/:host\(([^{]*)\)/g, '$&,:where($1:not([data-apart]))'));

const styled = new WeakSet<Node>();

function share(root: ShadowRoot): void {
  if (!styled.has(root) && styled.add(root)) root.adoptedStyleSheets.push(shared.styleSheet!);
}

/**
 * Texts and containers are most of any surface, so they do without two things that cost time for every element:
 * Lit's update cycle, and a style sheet in their own shadow root. One sheet in the root around them styles them all.
 */
export class Primitive<Props> extends CatalogElement<Props> {
  override readonly renderRoot: ShadowRoot = this.attachShadow({ mode: 'open' });
  /** It has content that needs Lit after all. */
  declare protected templated?: boolean;

  /** Shows the current properties, at once. */
  protected draw?(): void;

  override requestUpdate(name?: string, before?: Record<string, string>): void {
    if (name) {
      const props = this.props as Record<string, string>;
      for (const key in USUAL) {
        const usual = USUAL[key];
        if ((props[key] ?? usual) !== (before?.[key] ?? usual)) reflect(this, key, props[key], usual);
      }
      this.draw?.();
    }
    if (this.templated) super.requestUpdate();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.connectedMoveCallback();
  }

  override connectedMoveCallback(): void {
    const parent = this.parentElement;
    if (parent instanceof Primitive) return;
    share(this.getRootNode() as ShadowRoot);
    // Rules from outside would beat the `::slotted` rules of another catalog's container, which `:host` rules don't.
    if (!/^(div$|a2s-)/.test(parent?.localName as string)) {
      this.toggleAttribute('data-apart', true);
      share(this.renderRoot);
    }
  }
}

/** An element whose shadow root is one slot. */
export class Container<Props> extends Primitive<Props> {
  constructor() {
    super();
    this.renderRoot.append(document.createElement('slot'));
  }
}
