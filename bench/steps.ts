/** Times what a user does to the extended catalog, step by step, at two sizes. docs/performance.md gives the method. */
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import type { Page } from 'playwright-core';
import { bundle, OURS } from './bundles.js';
import { median, startRig } from './measure.js';

export interface Stage {
  page: Page;
  /** Times a step until the page has gone quiet. Unless it is not `visible`, it must change the page's words. */
  time(name: string, act: () => Promise<unknown>, visible?: boolean): Promise<void>;
  /** Times a key press in an element. */
  timePress(name: string, selector: string, key: string, visible?: boolean): Promise<void>;
  /** Times a write of the agent's. */
  timeWrite(name: string, path: string, value: unknown, visible?: boolean): Promise<void>;
}

export interface Scene {
  name: string;
  sizes: number[];
  components(size: number): object[];
  play(stage: Stage, size: number): Promise<void>;
}

export const EXTENDED = 'urn:a2ui-surface:extended:v1';
const BASIC = 'https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json';

/** Main-thread CPU milliseconds of each step. Of steps with one name, the slowest counts. */
async function perform(scene: Scene, size: number, page: Page): Promise<Map<string, number>> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const times = new Map<string, number>();

  async function spent() {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? 0) * 1000;
  }
  async function time(name: string, act: () => Promise<unknown>, visible = true) {
    const screen = () => page.evaluate('words(document.body)');
    const before = await screen();
    await devtools.send('HeapProfiler.collectGarbage');
    const start = await spent();
    await act();
    let [last, now] = [-Infinity, start];
    while (now - last > 3) [last, now] = [now, await page.waitForTimeout(300).then(spent)];
    times.set(name, Math.max(now - start, times.get(name) ?? 0));
    if (visible && before === (await screen())) throw new Error(`"${name}" changed nothing.`);
  }
  async function timePress(name: string, selector: string, key: string, visible?: boolean) {
    await page.locator(selector).first().focus();
    await time(name, () => page.keyboard.press(key), visible);
  }
  async function timeWrite(name: string, path: string, value: unknown, visible?: boolean) {
    // The message is made in the page before the clock starts.
    const json = JSON.stringify([{ version: '1.0', updateDataModel: { surfaceId: 's', path, value } }]);
    await page.evaluate((json) => void Object.assign(window, { messages: JSON.parse(json) }), json);
    await time(name, () => page.evaluate('frame().then(() => renderer(messages)).then(frame)'), visible);
  }
  await scene.play({ page, time, timePress, timeWrite }, size);
  return times;
}

/** Prints a table for each scene. The command line may have `--runs 5` and `--only PATTERN`. */
export async function runScenes(scenes: Scene[]): Promise<void> {
  const { values } = parseArgs({
    options: { runs: { type: 'string', default: '5' }, only: { type: 'string', default: '' } },
  });
  const extended = readFileSync(new URL('../dist/a2ui-extended.min.js', import.meta.url), 'utf8');
  const rig = await startRig({ [OURS]: `${extended}\n${await bundle(OURS)}` });
  console.log(`Chromium ${rig.version}. Main-thread CPU in ms, median of ${values.runs}.`);
  try {
    for (const scene of scenes.filter(({ name }) => new RegExp(values.only, 'i').test(name))) {
      const { name, sizes } = scene;
      const runs = sizes.map((): Map<string, number>[] => []);
      for (let round = 0; round < Number(values.runs); round++) {
        for (const [column, size] of sizes.entries()) {
          const createSurface = { surfaceId: 's', catalogId: BASIC, components: scene.components(size) };
          const act = async (page: Page) => void runs[column].push(await perform(scene, size, page));
          await rig.measure(OURS, { name, setup: [{ version: '1.0', createSurface }], act, expect: [] });
        }
      }
      const row = (cells: string[]) => console.log(`| ${cells.join(' | ')} |`);
      console.log();
      row([name, ...sizes.map((size) => size.toLocaleString('en'))]);
      row([name, ...sizes].map(() => '---'));
      for (const step of runs[0][0].keys())
        row([step, ...runs.map((all) => median(all.map((times) => times.get(step) ?? 0)).toFixed(0))]);
    }
  } finally {
    await rig.stop();
  }
}
