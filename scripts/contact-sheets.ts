/**
 * Draws the official examples side by side, to judge by eye: `npm run sheets -- FOLDER [SHEET...]`.
 * Their media is on other hosts, so a generated picture answers for it.
 */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { officialExamples } from '../test/support/official.js';
import { launchChromium } from './browsers.js';

const SHEETS: Record<string, { width: number; page?: string; dir?: string; blocked?: boolean; version?: string }> = {
  light: { width: 400 },
  dark: { width: 400, page: 'background:#0c0c0f;color:#eee' },
  wide: { width: 760 },
  narrow: { width: 288 },
  rtl: { width: 400, dir: 'rtl' },
  blocked: { width: 400, blocked: true },
  'v0.9': { width: 400, version: 'v0_9' },
};
const PER_SHEET = 15;
const PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 400"><path d="M0 0h600v400H0z" fill="#fcd9b8"/>
  <circle cx="370" cy="150" r="56" fill="#f98b60"/><path d="M0 400V260l170-130 190 170 110-70 130 90v80z" fill="#52688f"/></svg>`;

const [folder, ...names] = process.argv.slice(2);
if (!folder) throw new Error(`Name a folder for the pictures, then any of: ${Object.keys(SHEETS).join(' ')}`);
mkdirSync(folder, { recursive: true });
const browser = await launchChromium();

for (const name of names.length ? names : Object.keys(SHEETS)) {
  const { width, page: colors = 'background:#fafafa', dir = 'ltr', blocked, version = 'v1_0' } = SHEETS[name];
  const examples = officialExamples(version);
  const page = await browser.newPage({ viewport: { width: 1720, height: 600 } });
  await page.route('**', (route) =>
    route.request().resourceType() === 'image'
      ? route.fulfill({ contentType: 'image/svg+xml', body: PICTURE })
      : route.abort(),
  );
  await page.setContent(`<!doctype html><html lang="en" dir="${dir}">
    <body style="margin:24px;columns:${width}px;column-gap:24px;font-family:Inter,system-ui;${colors}">`);
  await page.addScriptTag({ path: 'dist/a2ui-surface.min.js' });

  for (let first = 0; first < examples.length; first += PER_SHEET) {
    await page.evaluate(
      async ([examples, blocked]) => {
        document.body.replaceChildren();
        for (const { file, messages } of examples) {
          const cell = document.body.appendChild(document.createElement('div'));
          cell.style.cssText = 'break-inside:avoid;padding-bottom:24px';
          cell.appendChild(document.createElement('small')).append(file);
          const surface = document.createElement('a2ui-surface');
          if (!blocked) surface.setAttribute('allowed-origins', '*');
          cell.appendChild(surface).push(messages);
          await surface.updateComplete;
        }
      },
      [examples.slice(first, first + PER_SHEET), blocked] as const,
    );
    await page.waitForTimeout(500);
    await page.screenshot({ path: join(folder, `${name}-${first / PER_SHEET + 1}.png`), fullPage: true });
  }
  await page.close();
}
await browser.close();
