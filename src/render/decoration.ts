const OPERABLE =
  'a[href], button, input, select, textarea, summary, iframe, [controls], [contenteditable], [tabindex="0"]';
const CHANGES = { subtree: true, childList: true, attributeFilter: ['href', 'controls', 'tabindex'] };

/**
 * Hides a component from screen readers for as long as it is only decoration. A control that shows has to work for
 * everyone: hidden it would take the focus with no name, and inert it would fail those who can see it.
 * Returns the function that ends this.
 */
export function hideDecoration(component: HTMLElement): () => void {
  const observer = new MutationObserver(judge);
  let isOver = false;

  function holdsControl(root: Element | ShadowRoot): boolean {
    observer.observe(root, CHANGES);
    const elements = [...(root === component ? [component] : []), ...root.querySelectorAll('*')];
    return elements.some((each) => each.matches(OPERABLE) || (!!each.shadowRoot && holdsControl(each.shadowRoot)));
  }

  function judge(): void {
    if (!isOver) component.ariaHidden = holdsControl(component) ? null : 'true';
  }

  // Most components have a shadow root only once they are in the page.
  queueMicrotask(judge);
  return () => {
    isOver = true;
    observer.disconnect();
    component.ariaHidden = null;
  };
}
