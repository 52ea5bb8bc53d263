import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

function runnable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

const onPath = (...names: string[]) =>
  names.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)));

export const isRoot = process.getuid?.() === 0;

export const findProgram = (...names: string[]) => onPath(...names).find(runnable);

export const findChromium = () =>
  process.env.CHROME_PATH ??
  [...onPath('chromium', 'chromium-browser', 'google-chrome'), chromium.executablePath()].find(runnable);

export const findFirefox = () => process.env.FIREFOX_PATH ?? findProgram('firefox-esr', 'firefox');

/** Keeps Chromium off the network: only loopback names resolve. */
export const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
  ...(isRoot ? ['--no-sandbox'] : []),
];

export const launchChromium = (...flags: string[]) =>
  chromium.launch({ executablePath: findChromium(), args: [...CHROMIUM_FLAGS, ...flags] });
