/** The `A2UI` global, and the queue of add-ons that wait for it. The classic script and the module tag both use them. */

export type AddOn<Api = object> = (api: Api) => void;

const scope = globalThis as {
  A2UI?: { define?: unknown };
  A2UI_ADD_ONS?: AddOn[] | { push(addOn: AddOn): void };
};

/** A second copy leaves the first in charge. An element with the id "A2UI" is no such copy. */
export const isLoadedAlready = (): boolean => typeof scope.A2UI?.define === 'function';

export function setGlobal(api: object): void {
  scope.A2UI = api;
}

/** Hands `take` each add-on that is waiting, and each that comes later. */
export function takeAddOns(take: (addOn: AddOn) => void): void {
  const waiting = scope.A2UI_ADD_ONS;
  scope.A2UI_ADD_ONS = { push: take };
  if (Array.isArray(waiting)) for (const addOn of waiting) take(addOn);
}

/** One that throws leaves the others standing. */
export function runAddOn<Api>(addOn: AddOn<Api>, api: Api): void {
  try {
    addOn(api);
  } catch (error) {
    reportError(error);
  }
}
