import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import express from 'express';
import { launchChromium } from '../../scripts/browsers.js';
import { becomes, open, SCRIPT, serve } from '../support/browser.js';
import { bind, button, call, column, create, data, event, field, remove, text, update } from '../support/messages.js';
import { overloads, target } from '../support/overloads.js';
import { draw, shown } from '../support/screen.js';

const capped = await launchChromium('--js-flags=--max-old-space-size=160');
after(() => capped.close());

for (const [name, [limit]] of Object.entries(overloads)) {
  test(`${name} is refused under a heap cap, and the screen stays`, async (t) => {
    const { origin } = await serve(t, (app) =>
      app
        .get('/', (_, response) => response.send(`${SCRIPT}<a2ui-surface></a2ui-surface>`))
        .use(express.static(new URL('../..', import.meta.url).pathname)),
    );
    const page = await capped.newPage();
    t.after(() => page.close());
    await page.goto(origin);
    const cdp = await page.context().newCDPSession(page);
    await cdp.send('Performance.enable', { timeDomain: 'threadTicks' });
    const cpu = async () =>
      (await cdp.send('Performance.getMetrics')).metrics.find((metric) => metric.name === 'ThreadTime').value;
    await page.evaluate(async (name) => {
      const { overloads, target } = await import('/test/support/overloads.js');
      document.querySelector('a2ui-surface').push(target());
      window.input = overloads[name][1]();
    }, name);
    const before = await cpu();
    const errors = await page.$eval('a2ui-surface', async (element) => {
      const errors = new Set();
      element.addEventListener('a2ui-error', ({ detail }) => errors.add(detail.message));
      await (element.push(window.input), element.updateComplete);
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return [...errors];
    });
    t.diagnostic(`${name}: ${Math.round(((await cpu()) - before) * 1000)} ms of main-thread time`);
    assert.ok(
      errors.some((message) => message.includes(limit)),
      errors.slice(0, 3).join(),
    );
    assert.equal((await shown(page))[0], 'Kept');
  });
}

test('a host can lower or raise a limit', async (t) => {
  const page = await draw(t, [target(), data('/rows', [1, 2])], { attributes: `limits='{"templateItems": 2}'` });
  await page.push(data('/rows', [3, 4, 5]));
  assert.deepEqual(await shown(page), ['Kept', '1', '2']);
  await page.$eval('a2ui-surface', (element) => (element.limits = { treeDepth: 100 }));
  await page.push(
    update([...Array.from({ length: 80 }, (_, i) => column(i ? `d${i}` : 'slot', [`d${i + 1}`])), text('d80', 'Deep')]),
  );
  assert.deepEqual([await shown(page), (await page.seen('error')).length], [['Kept', 'Deep'], 1]);
});

test('a surface that spends every step leaves enough for the others', async (t) => {
  const page = await draw(t, [
    target(),
    overloads['a costly pattern'][1](),
    create([text('root', call('formatNumber', { value: 1234 }))], undefined, { surfaceId: 'next' }),
  ]);
  assert.deepEqual(await shown(page), ['Kept', '1,234']);
});

test('1,000 create and delete cycles leave no nodes, listeners or timers', async (t) => {
  const page = await open(t);
  const cdp = await page.context().newCDPSession(page);
  const surface = create(
    [
      column('root', ['f', 'go', 'remote', 'list']),
      field('f', 'F', '/f', { '@checks': [{ condition: call('email', { value: bind('/f') }) }] }),
      ...button('go', '**Go**', event('go')),
      text('remote', call('lookUp', {})),
      column('list', { componentId: 'row', path: '/rows' }),
      text('row', bind('')),
    ],
    { rows: Array(201).fill('x') },
  );
  await page.evaluate(() => {
    const [set, clear] = [setTimeout, clearTimeout];
    const timers = (window.timers = new Set());
    // Timers fire in the order in which they are due, so those without a delay have fired before this one.
    window.afterShortTimers = () => new Promise((resolve) => set(resolve, 10));
    window.setTimeout = (run, delay) => {
      const id = set(() => (timers.delete(id), run()), delay);
      return (timers.add(id), id);
    };
    window.clearTimeout = (id) => (timers.delete(id), clear(id));
  });
  const cycle = (count) =>
    page.evaluate(
      async ([count, ...messages]) => {
        const element = document.querySelector('a2ui-surface');
        for (let i = 0; i < count; i++)
          for (const message of messages) await (element.push(message), element.updateComplete);
        for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
        await window.afterShortTimers();
        return window.timers.size;
      },
      [count, surface, remove()],
    );
  const counters = async () => {
    for (let i = 0; i < 2; i++) await cdp.send('HeapProfiler.collectGarbage');
    return cdp.send('Memory.getDOMCounters');
  };
  await cycle(3);
  const before = await counters();
  assert.equal(await cycle(1000), 0);
  const grown = async () => Object.entries(await counters()).filter(([name, count]) => count > before[name]);
  await becomes(grown, []);
});
