import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { aptInstall } from './apt.js';
import { findChromium, findFirefox } from './browsers.js';

// Ubuntu has apt too, but its browsers are snaps.
const debian = existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

if (debian) {
  const missing = [...(findChromium() ? [] : ['chromium']), ...(findFirefox() ? [] : ['firefox-esr'])];
  if (missing.length) aptInstall(...missing, 'fonts-liberation');
} else {
  if (!findChromium())
    execFileSync('npx', ['playwright-core', 'install', '--with-deps', 'chromium'], { stdio: 'inherit' });
  if (!findFirefox()) console.warn('No Firefox on PATH or in FIREFOX_PATH: the element tests run in Chromium alone.');
}
