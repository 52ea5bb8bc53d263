import { execFileSync } from 'node:child_process';
import { isRoot } from './browsers.js';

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
