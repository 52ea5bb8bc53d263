/** Projects outside the checkout, which know the package only as its users do. */
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import pkg from '../../../package.json' with { type: 'json' };

export const ROOT = fileURLToPath(new URL('../../../', import.meta.url));
/** `npm run test:hosts` packs it first. */
export const TARBALL = `${ROOT}dist/${pkg.name}-${pkg.version}.tgz`;

/** Without what `npm run` and the test runner add, so that the checkout's own tools are out of reach. */
const ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_)|npm_config_local|INIT_CWD|NODE_TEST)/.test(name),
    ),
  ),
  PATH: process.env.PATH.replaceAll(/[^:]*node_modules\/\.bin:/g, ''),
  NG_CLI_ANALYTICS: 'false',
  // These projects have no lock file, so a date pins what they get. Raise it when a dependency needs a later release.
  npm_config_before: '2027-01-04T17:00:00Z',
};

export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), 'a2ui-'));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Resolves to what the command printed. If it fails, the error holds all of that. */
export async function run(cwd, [command, ...args], env) {
  try {
    return (await promisify(execFile)(command, args, { cwd, env: { ...ENV, ...env }, maxBuffer: 1e8 })).stdout;
  } catch (error) {
    error.message += error.stdout;
    throw error;
  }
}

export const install = (cwd, ...packages) =>
  run(cwd, ['npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...packages]);
