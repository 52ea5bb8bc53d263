import { aptInstall, hasApt } from './apt.js';
import { findProgram } from './browsers.js';

if (!findProgram('redis-server')) {
  if (!hasApt) throw new Error('The Redis tests need redis-server on the PATH.');
  aptInstall('redis-server');
}
