import { chromeLauncher } from '@web/test-runner';
import {
  emulateMediaPlugin,
  sendKeysPlugin,
  sendMousePlugin,
  setViewportPlugin,
} from '@web/test-runner-commands/plugins';
import { CHROMIUM_FLAGS, findChromium, findFirefox } from './scripts/browsers.js';
import { fromSource } from './scripts/from-source.js';
import { webkitLauncher } from './scripts/webkit-launcher.js';

/** AGAINST=tag runs the tests through the module tag, and AGAINST=source needs no build. */
const WIDGET =
  process.env.AGAINST === 'tag'
    ? '<script type="module" src="/dist/a2ui/a2ui.js"></script>'
    : '<script src="/dist/a2ui-surface.min.js"></script>';

const named = (name, launchOptions) => Object.assign(chromeLauncher({ concurrency: 1, launchOptions }), { name });
const firefox = findFirefox();

const browsers = [
  named('Chromium', { executablePath: findChromium(), args: CHROMIUM_FLAGS }),
  ...(firefox ? [named('Firefox', { browser: 'firefox', executablePath: firefox, args: [] })] : []),
  ...(process.env.BROWSER === 'WebKit' ? [webkitLauncher()] : []),
];

export default {
  files: 'test/elements/*.test.js',
  nodeResolve: { exportConditions: ['production'] },
  // BROWSER=Chromium runs one of them.
  browsers: browsers.filter(
    ({ name }) => !browsers.some((b) => b.name === process.env.BROWSER) || name === process.env.BROWSER,
  ),
  concurrentBrowsers: 1,
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 600_000,
  testFramework: { config: { timeout: 120_000 } },
  plugins: [
    { name: 'from-source', serve: ({ path }) => fromSource(path) },
    sendKeysPlugin(),
    sendMousePlugin(),
    setViewportPlugin(),
    emulateMediaPlugin(),
  ],
  // The policy blocks every request that would leave the test server.
  testRunnerHtml: (framework) => `<!doctype html>
    <html lang="en">
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws://localhost:*">
      ${WIDGET}
      <script type="module" src="${framework}"></script>
    </html>`,
};
