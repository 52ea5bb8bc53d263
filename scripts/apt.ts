import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { isRoot } from './browsers.js';

/** Debian, or a system that is built on it. */
export const hasApt = existsSync('/etc/debian_version');

/** Installs Debian packages, through sudo unless already root. */
export function aptInstall(...packages: string[]): void {
  for (const args of [['update'], ['install', '-y', '--no-install-recommends', ...packages]]) {
    const [command, ...rest] = [
      ...(isRoot ? [] : ['sudo']),
      'env',
      'DEBIAN_FRONTEND=noninteractive',
      'apt-get',
      ...args,
    ];
    execFileSync(command, rest, { stdio: 'inherit' });
  }
}

/** Unpacks packages of any Debian suite into a new folder, and leaves the system as it is. */
export function aptUnpack(suite: string, packages: string[], folder: string): void {
  mkdirSync(dirname(folder), { recursive: true });
  const work = resolve(mkdtempSync(`${folder}-`));
  const run = (command: string, ...args: string[]) =>
    execFileSync(command, args, { cwd: work, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  // The mirror that this machine already uses.
  const [mirror] = run('apt-get', 'indextargets', '--format', '$(REPO_URI)', 'Label: Debian').split('\n');
  writeFileSync(`${work}/sources.list`, `deb ${mirror} ${suite} main\n`);
  mkdirSync(`${work}/lists/partial`, { recursive: true });
  const options = Object.entries({
    'Dir::Etc::sourcelist': `${work}/sources.list`,
    'Dir::Etc::sourceparts': '-',
    'Dir::State::lists': `${work}/lists`,
    'Dir::State::status': '/dev/null',
    'Dir::Cache': work,
  }).flatMap(([name, value]) => ['-o', `${name}=${value}`]);
  run('apt-get', ...options, 'update');
  run('apt-get', ...options, 'download', ...packages);
  for (const file of readdirSync(work)) if (file.endsWith('.deb')) run('dpkg-deb', '--extract', file, 'root');
  renameSync(`${work}/root`, folder);
  rmSync(work, { recursive: true });
}
