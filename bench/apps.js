/** What an app costs the host page: script fetched through the module tag, and CPU. Run it with `tsx --test`. */
import { test } from 'node:test';
import { frameHtml, mcpApp, mcpHtml, srcdocApp, surfaceOf } from '../test/support/apps.js';
import { until } from '../test/support/browser.js';
import { text } from '../test/support/messages.js';
import { gzipped, openWithTag } from '../test/support/module-tag.js';

const WRITES = 300;

async function main({ write, next }) {
  write('found', 'started');
  const go = await next((message) => (message.params ?? message).key === 'writes');
  for (let i = 0; i < (go.params ?? go).value; i++) {
    write('rows', -i, '/0/n');
    await new Promise((resolve) => setTimeout(resolve));
  }
  write('found', 'done');
}

const data = { paths: { rows: '/rows', writes: '/writes' } };
const schema = { type: 'array', items: { type: 'object', properties: { n: { type: 'integer' } } } };
const APPS = {
  WebAppFrameSrcdoc: srcdocApp(frameHtml(main), { data, mutableData: { rows: schema } }),
  McpApp: mcpApp(mcpHtml(main), { data }),
};

for (const [name, app] of Object.entries(APPS)) {
  for (const length of [10, 10_000]) {
    test(`${name} over ${length} rows`, async (t) => {
      const page = await openWithTag(t, '<a2ui-surface sandbox="/dist/a2ui/sandbox.html"></a2ui-surface>');
      const devtools = await page.context().newCDPSession(page);
      await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
      const cpu = async () =>
        (await devtools.send('Performance.getMetrics')).metrics.find((each) => each.name === 'TaskDuration').value *
        1000;
      const fetched = async () => (await page.parts()).reduce((sum, path) => sum + gzipped(path), 0);
      const reached = (stage) =>
        until(() =>
          page.$eval(
            'a2ui-surface',
            (element, stage) => element.session.engine.surfaces.get('s').model.peek(['found']) === stage,
            stage,
          ),
        );

      await page.push(surfaceOf([text('note', 'A card')]));
      const [bytesBefore, before] = [await fetched(), await cpu()];
      await page.push(surfaceOf([app], { rows: Array.from({ length }, (_, n) => ({ n })) }));
      await reached('started');
      const started = await cpu();
      await page.push({ version: '1.0', updateDataModel: { surfaceId: 's', path: '/writes', value: WRITES } });
      await reached('done');
      const perWrite = ((await cpu()) - started) / WRITES;
      t.diagnostic(
        `${(await fetched()) - bytesBefore} bytes, start ${(started - before).toFixed(0)} ms, a write ${perWrite.toFixed(2)} ms`,
      );
    });
  }
}
