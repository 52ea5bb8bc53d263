/** Prints the chat's and the inspector's figures in docs/performance.md. It measures main-thread CPU time, and asserts nothing. */
import { launchChromium } from '../scripts/browsers.js';
import { bind, column, create, field, text } from '../test/support/messages.js';

const FRAMES = 200;
const WRITES = 100;
const browser = await launchChromium();

/** Milliseconds of work in each frame, when `step` runs once a frame. */
async function perFrame(body, setup, argument, step) {
  const page = await browser.newPage();
  await page.setContent(`<!doctype html><html lang="en">${body}`);
  for (const name of ['surface', 'chat', 'inspector'])
    await page.addScriptTag({ path: new URL(`../dist/a2ui-${name}.min.js`, import.meta.url).pathname });
  const target = page.locator('#target');
  await target.evaluate(setup, argument);
  await page.screenshot();
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('Performance.enable', { timeDomain: 'threadTicks' });
  const spent = async () =>
    (await cdp.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  const before = await spent();
  await page.evaluate(`(async () => {
    for (let frame = 0; frame < ${FRAMES}; frame++) {
      (${step})(document.getElementById('target'), frame, ${WRITES});
      await new Promise(requestAnimationFrame);
    }
  })()`);
  const seconds = (await spent()) - before;
  await page.close();
  return (seconds * 1000) / FRAMES;
}

for (const count of [10, 1000, 5000]) {
  const time = await perFrame(
    '<a2ui-chat id="target"></a2ui-chat>',
    (chat, count) => {
      for (let i = 0; i < count; i += 2) void (chat.send(`Question ${i}`), chat.push({ text: `An **answer** ${i}` }));
    },
    count,
    (chat, frame) => chat.push({ text: frame % 40 ? ' word' : '\n\n**New** paragraph', id: 'last' }),
  );
  console.log(`Chat, ${count} messages above: ${time.toFixed(1)} ms a frame`);
}

for (const inspector of ['', '<a2ui-inspector for="target"></a2ui-inspector>']) {
  const time = await perFrame(
    `<a2ui-surface id="target"></a2ui-surface>${inspector}`,
    (surface, message) => surface.push(message),
    create(
      [column('root', ['n', 'pin']), text('n', bind('/n')), field('pin', 'PIN', '/pin', { variant: 'obscured' })],
      { pin: 'secret' },
    ),
    (surface, frame, writes) => {
      for (let i = 0; i < writes; i++)
        surface.push({ version: '1.0', updateDataModel: { surfaceId: 's', path: '/n', value: frame * writes + i } });
    },
  );
  console.log(
    `Data writes ${inspector ? 'with' : 'without'} the inspector: ${((time * 1000) / WRITES).toFixed(0)} µs each`,
  );
}
await browser.close();
