/** Makes the Python environment that the real agents run in, and lints them. It installs only when a pin changes. */
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';

const HOME = '.cache/agents';
const TESTS = 'test/agents';
const UV = 'uv==0.14.0';
const PINS = `${TESTS}/requirements.txt`;
const A2A_1_PINS = `${TESTS}/requirements-a2a-1.txt`;
const STAMP = `${HOME}/installed.txt`;

const run = (command: string, ...args: string[]) => execFileSync(command, args, { stdio: 'inherit' });
const tool = (name: string) => `${HOME}/bin/${name}`;
const install = (...args: string[]) =>
  run(tool('uv'), 'pip', 'install', '--quiet', '--no-deps', '--python', tool('python'), ...args);

const wanted = [PINS, A2A_1_PINS].map((file) => readFileSync(file, 'utf8')).join('');
if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== wanted) {
  rmSync(HOME, { recursive: true, force: true });
  run('python3', '-m', 'venv', HOME);
  run(tool('pip'), 'install', '--quiet', UV);
  install('-r', PINS);
  install('-r', A2A_1_PINS, '--target', `${HOME}/a2a-1`);
  writeFileSync(STAMP, wanted);
}
run(tool('ruff'), 'check', '--no-cache', TESTS);
run(tool('ruff'), 'format', '--no-cache', '--check', TESTS);
