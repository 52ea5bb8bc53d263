import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { open } from '../support/browser.js';
import { remove } from '../support/messages.js';
import { officialExamples } from '../support/official.js';
import { dataModel, shown } from '../support/screen.js';
import { finalState, stream } from '../support/streams.js';

const POLICY = "default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html";

for (const version of ['v0_9', 'v1_0']) {
  test(`every official ${version} example draws cleanly, under a strict content security policy`, async (t) => {
    const page = await open(t, '', { headers: { 'content-security-policy': POLICY } });
    await page.evaluate(() => {
      window.violations = [];
      addEventListener(
        'securitypolicyviolation',
        (event) => window.violations.push(`${event.violatedDirective} ${event.sample}`),
        true,
      );
    });
    for (const { file, messages } of officialExamples(version)) {
      // This one needs a catalog of its own.
      if (file === 'native-grid.json') continue;
      await page.$eval('main', (main) => main.replaceChildren(document.createElement('a2ui-surface')));
      await page.push(messages);
      const text = (await shown(page)).join(' ');
      assert.match(text, /\w/, file);
      assert.doesNotMatch(text, /undefined|NaN|\[object Object\]|\$\{/, file);
      assert.deepEqual(await page.seen('error'), [], file);
    }
    assert.deepEqual([await page.evaluate(() => window.violations), page.errors, page.blocked], [[], [], []]);
  });
}

test('incremental updates end in the same elements as a fresh render', async (t) => {
  const page = await open(t, '<a2ui-surface></a2ui-surface><a2ui-surface id="fresh"></a2ui-surface>');
  const outline = (selector) =>
    page.$eval(selector, (element) => {
      const read = (box) => [box.localName, box.slot, ...[...box.children].map(read)];
      return read(element.shadowRoot.querySelector('[part=surface]'));
    });
  const property = fc.asyncProperty(stream, async (messages) => {
    await page.evaluate(
      async (messages) => {
        const element = document.querySelector('a2ui-surface');
        for (const message of messages) await (element.push(message), element.updateComplete);
      },
      [remove(), ...messages],
    );
    await page.push([remove(), finalState(messages, await dataModel(page))], '#fresh');
    assert.deepEqual(
      [await outline('a2ui-surface'), await shown(page)],
      [await outline('#fresh'), await shown(page, '#fresh')],
    );
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 20), numRuns: 40 * (process.env.RUNS ?? 1) });
  assert.deepEqual(page.errors, []);
});
