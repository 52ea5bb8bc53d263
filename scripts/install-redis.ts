import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { aptInstall } from './apt.js';

if (spawnSync('redis-server', ['--version']).error) {
  if (!existsSync('/etc/debian_version')) throw new Error('The Redis tests need redis-server on the PATH.');
  aptInstall('redis-server');
}
