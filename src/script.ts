/** The classic script. It sets the `A2UI` global, and runs the add-ons that are waiting for it. */
import { css, html, LitElement, noChange, nothing, render, svg, unsafeCSS } from 'lit';
import * as api from './api.js';
import { define } from './define.js';
import { install } from './install.js';
import { mountDivs } from './hosts/mount.js';

type AddOn = (shared: object) => void;

const scope = globalThis as {
  A2UI?: Record<string, unknown>;
  A2UI_ADD_ONS?: AddOn[] | { push: (addOn: AddOn) => void };
};

// A second copy of the script leaves the first in charge. An element with the id "A2UI" is no such copy.
if (typeof scope.A2UI?.define !== 'function') {
  const shared = (scope.A2UI = {
    ...api,
    define,
    lit: { css, html, LitElement, noChange, nothing, render, svg, unsafeCSS },
  });
  const waiting = scope.A2UI_ADD_ONS;
  const run = (addOn: AddOn) => {
    try {
      addOn(shared);
    } catch (error) {
      reportError(error);
    }
  };
  install();
  scope.A2UI_ADD_ONS = { push: run };
  if (Array.isArray(waiting)) waiting.forEach(run);
  mountDivs();
}
