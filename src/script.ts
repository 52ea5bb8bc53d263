/** The classic script. It sets the `A2UI` global, and runs the add-ons that are waiting for it. */
import { isLoadedAlready, runAddOn, setGlobal, takeAddOns } from './global.js';
import { mountDivs } from './hosts/mount.js';
import { install } from './install.js';
import { pageApi } from './page-api.js';

if (!isLoadedAlready()) {
  setGlobal(pageApi);
  install();
  takeAddOns((addOn) => runAddOn(addOn, pageApi));
  mountDivs();
}
