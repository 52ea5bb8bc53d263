const SCOPE = 'a2s-card, a2s-modal > [slot=content], .surface';

/** The protocol has no forms. The nearest thing is what shows in the same card, dialog or surface as an element. */
export function inSameForm<T extends Element>(element: Element, selector: string): T[] {
  const scope = element.closest(SCOPE);
  return [...(scope?.querySelectorAll<T>(selector) ?? [])].filter(
    (other) => other.closest(SCOPE) === scope && other.checkVisibility(),
  );
}
