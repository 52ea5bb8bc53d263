/** Runs one test file against the source. Further arguments go to its runner. */
import { spawnSync } from 'node:child_process';

const [file, ...options] = process.argv.slice(2);
if (!file) throw new Error('Name a test file, as in: npm run test:file test/elements/inputs.test.js');

const command = file.includes('test/elements/')
  ? ['node_modules/@web/test-runner/dist/bin.js', '--files', file, ...options]
  : ['--test', ...options, file];
const env = { BROWSER: 'Chromium', ...process.env, AGAINST: 'source' };

process.exitCode = spawnSync(process.execPath, ['--import', 'tsx', ...command], { env, stdio: 'inherit' }).status ?? 1;
