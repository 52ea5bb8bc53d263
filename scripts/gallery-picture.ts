/** Takes the README's picture from the demo's gallery. It needs a build, and `pngquant` to make the file small. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { startDemo } from '../demo/server.js';
import { findProgram, launchChromium } from './browsers.js';

/** The ids of gallery examples, in columns of about equal height. The last is shown dark. */
const COLUMNS = [
  ['cabin', 'packing'],
  ['flight', 'table'],
  ['extended-bar-chart', 'weather'],
  ['sound', 'recipe'],
];

const CSS = `
  body { display: flex; width: max-content; }
  body > div { display: grid; align-content: center; gap: 20px; box-sizing: content-box; width: 300px; padding: 32px 10px; }
  body > div:first-child { padding-left: 32px; }
  body > div:nth-last-child(2) { padding-right: 28px; }
  body > div:not(:last-child) { background: #eeeffb; }
  body > div:last-child { padding-inline: 28px; background: #101014; }`;

const pngquant = findProgram('pngquant');
if (!pngquant) throw new Error('Install pngquant, which makes the picture small.');

const demo = await startDemo();
const browser = await launchChromium();
try {
  const page = await browser.newPage({
    viewport: { width: 1400, height: 900 },
    deviceScaleFactor: 1.5,
    bypassCSP: true,
  });
  await page.goto(`${demo.url}/gallery/`);
  await page.locator('#hours [part]').first().waitFor();
  await page.addStyleTag({ content: CSS });
  await page.evaluate((columns) => {
    const boxes = columns.map((ids) => {
      const box = document.createElement('div');
      box.append(...ids.map((id) => document.querySelector(`#${id} a2ui-surface`)!));
      return box;
    });
    document.body.replaceChildren(...boxes);
  }, COLUMNS);
  await page.waitForLoadState('networkidle');
  const input = await page.locator('body').screenshot({ animations: 'disabled' });
  mkdirSync('docs/images', { recursive: true });
  writeFileSync('docs/images/gallery.png', execFileSync(pngquant, ['--speed=1', '--strip', '-'], { input }));
} finally {
  await browser.close();
  demo.close();
}
