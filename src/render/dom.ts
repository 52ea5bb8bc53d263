import { memoize } from '../protocol/json.js';

/** Sets an attribute, or removes it if there is no value. */
export function setAttribute(element: Element, name: string, value: unknown): void {
  if (!value) element.removeAttribute(name);
  else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
}

/** Inserts an element, or moves it without losing its focus. */
export function move(parent: Element, element: Element, before: Node | null): void {
  if (!element.isConnected || !parent.isConnected) parent.insertBefore(element, before);
  else if (parent.moveBefore) {
    parent.moveBefore(element, before);
    // Firefox drops what is typed into a moved field until it has been laid out again.
    if (element.matches(':focus-within')) element.getBoundingClientRect();
  } else {
    let focused = (element.getRootNode() as ShadowRoot).activeElement;
    while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    parent.insertBefore(element, before);
    (focused as HTMLElement | null)?.focus({ preventScroll: true });
  }
}

/** Components that hold a frame, which most browsers reload when it moves. Their siblings move instead. */
export const anchored = new Set<Element>();

/** Components that may need a moment before they leave the page. Each is told, and may give a promise to wait for. */
export const lingering = new Map<Element, () => Promise<unknown> | undefined>();

/** Takes an element off the page for good. While a component in it lingers, it is only hidden. */
export function discard(element: HTMLElement): void {
  const waits = [...lingering].flatMap(([component, tell]) => (element.contains(component) && tell()) || []);
  if (!waits.length) return element.remove();
  element.style.setProperty('display', 'none', 'important');
  element.slot = 'gone';
  void Promise.all(waits).then(() => element.remove());
}

/** Puts these children in this order, leaving any others alone. The one with the focus, or else an anchored one, stays. */
export function order(parent: Element, children: Element[]): void {
  const wanted = new Set(children);
  const { activeElement } = parent.getRootNode() as ShadowRoot;
  const anchor = [activeElement, ...anchored].find((element) => parent.contains(element)) ?? null;
  let cursor = parent.firstElementChild;
  for (const child of children) {
    while (cursor && !wanted.has(cursor)) cursor = cursor.nextElementSibling;
    // One that is in the way has moved down, and gets its turn later.
    if (child === cursor?.nextElementSibling && !cursor.contains(anchor)) cursor = child;
    if (child === cursor || (child.parentNode === parent && child.contains(anchor))) cursor = child.nextElementSibling;
    else move(parent, child, cursor);
  }
}

/** Whether the page's own scripts, deferred ones too, have yet to run. */
export const pageLoading = (): boolean =>
  document.readyState === 'loading' ||
  (document.readyState === 'interactive' &&
    (performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined)
      ?.domContentLoadedEventStart === 0);

export const userActivated = (): boolean => navigator.userActivation?.isActive ?? true;

export const kebab = memoize((name) =>
  name.replace(/[.:]|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '-').toLowerCase(),
);

const partMap = memoize((names) => {
  const [type, ...parts] = names.match(/[^,]+/g)!;
  return parts.map((part) => (part === type ? part : `${part},${part}:${type}-${part}`)).join();
});

export const exportParts = (element: HTMLElement, type: string, parts: readonly string[]) =>
  setAttribute(element, 'exportparts', partMap(`${type},${parts}`));

/** How long the page's scripts get to fetch and register things, in milliseconds, once it has loaded. */
const GRACE = 5000;

export function afterPageScripts(check: () => void): void {
  const wait = () => setTimeout(check, GRACE);
  if (document.readyState === 'complete') wait();
  else addEventListener('load', wait, { once: true });
}
