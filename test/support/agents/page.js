import { until, whenIdle } from '../browser.js';

export const surface = (transport, attributes = '') =>
  `<a2ui-surface transport="${transport}" ${attributes}></a2ui-surface>`;

/** The parts of the desk's form, within a page or one element. */
export const shows = (scope, words) =>
  scope.locator('[part~=text], [part~=notice]', { hasText: words }).first().waitFor();
export const note = (scope) => scope.getByLabel('Note');
export const press = (scope, name) => whenIdle(scope.getByRole('button', { name })).click();

export const reaches = (page, status) =>
  page.waitForFunction((status) => document.querySelector('a2ui-surface').status === status, status);

/** Waits for an `a2ui-error` whose message matches. */
export const reported = (page, pattern) =>
  until(async () => (await page.seen('error')).find(({ message }) => pattern.test(message)), `error ${pattern}`);
