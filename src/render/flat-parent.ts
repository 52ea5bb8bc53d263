/** The element that this one is drawn in, through slots and shadow roots. */
export const flatParent = (element: Element): Element | undefined =>
  element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
