/**
 * Calls `found` for each element that matches, now and whenever one is added. It waits for the parser, and after that
 * looks only at what is added.
 */
export function watchFor(selector: string, found: (element: Element) => void): void {
  if (document.readyState === 'loading')
    return document.addEventListener('DOMContentLoaded', () => watchFor(selector, found));
  const scan = (root: Element) => {
    if (root.matches(selector)) found(root);
    if (root.firstElementChild) for (const element of root.querySelectorAll(selector)) found(element);
  };
  new MutationObserver((records) => {
    for (const record of records) for (const node of record.addedNodes) if (node instanceof Element) scan(node);
  }).observe(document, { childList: true, subtree: true });
  scan(document.documentElement);
}
