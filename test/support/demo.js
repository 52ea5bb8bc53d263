import assert from 'node:assert/strict';
import { after } from 'node:test';
import { startDemo } from '../../demo/server.js';
import { newPage } from './browser.js';

let demo;
after(async () => (await demo)?.close());

export const demoUrl = async () => (await (demo ??= startDemo())).url;

/** Opens a page of the demo. `page.assertClean()` fails on any error, CSP violation, missing file or outside request. */
export async function openDemo(t, path, options) {
  const page = await newPage(t, options);
  const faults = [];
  await page.exposeFunction('reportViolation', (directive) => faults.push(`CSP: ${directive}`));
  await page.addInitScript(() =>
    addEventListener('securitypolicyviolation', (event) => window.reportViolation(event.violatedDirective)),
  );
  page.on('response', (response) => response.status() >= 400 && faults.push(`${response.status()} ${response.url()}`));
  const response = await page.goto(`${await demoUrl()}${path}`);
  assert.equal(
    response.headers()['content-security-policy'],
    "default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html",
  );
  return Object.assign(page, {
    button: (name) => page.getByRole('button', { name, exact: true }),
    async assertClean() {
      assert.deepEqual([...(await page.seen('error')), ...faults, ...page.errors, ...page.blocked], []);
    },
  });
}
