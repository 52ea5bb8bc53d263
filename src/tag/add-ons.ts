/** What a page adds to the module tag: its own catalogs, and classic add-ons. Either may come before our code has. */
import { runAddOn, setGlobal, type AddOn } from '../global.js';
import { Lazy } from '../loading/lazy.js';
import type { PageApi } from '../page-api.js';
import type { PageRegistration } from '../render/catalogs.js';

const earlyCatalogs: PageRegistration[] = [];
const waitingAddOns: AddOn<PageApi>[] = [];
let register = (registration: PageRegistration): unknown => earlyCatalogs.push(registration);

/** Makes a catalog available to every element. */
export function registerCatalog(registration: PageRegistration): void {
  register(registration);
}

const catalogs = new Lazy(async () => {
  register = (await import('./core.js')).register;
  for (const registration of earlyCatalogs.splice(0)) runAddOn(register, registration);
  return register;
});

const api = new Lazy(async () => {
  const [{ pageApi }] = await Promise.all([import('./whole-api.js'), catalogs.load()]);
  const whole = { ...pageApi, load, registerCatalog };
  setGlobal(whole);
  return whole;
});

/** Fetches all that the classic script's `A2UI` global has, and puts it on the global too. */
export const load = (): Promise<PageApi> => api.load();

/** Resolves when every catalog is registered or announced, and every add-on has run. After a failure, call it again. */
export async function catalogsReady(): Promise<void> {
  await catalogs.load();
  if (!waitingAddOns.length) return;
  const loaded = await load();
  for (const addOn of waitingAddOns.splice(0)) runAddOn(addOn, loaded);
}

export function queueAddOn(addOn: AddOn<PageApi>): void {
  waitingAddOns.push(addOn);
  catalogsReady().catch(reportError);
}
