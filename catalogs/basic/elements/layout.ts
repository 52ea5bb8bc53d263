/**
 * Texts and containers are most of any surface, and in Chromium each shadow root with a sheet of its own slows later
 * style updates. So one sheet, in the root around them, styles them all.
 */
import { unsafeCSS } from 'lit';
import { layoutStyles } from './layout-styles.js';
import { reflect } from './reflect.js';

/** The properties that the sheet selects by, and their defaults. */
const USUAL = Object.entries({
  justify: 'start',
  align: 'stretch',
  direction: 'vertical',
  listStyle: 'none',
  variant: 'body',
});

/** Each `:host` rule gains a twin that reaches the element from outside, and that yields to every other rule there. */
const shared = unsafeCSS(layoutStyles.cssText.replace(/:host\(([^{]*)\)/g, '$&,:where($1:not([data-apart]))'));

const styled = new WeakSet<Node>();

function share(root: ShadowRoot): void {
  if (styled.has(root)) return;
  styled.add(root);
  root.adoptedStyleSheets.push(shared.styleSheet!);
}

/** Makes sure that the sheet reaches an element where it is now. */
export function adoptLayout(element: HTMLElement): void {
  share(element.getRootNode() as ShadowRoot);
  // Rules from outside would beat the `::slotted` rules of another catalog's container, which `:host` rules don't.
  const inOwnContainer = /^(div$|a2s-)/.test(element.parentElement?.localName ?? '');
  if (inOwnContainer) return;
  element.toggleAttribute('data-apart', true);
  share(element.shadowRoot!);
}

/** Mirrors the properties that the sheet selects by, where they have changed. */
export function reflectLayout(element: HTMLElement, props: object, before: object = {}): void {
  for (const [key, usual] of USUAL) {
    const value = Reflect.get(props, key) ?? usual;
    if (value !== (Reflect.get(before, key) ?? usual)) reflect(element, key, value, usual);
  }
}
