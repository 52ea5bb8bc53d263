/** Runs the element tests in WebKitGTK, through Debian's WebDriver for it. It needs a display. */
import { spawn } from 'node:child_process';
import { Key, WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http/index.js';
import { waitForServer } from 'selenium-webdriver/http/util.js';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';

const KEYS = { Backspace: Key.BACK_SPACE, Enter: Key.RETURN };

/** `ArrowDown` is `Key.ARROW_DOWN`, and a character is itself. */
const keyOf = (name) => KEYS[name] ?? (name.length > 1 ? Key[name.replace(/\B[A-Z]/g, '_$&').toUpperCase()] : name);

let driver;

/** The window has bars around its page. */
async function setViewport({ width, height }) {
  const window = driver.manage().window();
  const outer = await window.getRect();
  const [innerWidth, innerHeight] = await driver.executeScript('return [innerWidth, innerHeight]');
  await window.setRect({ width: width + outer.width - innerWidth, height: height + outer.height - innerHeight });
}

/** The runner's commands drive a Puppeteer page. This is as much of one as the tests use. */
const page = {
  setViewport,
  keyboard: {
    type: (text) => driver.actions().sendKeys(text).perform(),
    press: (name) => driver.actions().sendKeys(keyOf(name)).perform(),
    down: (name) => driver.actions().keyDown(keyOf(name)).perform(),
    up: (name) => driver.actions().keyUp(keyOf(name)).perform(),
  },
  mouse: { click: (x, y) => driver.actions().move({ x, y, duration: 0 }).click().perform() },
};

export function webkitLauncher() {
  let server;
  let active;
  return {
    name: 'WebKit',
    type: 'puppeteer',
    getPage: () => page,
    concurrency: 1,
    async initialize() {
      const url = `http://127.0.0.1:${await findFreePort()}`;
      server = spawn('WebKitWebDriver', [`--port=${new URL(url).port}`], { stdio: 'ignore' });
      await waitForServer(url, 30_000);
      driver = WebDriver.createSession(new Executor(new HttpClient(url)), {});
    },
    async startSession(id, url) {
      active = id;
      await setViewport({ width: 800, height: 600 });
      await driver.get(url);
    },
    async stopSession() {
      active = undefined;
      await driver.get('about:blank');
      return {};
    },
    isActive: (id) => id === active,
    getBrowserUrl: () => driver.getCurrentUrl(),
    async stop() {
      await driver?.quit().catch(() => {});
      server?.kill();
    },
  };
}
